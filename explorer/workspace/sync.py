"""The stage's main request: here are my edits and my view; what should I show?"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from explorer.files.experiment import Experiment
from explorer.text import InputError, Phrase
from explorer.views.frames import frames
from explorer.views.scene import outline, scene
from explorer.views.solution import Solution, solved
from explorer.views.view import Position, View
from explorer.workspace.assets import words
from explorer.workspace.desk import Desk
from explorer.workspace.jobs import UnfinishedError
from explorer.workspace.lessons import LESSONS

# How long a request waits for a result before it reports progress, and so the most that an edit waits.
PATIENCE = 0.15


def sync(desk: Desk, request: Mapping[str, Any]) -> dict[str, Any]:
    with desk.lock:
        for edit in request["edits"]:
            desk.receive(edit)
        experiment, language, cue = desk.experiment, desk.language, desk.cue
        reply = {"desk": _summary(desk), "refresh": desk.sidebar_is_stale(desk)}
    if request["language"] != language:
        reply["words"] = words(language)
        reply["lessons"] = {name: Phrase(f"lesson.{name}").text(language) for name in LESSONS}
    if cue["number"] > request["cue"]:
        reply["cue"], request = cue, {**request, **cue}
    view, at = View.parse(request["view"]), Position.parse(request["at"])
    reply["view"] = asdict(view)
    try:
        solution = solution_on(desk, experiment)

        def staged() -> dict[str, Any]:
            return {
                "scene": scene(solution, view, language),
                "frame": next(frames(solution, view, language, at)),
            }

        return reply | desk.staging.result((experiment, view, language, request["ticket"]), staged, PATIENCE)
    except UnfinishedError as unfinished:
        return reply | progress(unfinished, language)
    except InputError as error:
        return reply | {"problem": error.phrase.text(language)}


def solution_on(desk: Desk, experiment: Experiment) -> Solution:
    try:
        return desk.solving.result(experiment, lambda: solved(experiment), PATIENCE)
    except UnfinishedError:
        desk.staging.drop()
        raise


def progress(unfinished: UnfinishedError, language: str) -> dict[str, Any]:
    return {"progress": Phrase(f"page.busy_{unfinished.task}", k=unfinished.done).text(language)}


def _summary(desk: Desk) -> dict[str, Any]:
    language, step = desk.language, desk.lesson
    return {
        "version": desk.version,
        "applied": desk.applied,
        "language": language,
        "address": desk.address(),
        "outline": outline(desk.experiment.problem),
        "norm": desk.experiment.settings.norm,
        "canUndo": bool(desk.history.undoable),
        "canRedo": bool(desk.history.redoable),
        "notice": desk.notice.text(language) if desk.notice else "",
        "lesson": step
        and {
            "name": step.name,
            "step": step.index,
            "steps": len(LESSONS[step.name]),
            "asks": step.asks,
            "text": step.text().html(language),
            "altered": desk.lesson_is_altered,
        },
    }
