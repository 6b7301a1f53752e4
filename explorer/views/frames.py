"""What follows the timeline: each board's arrays and the open panel, for one position."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.analysis.routes import route_from
from explorer.solver.bellman import UNIFORM
from explorer.solver.measures import distance
from explorer.solver.progress import Progress, Work
from explorer.text import Phrase, figure
from explorer.views.moment import Moment, Tick, ticks
from explorer.views.panels.cell import cell_panel
from explorer.views.panels.iteration import is_evaluating, iteration_panel, phase
from explorer.views.panels.tables import table_panel
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View

Frame = dict[str, Any]

# A window is cut short by whichever of these comes first, so that none keeps a seek waiting
# or takes the browser longer than a frame to receive.
WINDOW_SECONDS = 0.04
WINDOW_STATES = 50_000
WINDOW_FRAMES = 120


def frames(
    solution: Solution, view: View, language: str, start: Position, stride: int = 1
) -> Iterator[Frame | Progress]:
    """From the start to the end of the timeline, with reports of progress where a frame takes long."""
    for tick in ticks(solution, view, start, stride):
        yield _frame(solution, view, language, tick) if isinstance(tick, Tick) else tick


def window(
    solution: Solution, view: View, language: str, start: Position, stride: int = 1, most: int = 1
) -> Work[list[Frame]]:
    deadline = perf_counter() + WINDOW_SECONDS
    count = min(WINDOW_STATES // solution.mdp.size, most)
    taken = []
    for frame in frames(solution, view, language, start, stride):
        if isinstance(frame, dict):
            taken.append(frame)
        if taken and (len(taken) >= count or perf_counter() > deadline):
            break
        yield ("replay", frame["at"]["k"]) if isinstance(frame, dict) else frame
    return taken


def _frame(solution: Solution, view: View, language: str, tick: Tick) -> Frame:
    boards = {
        algorithm: _board(solution, view, language, moment) for algorithm, moment in tick.moments.items()
    }
    moment, state, panel = tick.moments[view.explained], solution.state_at(view.cell), ""
    if view.panel == "iteration":
        panel = iteration_panel(moment, state, language)
    elif view.panel == "tables":
        panel = table_panel(solution, moment, tick.at.k, view.table, state, language)
    elif view.panel == "cell":
        policy = moment.inside.current.policy
        route = None if policy[0] == UNIFORM else route_from(solution.mdp, policy, state)
        boards[view.explained]["route"] = route.states if route else []
        panel = cell_panel(moment, state, route, language)
    k = tick.at.k
    shifted = solution.settings.start == "policy_first" and k > 0 and solution.follows_the_book
    return {
        "at": tick.at._asdict(),
        "steps": [tick.steps.start, tick.steps.stop],
        "caption": Phrase("panel.book_index", k=k, before=k - 1).html(language) if shifted else "",
        "boards": boards,
        "panel": panel,
    }


def _board(solution: Solution, view: View, language: str, moment: Moment) -> dict[str, Any]:
    inside, values, optimal = moment.inside, moment.values, solution.optimum.values
    current, previous = inside.current, inside.previous
    if moment.step == DONE:
        error = inside.run.errors[inside.k]
    else:
        error = distance(values, optimal, solution.settings.norm == "euclidean")
    board = {
        "k": inside.k,
        "values": denoised(values[:-1]),
        "action": current.policy.astype(np.int8),
        "best": current.best,
        "error": figure(error, 3),
        "note": "",
    }
    if view.shading == "q":
        # At a run's end, the q-values that matter are those of its last values: q*, if it converged.
        ended = inside.k == inside.run.iterations and moment.step == DONE
        backup = inside.next_backup if ended else inside.backup
    frozen = view.panel == "iteration" and is_evaluating(moment)
    if frozen:
        board["frozen"] = True
    elif not moment.stopped:
        board["changed"] = current.policy != previous.policy
    if current.origin == "replaced":
        board["note"] = Phrase("panel.replaced_note").html(language)
    elif view.panel == "iteration":
        board["note"] = phase(moment).html(language)
    elif view.shading == "q":
        key = "panel.q_note" if backup.chose_arrow else "panel.q_note_next"
        board["note"] = Phrase(key, k=backup.k, next=backup.k + 1).html(language)
    if view.shading == "q":
        board["q"] = backup.q
    elif view.shading in ("error", "change"):
        other = optimal if view.shading == "error" else values if moment.stopped else previous.values
        gap = denoised(np.column_stack([values[:-1, 0] - other[:-1, 0], other[:-1, 1]]))
        board["shade"] = np.abs(gap) if view.shading == "error" else gap
    return board
