"""What a visitor is looking at. The browser holds it, and sends it with each request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np

from explorer.model import limits
from explorer.solver.algorithms import METHODS, TASKS
from explorer.text import InputError, quoted

MOST_JS = 8
DONE = -1  # as a step: the iteration is complete. As a k: the last one.


class Panel(NamedTuple):
    """A row of the table of views."""

    options: tuple[str, ...] = ()  # the fields of View that it offers
    about_a_cell: bool = False  # inspecting a cell stays in this view
    mode: str = ""  # what it has the colours show, for as long as it is open
    layers: tuple[str, ...] = ()  # that it turns on


PANELS = {
    "errors": Panel(("y", "x")),
    "settling": Panel(mode="settled", layers=("front",)),
    "iteration": Panel(("focus",), about_a_cell=True, layers=("names",)),
    "cell": Panel(("focus",), about_a_cell=True, layers=("ties",)),
    "j": Panel(("js", "y", "x")),
    "tables": Panel(("table", "focus"), about_a_cell=True, layers=("names", "ties")),
    "check": Panel(("answer", "against", "focus")),
}
LAYERS = ("front", "ties", "names", "book_stop")
CHOICES = {
    "show": (*METHODS, "all"),
    "focus": tuple(METHODS),
    "mode": ("values", "settled", "error", "change", "q"),
    "colours": ("auto", "linear", "log"),
    "panel": tuple(PANELS),
    "table": ("q", "values", "truth", "improvement", "compare"),
    "answer": ("values", "arrows"),
    "against": ("k", "limit"),
    "y": ("log", "linear"),
    "x": ("iterations", "sweeps"),
}


class Position(NamedTuple):
    k: int
    step: int = DONE  # sweeps done so far within iteration k

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "Position":
        k, step = (_integer(name, given.get(name, DONE), limits.MAX_ITERATIONS) for name in cls._fields)
        return cls(k, step)


@dataclass(frozen=True)
class View:
    show: str = "all"
    focus: str = "tpi"  # the algorithm that the panels explain when all three are shown
    mode: str = "values"
    colours: str = "auto"
    layers: str = ""  # those that the user turned on, between commas
    panel: str = "errors"
    table: str = "q"
    answer: str = "values"  # what a student gives, to be checked
    against: str = "k"
    y: str = "log"
    x: str = "iterations"
    cell: int = -1  # the start, or else the first state
    js: str = "1, 3, 6, 100, ∞"

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "View":
        """From a request or an address. Entries that are no part of a view are passed over."""
        view = {field.name: given.get(field.name, field.default) for field in fields(cls)}
        for name, options in CHOICES.items():
            limits.choice(name, view[name], options)
        view["cell"] = _integer("cell", view["cell"], limits.MAX_SIDE**2)
        view["js"] = str(view["js"])[:100]
        view["layers"] = ",".join(layer for layer in LAYERS if layer in str(view["layers"]).split(","))
        return cls(**view)

    def for_task(self, task: str) -> "View":
        """With boards that this task has."""
        boards = TASKS[task]
        usual = View.focus if View.focus in boards else next(iter(boards))
        show, focus = (
            self.show if self.show in boards else "all",
            self.focus if self.focus in boards else usual,
        )
        return replace(self, show=show, focus=focus)

    @property
    def shading(self) -> str:
        """What the colours show."""
        return PANELS[self.panel].mode or self.mode

    @property
    def foresees(self) -> bool:
        """Whether what it shows at one k depends on the rest of the run."""
        return (
            self.panel != "errors"
            or self.shading not in ("values", "error", "change")
            or "front" in self.shown_layers
        )

    @property
    def shown_layers(self) -> tuple[str, ...]:
        return tuple(name for name in LAYERS if name in (*self.layers.split(","), *PANELS[self.panel].layers))

    @property
    def algorithms(self) -> tuple[str, ...]:
        together = next(boards for boards in TASKS.values() if self.focus in boards)
        return tuple(together) if self.show == "all" and self.panel != "check" else (self.explained,)

    @property
    def explained(self) -> str:
        return self.focus if self.show == "all" else self.show

    @property
    def j_values(self) -> tuple[float, ...]:
        values: set[float] = set()
        for word in re.findall(r"[^\s,;，、]+", self.js.lower()):
            if word in ("∞", "inf", "infinity"):
                values.add(np.inf)
            else:
                values.add(limits.whole("j", int(word) if word.isdecimal() else word, 1, limits.MAX_J))
        if not 1 <= len(values) <= MOST_JS:
            raise InputError("error.j_list", limit=MOST_JS, value=quoted(self.js))
        return tuple(sorted(values))


def _integer(name: str, value: object, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,9}", value):
        value = int(value)
    return limits.whole(name, value, DONE, high)
