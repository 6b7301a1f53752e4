"""Small pieces of HTML that the panels share."""

from collections.abc import Iterable

from markupsafe import Markup

from explorer.model.mdp import MDP
from explorer.solver.bellman import UNIFORM
from explorer.text import Phrase, typeset

_GLYPHS = "↑→↓←○"


def joined(parts: Iterable[str], between: str = "") -> Markup:
    return Markup(between).join(parts)


def tag(name: str, content: str | Iterable[str], style: str = "") -> Markup:
    """Whatever is not Markup already is escaped. ``style`` names a class, without the prefix."""
    opening = f'{name} class="gx-{style}"' if style else name
    return Markup(f"<{opening}>{joined([content] if isinstance(content, str) else content)}</{name}>")


def table(headings: Iterable[str], rows: Iterable[Markup], caption: str = "") -> Markup:
    head = tag("thead", tag("tr", (_heading(heading, "col") for heading in headings)))
    return tag("table", [caption and tag("caption", caption), head, tag("tbody", rows)])


def row(heading: str, cells: Iterable[Markup], style: str = "") -> Markup:
    return tag("tr", [_heading(heading, "row"), *cells], style)


def no_value(why: Phrase, language: str) -> Markup:
    return tag("p", Phrase("error.no_value", why=why).html(language))


def state_label(mdp: MDP, state: int, language: str) -> str:
    return typeset("`s_[{n}]`").format(n=state + 1) if mdp.is_grid else mdp.state_name(state).text(language)


def action_label(mdp: MDP, state: int, action: int, language: str) -> str:
    if action == UNIFORM:
        return Phrase("name.uniform").text(language)
    name = mdp.action_name(state, action).text(language)
    return f"{_GLYPHS[action]}\u00a0{name}" if mdp.is_grid else name


def _heading(content: str, scope: str) -> Markup:
    return Markup('<th scope="%s">%s</th>') % (scope, content)
