"""Boards and runs as tables, for LaTeX and notebooks."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from explorer.files.document import Rich, Table, each_as
from explorer.model.mdp import MDP, Flags
from explorer.model.rules import KINDS
from explorer.model.world import World
from explorer.solver.bellman import packed
from explorer.solver.run import Run
from explorer.text import Phrase, significant
from explorer.views.charts.study import Trial
from explorer.views.charts.style import algorithm_name
from explorer.views.description import signed
from explorer.views.figures.board import Board, Style
from explorer.views.figures.states import state_table

_GLYPHS = "↑→↓←○"
_ROOM = "\xa0" * 12  # for an answer


def board_table(mdp: MDP, board: Board, style: Style, language: str) -> Table:
    board = style.shown(board)
    if not mdp.is_grid:
        return state_table(mdp, board, style, language)._replace(caption=board.title)
    names = [f"<i>s</i><sub>{s + 1}</sub>" for s in range(mdp.size)] if "names" in style.layers else []
    room = [_ROOM] * mdp.size * style.blank
    layers = names, style.numbers(board), _arrows(board.taken, "{}"), _arrows(board.tied, "({})"), room
    return _like_the_map(mdp, board.title, filter(None, layers), language)


def _arrows(actions: Flags | None, form: str) -> list[str]:
    def glyphs(bits: int) -> str:
        return form.format("".join(each for a, each in enumerate(_GLYPHS) if bits >> a & 1)) if bits else ""

    return [] if actions is None else each_as(glyphs, packed(actions))


def settling_table(run: Run, language: str) -> Table:
    mdp, settled = run.mdp, ["–" if np.isnan(k) else str(int(k)) for k in run.settled_by_state.tolist()]
    heading = Phrase("chart.settled_at").html(language)
    caption = f"{algorithm_name(run.algorithm, run).html(language)} · {heading}"
    if mdp.is_grid:
        return _like_the_map(mdp, caption, [settled], language)
    return Table(
        caption, ["<i>s</i>", heading], [[mdp.state_name(s).html(language), k] for s, k in enumerate(settled)]
    )


def runs_table(runs: Iterable[Run], language: str) -> Table:
    def row(run: Run) -> list[Rich]:
        facts = (
            run.iterations,
            run.policy_optimal_at,
            None if run.has_no_value else significant(run.errors[-1], 3),
        )
        outcome = Phrase(f"figure.outcome_{run.outcome}").html(language)
        return [
            algorithm_name(run.algorithm, run).html(language),
            *("–" if fact is None else str(fact) for fact in facts),
            outcome,
        ]

    keys = ("chart.iterations_needed", "figure.optimal_from", "figure.last_error", "figure.outcome")
    return Table("", ["", *(Phrase(key).html(language) for key in keys)], list(map(row, runs)))


def trials_table(trials: Sequence[Trial], language: str) -> Table:
    headings = [
        Phrase(key).html(language)
        for key in ("chart.iterations_needed", "chart.sweeps_needed", "figure.last_error")
    ]
    rows = []
    for trial in trials:
        more = "" if trial.converged else "&gt; "
        rows.append(
            [
                trial.label,
                f"{more}{len(trial.errors) - 1}",
                f"{more}{trial.sweeps[-1]}",
                significant(trial.errors[-1], 3),
            ]
        )
    return Table("", ["<i>j</i>", *headings], rows)


def _like_the_map(mdp: MDP, caption: Rich, layers: Iterable[list[Rich]], language: str) -> Table:
    """Each layer has something for every state, to be written after its cell's marks."""
    world = mdp.world
    assert world
    cells = np.array(_marks(world), object)
    for layer in layers:
        cells[mdp.cells] = [
            f"{cell} {more}" if cell and more else cell or more
            for cell, more in zip(cells[mdp.cells].tolist(), layer, strict=True)
        ]
    rows = [[str(r + 1), *row] for r, row in enumerate(cells.reshape(mdp.shape).tolist())]
    if world.rules.wind:
        rows.append([Phrase("figure.wind").html(language), *map(str, world.rules.wind)])
    return Table(caption, ["", *(str(c + 1) for c in range(mdp.shape[1]))], rows)


def _marks(world: World) -> list[Rich]:
    """What is special about each cell, in reading order."""

    def mark(letter: str, *notes: str) -> Rich:
        notes = (letter, *notes) if letter != KINDS["empty"] else notes
        return "■" if letter == KINDS["wall"] else f"<sup>{' '.join(notes)}</sup>" * bool(notes)

    marks = list(map(cache(mark), "".join(world.rows)))
    for r, c in {*world.rewards, *world.portals}:
        notes = [signed(world.rewards[r, c])] if (r, c) in world.rewards else []
        if portal := world.portals.get((r, c)):
            notes.append("→({}, {}) {}".format(*(n + 1 for n in portal.destination), signed(portal.reward)))
        marks[r * world.shape[1] + c] = mark(world.rows[r][c], *notes)
    return marks
