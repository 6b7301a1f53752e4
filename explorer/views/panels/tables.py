"""The numbers as tables: to check homework against, and for screen readers."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from explorer.analysis.inside import Inside, denoised
from explorer.model.mdp import MDP, Floats
from explorer.solver.bellman import TIE, follow, improve
from explorer.solver.evaluation import evaluate
from explorer.text import Phrase, significant, typeset
from explorer.views.charts.style import algorithm_name, with_own_values
from explorer.views.moment import Moment
from explorer.views.panels.arithmetic import q_figures
from explorer.views.panels.cell import backup_heading
from explorer.views.panels.markup import action_label, joined, no_value, row, state_label, table, tag
from explorer.views.solution import Solution

# Larger worlds show the part around the inspected cell, so that playback keeps up.
Q_ROWS, Q_ENTRIES = 64, 640
WHOLE_SIDE, PART_SIDE = 12, 7


def table_panel(
    solution: Solution, moment: Moment, k: int, name: str, state: int, language: str, whole: bool = False
) -> Markup:
    inside, mdp = moment.inside, solution.mdp
    around = None if whole else state
    title = algorithm_name(inside.run.algorithm, inside.run).html(language) + " · "
    if inside.run.has_no_value and inside.run.unbounded and name != "compare":
        return tag("section", no_value(inside.run.unbounded.why, language))
    if name == "q":
        return tag("section", _q_table(inside, around, title, language))
    caption, true = Phrase(f"panel.table_{name}", k=inside.k), inside.current.values
    if name in ("truth", "improvement"):
        if inside.policy_values is None:
            return tag("section", tag("p", title + Phrase("panel.no_value", k=inside.k).html(language)))
        true = inside.policy_values
    if name == "values":
        cell = _value_and_action(inside, language)
    elif name == "truth":
        cell = _ordered([inside.current.values, true])
    elif name == "improvement":
        one_step, better, _ = improve(mdp, true, inside.current.policy, in_place=False)
        improved = evaluate(follow(mdp, better), one_step)
        cell = _ordered([true, one_step, *([] if improved is None else [improved])])
    else:
        which = "_evaluation" if solution.task == "evaluation" else "_unbounded" if solution.unbounded else ""
        title, caption = Markup(), Phrase(f"panel.table_compare{which}", k=k)
        columns = [
            run.iterate(min(k, run.iterations)).values for run in with_own_values(solution.runs).values()
        ]
        columns += [solution.goal] if solution.task == "evaluation" and solution.goal is not None else []
        cell = _ordered(columns if solution.optimum.unbounded else [*columns, solution.optimum.values])
    heading = Phrase("panel.column_value_and_action" if name == "values" else "panel.column_value")
    return tag("section", _by_place(mdp, cell, around, title + caption.html(language), heading, language))


def _q_table(inside: Inside, around: int | None, title: str, language: str) -> Markup:
    mdp, backup = inside.run.mdp, inside.next_backup
    states = _window(mdp.size, around, min(Q_ROWS, Q_ENTRIES // mdp.available.shape[1]))
    width = max(len(mdp.actions[s]) for s in states)
    rows = []
    for s in states:
        shown = q_figures(backup.q[s, : len(mdp.actions[s])].tolist(), backup.best[s].tolist())
        if not mdp.is_grid:
            shown = [tag("small", action_label(mdp, s, a, language)) + f" {q}" for a, q in enumerate(shown)]
        cells = [tag("td", q, "best" if backup.best[s, a] else "") for a, q in enumerate(shown)]
        rows.append(row(state_label(mdp, s, language), cells + [tag("td", "")] * (width - len(cells))))
    headings = [
        typeset("`a_[{n}]`").format(n=a + 1)
        + (f" {action_label(mdp, 0, a, language)}" if mdp.is_grid else "")
        for a in range(width)
    ]
    caption = title + backup_heading(inside, backup).html(language) + _part(len(states) < mdp.size, language)
    return table([typeset("`q_[{k}]`").format(k=backup.k), *headings], rows, caption)


def _value_and_action(inside: Inside, language: str) -> Callable[[int], Markup]:
    mdp, values = inside.run.mdp, denoised(inside.current.values)

    def cell(s: int) -> Markup:
        action = "" if s in mdp.exits else action_label(mdp, s, int(inside.current.policy[s]), language)
        return tag("td", [significant(values[s], 6), " ", tag("small", action)])

    return cell


def _ordered(columns: Sequence[Floats]) -> Callable[[int], Markup]:
    """Cells such as "0 < 0.9 = 0.9", whose signs are computed, not assumed."""

    def cell(s: int) -> Markup:
        pairs = np.array([column[s] for column in columns])
        values, slack = denoised(pairs).tolist(), 100 * TIE * pairs[:, 1].max()
        signs = ["=" if abs(a - b) <= slack else "<" if a < b else ">" for a, b in pairwise(values)]
        for digits in range(3, 16):
            shown = [significant(value, digits) for value in values]
            if all((a == b) == (sign == "=") for (a, b), sign in zip(pairwise(shown), signs, strict=True)):
                break
        terms = [tag("span", f"{sign} {value}", "term") for sign, value in zip(signs, shown[1:], strict=True)]
        return tag("td", tag("div", joined([shown[0], *terms], " "), "sum"), "best" * (set(signs) != {"="}))

    return cell


def _by_place(
    mdp: MDP, cell: Callable[[int], Markup], around: int | None, caption: str, heading: Phrase, language: str
) -> Markup:
    """A table shaped like the board. An MDP's is one column, under the ``heading``."""
    if not mdp.is_grid:
        rows = [row(state_label(mdp, s, language), [cell(s)]) for s in _window(mdp.size, around, 2 * Q_ROWS)]
        return table(
            [Phrase("stage.column_state").html(language), heading.html(language)],
            rows,
            caption + _part(len(rows) < mdp.size, language),
        )
    states = mdp.spread(np.arange(mdp.size), -1)
    middle = (None, None) if around is None else divmod(int(mdp.cells[around]), mdp.shape[1])
    most = WHOLE_SIDE if max(mdp.shape) <= WHOLE_SIDE else PART_SIDE
    down, across = (_window(side, at, most) for side, at in zip(mdp.shape, middle, strict=True))
    cliffs = set(mdp.cliffs.tolist())

    def entry(r: int, c: int) -> Markup:
        if states[r, c] >= 0:
            return cell(states[r, c])
        return tag(
            "td",
            Phrase("stage.cliff" if r * mdp.shape[1] + c in cliffs else "stage.wall").html(language),
            "aside",
        )

    rows = [row(str(r + 1), (entry(r, c) for c in across)) for r in down]
    caption += _part(len(down) * len(across) < states.size, language)
    return table(["", *(str(c + 1) for c in across)], rows, caption)


def _window(length: int, around: int | None, most: int) -> range:
    if around is None:
        return range(length)
    first = max(min(around - most // 2, length - most), 0)
    return range(first, min(first + most, length))


def _part(is_part: bool, language: str) -> str:
    return " " + Phrase("panel.part").html(language) if is_part else ""
