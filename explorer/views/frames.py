"""What follows the timeline: each board's arrays and the open panel, for one position."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.analysis.routes import Route, route_from
from explorer.model.mdp import Floats
from explorer.solver.bellman import UNIFORM
from explorer.solver.measures import distance
from explorer.solver.progress import Progress, Work
from explorer.text import Phrase, significant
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
    view = view.for_task(solution.task)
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
    if solution.mdp.start is not None and view.panel != "cell":
        for algorithm, each in tick.moments.items():
            route = _route(each, solution.mdp.start)
            boards[algorithm]["route"] = route.states if route else []
    if view.panel == "iteration":
        panel = iteration_panel(moment, state, language)
    elif view.panel == "tables":
        panel = table_panel(solution, moment, tick.at.k, view.table, state, language)
    elif view.panel == "cell":
        route = _route(moment, state)
        boards[view.explained]["route"] = route.states if route else []
        panel = cell_panel(moment, state, route, language)
    k = tick.at.k
    shifted = moment.inside.run.settings.start == "policy_first" and k > 0 and solution.follows_the_book
    return {
        "at": tick.at._asdict(),
        "steps": [tick.steps.start, tick.steps.stop],
        "caption": Phrase("panel.book_index", k=k, before=k - 1).html(language) if shifted else "",
        "boards": boards,
        "panel": panel,
    }


def _route(moment: Moment, state: int) -> Route | None:
    policy = moment.inside.current.policy
    return None if policy[0] == UNIFORM else route_from(moment.inside.run.mdp, policy, state)


def _error(solution: Solution, moment: Moment) -> str:
    inside = moment.inside
    if solution.goal is None:
        return ""
    if moment.step == DONE:
        return significant(inside.run.errors[inside.k], 3)
    return significant(distance(moment.values, solution.goal, solution.settings.norm == "euclidean"), 3)


def _shade(solution: Solution, view: View, moment: Moment) -> Floats:
    """With no goal to be far from, the distance shown is the latest change."""
    values = moment.values
    other = values if moment.stopped else moment.inside.previous.values
    if view.shading == "error" and solution.goal is not None:
        other = solution.goal
    gap = denoised(np.column_stack([values[:-1, 0] - other[:-1, 0], other[:-1, 1]]))
    return np.abs(gap) if view.shading == "error" else gap


def _board(solution: Solution, view: View, language: str, moment: Moment) -> dict[str, Any]:
    inside, values = moment.inside, moment.values
    current, previous = inside.current, inside.previous
    board = {
        "k": inside.k,
        "values": denoised(values[:-1]),
        "action": current.policy.astype(np.int8),
        "best": current.best,
        "error": _error(solution, moment),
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
    if inside.run.has_no_value:
        board |= {"blank": True, "note": Phrase("panel.no_value_note").html(language)}
    elif current.origin in ("replaced", "mended"):
        board["note"] = Phrase(f"panel.{current.origin}_note").html(language)
    elif view.panel == "iteration":
        board["note"] = phase(moment).html(language)
    elif view.shading == "q":
        key = {"behind": "panel.q_note", "averaged": "panel.q_note_averaged"}.get(
            backup.role, "panel.q_note_next"
        )
        board["note"] = Phrase(key, k=backup.k, next=backup.k + 1).html(language)
    if view.shading == "q":
        board["q"] = backup.q
    elif view.shading in ("error", "change"):
        board["shade"] = _shade(solution, view, moment)
    return board
