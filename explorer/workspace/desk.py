"""One visitor's experiment. The sidebar and the stage both change it, under its lock."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from threading import RLock
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary

from explorer.files.experiment import Experiment
from explorer.files.links import from_token, to_token
from explorer.model import limits
from explorer.model.presets import PRESETS
from explorer.text import LANGUAGES, InputError, Phrase
from explorer.views.view import Position, View
from explorer.workspace import edits
from explorer.workspace.history import History
from explorer.workspace.jobs import Lane
from explorer.workspace.lessons import LESSONS, Step

# A desk lives as long as the Streamlit session that holds it. Its key is the only way to it.
DESKS: WeakValueDictionary[str, "Desk"] = WeakValueDictionary()


class Desk:
    def __init__(self, language: str = "en") -> None:
        self.key = secrets.token_urlsafe(16)
        self.lock = RLock()
        self.language = language
        self.version = 0  # counts changes
        self.applied = 0  # the number of the browser's latest edit
        self.own = self.history = History(Experiment(PRESETS["book_5x5"]))  # they differ during a lesson
        self.lesson: Step | None = None
        self.notice: Phrase | None = None
        self.cue: dict[str, Any] = {"number": 0}  # the latest view, position or tool to put on the stage
        self.sidebar_is_stale: Callable[[Desk], bool] = lambda _: True
        self.solving, self.staging, self.exporting = Lane(), Lane(), Lane()
        DESKS[self.key] = self

    @property
    def experiment(self) -> Experiment:
        return self.history.current

    @property
    def lesson_is_altered(self) -> bool:
        return self.lesson is not None and self.experiment != self.lesson.experiment

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Bad input within this becomes a notice, and the experiment stays as it was."""
        with self.lock:
            self.version += 1
            self.notice = None
            try:
                yield
            except InputError as error:
                self.notice = error.phrase

    def adopt(self, experiment: Experiment) -> None:
        """What is opened becomes the visitor's own, even during a lesson. Undo brings the old one back."""
        self.history, self.lesson = self.own, None
        self.history.record(experiment)

    def direct(self, **cue: object) -> None:
        self.cue = {"number": self.cue["number"] + 1, **cue}

    def receive(self, edit: Mapping[str, Any]) -> None:
        """An edit from the stage. They are numbered, so one that is sent again is applied once."""
        with self.lock:
            if edit["number"] <= self.applied:
                return
            self.applied = edit["number"]
            with self.changing():
                self._apply(edit)

    def _apply(self, edit: Mapping[str, Any]) -> None:
        match edit["kind"]:
            case "paint":
                painted = edits.paint(self.experiment, edit["brush"], edit["cells"], edit.get("value"))
                self.history.record(painted, edit["stroke"])
            case "clear":
                self.history.record(edits.clear(self.experiment))
            case "undo":
                self.history.undo()
            case "redo":
                self.history.redo()
            case "norm":
                self.history.current = edits.configure(self.experiment, norm=edit["value"])
            case "lesson":
                self._turn_to(edit["name"], edit["step"])
            case "leave":
                self.history, self.lesson = self.own, None
            case "open":
                self._open(dict(parse_qsl(edit["address"])), edit["first"])
            case _:
                raise InputError("error.bad_request")

    def _turn_to(self, name: str, step: int) -> None:
        steps = LESSONS[limits.choice("lesson", name, LESSONS)]
        self.lesson = steps[limits.whole("step", step, 0, len(steps) - 1)]
        self.history = History(self.lesson.experiment)
        self.direct(view=asdict(self.lesson.view), at=self.lesson.at._asdict())

    def _open(self, address: Mapping[str, str], first: bool) -> None:
        """What follows # in an address. Unless it is the first thing on this desk, Undo goes back."""
        self.language = limits.choice("language", address.get("language", self.language), LANGUAGES)
        if "experiment" not in address:
            return
        experiment = from_token(address["experiment"])
        self.adopt(experiment)
        if first:
            self.own.undoable.clear()
        if "lesson" in address:
            name, _, step = address["lesson"].partition(".")
            self._turn_to(name, int(step) if step.isdecimal() and len(step) < 4 else 0)
            if "altered" in address:
                self.history.record(from_token(address["altered"]))
        self.direct(view=asdict(View.parse(address)), at=Position.parse(address)._asdict())

    def address(self) -> dict[str, str]:
        """What brings this desk back after a reload or a restart."""
        address = {"experiment": to_token(self.own.current), "language": self.language}
        if self.lesson:
            address["lesson"] = f"{self.lesson.name}.{self.lesson.index}"
        if self.lesson_is_altered:
            address["altered"] = to_token(self.experiment)
        return address
