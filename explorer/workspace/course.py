"""The lessons that a visitor can give, the one being written, and the step that is showing."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from explorer.files.experiment import Experiment
from explorer.files.lesson import Lesson, Step, in_language
from explorer.files.library import Library, built_in_lessons
from explorer.files.links import packed, unpacked
from explorer.model import limits, record
from explorer.text import InputError, Phrase
from explorer.views.view import Position, View

DRAFT, OPENED = "draft", "opened"  # the lesson being written, and the last to come from a file or a link
_MOST_UNDONE = 50


class Place(NamedTuple):
    lesson: str
    number: int  # of the step, from 0


class Course:
    def __init__(self, library: Library) -> None:
        self.listed = listed_lessons(library)
        self.draft = Lesson()
        self.revision = 0  # counts changes to the draft
        self.opened: Lesson | None = None
        self.place: Place | None = None
        self._earlier_drafts: list[Lesson] = []

    def lesson(self, name: str) -> Lesson:
        lessons = {**self.listed, DRAFT: self.draft, **({OPENED: self.opened} if self.opened else {})}
        return lessons[limits.choice("lesson", name, lessons)]

    def step_at(self, place: Place) -> Step:
        steps = self.lesson(place.lesson).steps
        if not steps:
            raise InputError("error.no_steps")
        return steps[limits.whole("step", place.number + 1, 1, len(steps)) - 1]

    @property
    def step(self) -> Step | None:
        return self.place and self.step_at(self.place)

    def neighbour(self, by: int) -> Place | None:
        """The step after or before, on into the next lesson of the list. None past the last step of all."""
        if not self.place:
            return None
        names = list(self.listed) if self.place.lesson in self.listed else [self.place.lesson]
        places = [Place(name, n) for name in names for n in range(len(self.lesson(name).steps))]
        at = max(places.index(self.place) + (1 if by > 0 else -1), 0)
        return places[at] if at < len(places) else None

    def address(self) -> dict[str, str]:
        """What a link needs in order to come to this step. A lesson that is not listed goes in whole."""
        if not self.place:
            return {}
        name, number = self.place
        whole = {} if name in self.listed else {"steps": packed(self.lesson(name).compact)}
        return {"lesson": f"{OPENED if whole else name}.{number}", **whole}

    def place_in(self, address: Mapping[str, str]) -> Place:
        name, _, number = address["lesson"].rpartition(".")
        if "steps" in address:
            lesson = _from_token(address["steps"])
            name = DRAFT if lesson.compact == self.draft.compact else OPENED
            self.opened = self.opened if name == DRAFT else lesson
        return Place(name or number, int(number) if number.isdecimal() and len(number) < 4 else 0)

    def write(self, edit: Mapping[str, Any], experiment: Experiment) -> None:
        """One change to the draft. ``experiment`` is what is on screen."""
        draft, change = self.draft, edit["change"]
        steps = list(draft.steps)
        n = limits.whole("step", edit["step"] + 1, 1, len(steps)) - 1 if "step" in edit else len(steps)
        match change:
            case "add":
                asks = "answer" if edit["view"].get("panel") == "check" else "nothing"
                steps.append(_recorded(Step(experiment, {}, {}, asks=asks), edit))
            case "replace":
                steps[n] = _recorded(replace(steps[n], experiment=experiment), edit)
            case "caption" | "asks":
                steps[n] = replace(steps[n], **{change: edit["value"]})
            case "move":
                steps.insert(max(n + (1 if edit["by"] > 0 else -1), 0), steps.pop(n))
            case "delete":
                del steps[n]
            case "title":
                draft = replace(draft, title=edit["value"])
            case "copy":
                other = self.lesson(edit["lesson"])
                draft, steps = replace(draft, title=draft.title or other.title), [*steps, *other.steps]
            case "new":
                draft, steps = Lesson(), []
            case "restore":
                *self._earlier_drafts, draft = map(_from_token, edit["token"].split(".")[-2:])
                steps = list(draft.steps)
            case "undo" if self._earlier_drafts:
                draft = self._earlier_drafts[-1]
                steps = list(draft.steps)
        written = replace(draft, steps=tuple(steps))
        limits.file_size(len(written.compact))
        if change == "undo":
            del self._earlier_drafts[-1:]
        elif change not in ("caption", "title", "restore"):  # a field of text has its own undo
            self._earlier_drafts = [*self._earlier_drafts, self.draft][-_MOST_UNDONE:]
        self.draft, self.revision = written, self.revision + 1

    def summary(self, language: str) -> dict[str, Any]:
        """Of the draft, for its editor and for the browser to keep."""
        return {
            "revision": self.revision,
            # With the draft before it, so that deleting can still be undone after a reload.
            "token": ".".join(packed(each.compact) for each in (*self._earlier_drafts[-1:], self.draft)),
            "canUndo": bool(self._earlier_drafts),
            "title": in_language(self.draft.title, language),
            "steps": [
                {
                    "caption": in_language(step.caption, language),
                    "asks": step.asks,
                    "panel": view_of(step).panel,
                    "k": Position.parse(step.at).k,
                }
                for step in self.draft.steps
            ],
        }


def listed_lessons(library: Library) -> dict[str, Lesson]:
    return {**library.lessons, **built_in_lessons()}


def title_of(lesson: Lesson, language: str) -> str:
    return in_language(lesson.title, language).strip() or Phrase("stage.own_lesson").text(language)


def view_of(step: Step) -> View:
    return View.parse({**step.view, "panel": "check"} if step.asks == "answer" else step.view)


def checked(lesson: Lesson) -> Lesson:
    for n, step in enumerate(lesson.steps, 1):
        try:
            view_of(step), Position.parse(step.at)
        except InputError as error:
            raise InputError("error.in_step", step=n, fault=error.phrase) from None
    return lesson


def _from_token(token: str) -> Lesson:
    return checked(Lesson.from_record(record.opened(unpacked(token))))


def _recorded(step: Step, edit: Mapping[str, Any]) -> Step:
    return replace(step, view=asdict(View.parse(edit["view"])), at=Position.parse(edit["at"])._asdict())
