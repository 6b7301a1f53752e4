"""What the stage is told about a workspace, and the tables that it is sent once for each language."""

from functools import cache
from typing import Any

from explorer.model import limits
from explorer.model.rules import KINDS
from explorer.solver.algorithms import METHODS
from explorer.text import CATALOG, LANGUAGES, Phrase, typeset
from explorer.views.description import book_note, introduction, rules_in_force
from explorer.views.outline import outline
from explorer.views.view import CHOICES, LAYERS, PANELS
from explorer.workspace import settings
from explorer.workspace.lessons import LESSONS
from explorer.workspace.workspace import Workspace


def of(workspace: Workspace) -> dict[str, Any]:
    language, step, experiment = workspace.language, workspace.lesson, workspace.experiment
    return {
        "version": workspace.version,
        "applied": workspace.applied,
        "language": language,
        "address": workspace.address(),
        "outline": outline(experiment.problem, language),
        "introduction": introduction(experiment).text(language),
        "form": form(workspace),
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
        "notice": workspace.notice.text(language) if workspace.notice else "",
        "lesson": step
        and {
            "title": Phrase(f"lesson.{step.name}").text(language),
            "step": step.index,
            "steps": len(LESSONS[step.name]),
            "asks": step.asks,
            "text": step.text().html(language),
            "altered": workspace.lesson_is_altered,
        },
    }


def form(workspace: Workspace) -> dict[str, Any]:
    """Each field's value, any fault in what was typed there, and each fold's note."""
    language, experiment = workspace.language, workspace.experiment
    notes = {"rules": rules_in_force(experiment), "start_and_stop": book_note(experiment)}
    return {
        "language": language,
        "values": settings.values(experiment)
        | {name: typed for name, (typed, _) in workspace.faults.items() if settings.SETTINGS[name].is_typed},
        "faults": {name: fault.text(language) for name, (_, fault) in workspace.faults.items()},
        "notes": {fold: note.text(language) for fold, note in notes.items() if note},
    }


@cache
def tables(language: str) -> dict[str, Any]:
    group = "stage."
    return {
        "words": {
            key.removeprefix(group): typeset(texts[language])
            for key, texts in CATALOG.items()
            if key.startswith(group)
        },
        "languages": LANGUAGES,
        "form": settings.form(language),
        "kinds": KINDS,
        "algorithms": list(METHODS),
        "panels": {name: panel._asdict() for name, panel in PANELS.items()},
        "choices": CHOICES,
        "layers": LAYERS,
        "lessons": {name: Phrase(f"lesson.{name}").text(language) for name in LESSONS},
        "largestFile": limits.MAX_FILE_BYTES,
    }
