"""The saved experiments and lessons that a page lists."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from explorer.files.experiment import Experiment
from explorer.files.lesson import Lesson, read_saved
from explorer.text import InputError

# Keeps a file's name apart from those of the presets and the built-in lessons.
OWN = "file:"


@dataclass(frozen=True, eq=False)
class Library:
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    lessons: Mapping[str, Lesson] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Mapping[str, str]) -> "Library":
        """From each file's name and text. An experiment is listed by that name, and a lesson by its title."""
        read = {}
        for name, text in files.items():
            try:
                read[OWN + name] = read_saved(text)
            except InputError as error:
                raise InputError("error.in_file", name=name, fault=error.phrase) from None
        return cls(
            {name: each for name, each in read.items() if isinstance(each, Experiment)},
            {name: each for name, each in read.items() if isinstance(each, Lesson)},
        )


NO_FILES = Library()


@cache
def built_in_lessons() -> dict[str, Lesson]:
    """In the order of the numbers that their files' names begin with."""
    paths = sorted((Path(__file__).parent / "lessons").glob("*.json"))
    lessons = Library.of({path.stem: path.read_text(encoding="utf-8") for path in paths}).lessons
    return {name.partition("-")[2]: lesson for name, lesson in lessons.items()}
