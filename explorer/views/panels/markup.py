"""Small pieces of HTML that the panels share."""

from collections.abc import Iterable
from html import escape

from explorer.model.mdp import MDP
from explorer.solver.bellman import UNIFORM
from explorer.text import Phrase, typeset

_GLYPHS = "↑→↓←○"


def tag(name: str, content: str | Iterable[str], style: str = "") -> str:
    """``content`` is HTML already. ``style`` names a class, without the prefix."""
    opening = f'{name} class="gx-{style}"' if style else name
    return f"<{opening}>{content if isinstance(content, str) else ''.join(content)}</{name}>"


def table(headings: Iterable[str], rows: Iterable[str], caption: str = "") -> str:
    head = tag("thead", tag("tr", (f'<th scope="col">{heading}</th>' for heading in headings)))
    return tag("table", [caption and tag("caption", caption), head, tag("tbody", rows)])


def row(heading: str, cells: Iterable[str], style: str = "") -> str:
    return tag("tr", [f'<th scope="row">{heading}</th>', *cells], style)


def state_label(mdp: MDP, state: int) -> str:
    return typeset("`s_[{n}]`").format(n=state + 1) if mdp.is_grid else escape(mdp.states[state])


def action_label(mdp: MDP, state: int, action: int, language: str) -> str:
    if action == UNIFORM:
        return Phrase("name.uniform").html(language)
    name = mdp.action_name(state, action).html(language)
    return f"{_GLYPHS[action]}&nbsp;{name}" if mdp.is_grid else name
