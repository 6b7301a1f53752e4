"""Boards and runs as tables, for LaTeX and notebooks."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from explorer.files.document import Rich, Table
from explorer.model.mdp import MDP
from explorer.model.rules import KINDS, Cell
from explorer.solver.run import Run
from explorer.text import Phrase, figure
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
    numbers = style.numbers(board)

    def cell(s: int) -> Rich:
        taken, tied = (
            "" if flags is None else "".join(_GLYPHS[a] for a in np.flatnonzero(flags[s]))
            for flags in (board.taken, board.tied)
        )
        name = f"<i>s</i><sub>{s + 1}</sub>" * ("names" in style.layers)
        return " ".join(
            filter(
                None, [name, numbers[s] if numbers else "", taken, tied and f"({tied})", _ROOM * style.blank]
            )
        )

    return _like_the_map(mdp, board.title, cell, language)


def settling_table(run: Run, language: str) -> Table:
    mdp, settled = run.mdp, ["–" if np.isnan(k) else str(int(k)) for k in run.settled_by_state.tolist()]
    heading = Phrase("chart.settled_at").html(language)
    caption = f"{algorithm_name(run.algorithm, run).html(language)} · {heading}"
    if mdp.is_grid:
        return _like_the_map(mdp, caption, settled.__getitem__, language)
    return Table(
        caption, ["<i>s</i>", heading], [[mdp.state_name(s).html(language), k] for s, k in enumerate(settled)]
    )


def runs_table(runs: Iterable[Run], language: str) -> Table:
    def row(run: Run) -> list[Rich]:
        facts = (
            run.iterations,
            run.policy_optimal_at,
            None if run.has_no_value else figure(run.errors[-1], 3),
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
                figure(trial.errors[-1], 3),
            ]
        )
    return Table("", ["<i>j</i>", *headings], rows)


def _like_the_map(mdp: MDP, caption: Rich, cell: Callable[[int], Rich], language: str) -> Table:
    world = mdp.world
    assert world

    def marks(place: Cell) -> Rich:
        kind, notes = world.kind_at(place), []
        notes += [KINDS[kind]] * (kind != "empty")
        notes += [signed(world.rewards[place])] if place in world.rewards else []
        if portal := world.portals.get(place):
            notes.append("→({}, {}) {}".format(*(n + 1 for n in portal.destination), signed(portal.reward)))
        return "■" if kind == "wall" else f"<sup>{' '.join(notes)}</sup>" * bool(notes)

    rows = [
        [
            str(r + 1),
            *(f"{marks((r, c))} {cell(s) if s >= 0 else ''}".strip(" ") for c, s in enumerate(states)),
        ]
        for r, states in enumerate(mdp.spread(np.arange(mdp.size), -1).tolist())
    ]
    if world.rules.wind:
        rows.append([Phrase("figure.wind").html(language), *map(str, world.rules.wind)])
    return Table(caption, ["", *(str(c + 1) for c in range(mdp.shape[1]))], rows)
