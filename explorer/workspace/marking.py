"""Checking an answer on the page: the verdict on what the blank board holds, and one cell's arithmetic."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup

from explorer.analysis.answers import entries_of
from explorer.analysis.checking import checking
from explorer.analysis.inside import Inside
from explorer.solver.progress import Work
from explorer.text import Phrase
from explorer.views.moment import Moment
from explorer.views.panels.cell import cell_panel, cell_title, working
from explorer.views.panels.markup import tag
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View
from explorer.workspace.workspace import Workspace


def mark(workspace: Workspace, request: Mapping[str, Any]) -> Work[dict[str, Any]]:
    """Takes ``entries``, one for each cell; a ``pasted`` table to cut up; or a ``cell`` to explain."""
    experiment, language = workspace.experiment, workspace.language
    view = View.parse(request["view"]).for_task(experiment.task)
    solution = yield from workspace.solve().result()
    k, last = Position.parse(request["at"]).k, solution.last(view)
    asked = None if view.against == "limit" else last if k == DONE else min(k, last)
    if "cell" in request:
        return {
            "working": (
                yield from _arithmetic(solution, view, asked, solution.state_at(request["cell"]), language)
            )
        }
    if "pasted" in request:
        return {"entries": [entry or "" for entry in entries_of(solution.mdp, str(request["pasted"]))]}
    given = np.array([str(entry) for entry in request["entries"]], object)
    answer = given.reshape(-1, solution.mdp.shape[-1]).tolist()
    verdict = yield from checking(
        experiment.problem, answer, view.explained, asked, experiment.settings, view.answer
    )
    return {
        "correct": verdict.correct,
        "wrong": np.flatnonzero(verdict.wrong & ~verdict.missing).tolist(),
        "sentences": [sentence.html(language) for sentence in verdict.sentences],
    }


def _arithmetic(solution: Solution, view: View, k: int | None, state: int, language: str) -> Work[Markup]:
    run = solution.runs[view.explained]
    if k is not None or solution.goal is None or state in run.mdp.exits:
        inside = yield from Inside.of(run, run.iterations if k is None else k)
        return cell_panel(Moment(inside, DONE, stopped=False), state, None, language)
    # One more iteration from the limit itself, which it leaves as it is.
    run = solution.runs.get("pi", run)
    limit = run.iterate(-1).with_values(solution.goal)
    inside = Inside(run, limit, limit._replace(k=limit.k + 1))
    heading = Phrase(f"check.reads_{solution.task}").html(language)
    return tag(
        "section",
        [
            tag("h3", cell_title(run.mdp, state, language)),
            tag("p", heading, "aside"),
            working(inside, state, language),
        ],
    )
