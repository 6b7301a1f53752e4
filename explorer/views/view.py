"""What a visitor is looking at. The browser holds it, and sends it with each request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from explorer.model import limits
from explorer.solver.settings import ALGORITHMS
from explorer.text import InputError, quoted

MOST_JS = 8
DONE = -1  # as a step: the iteration is complete. As a k: the last one.

CHOICES = {
    "show": (*ALGORITHMS, "all"),
    "focus": ALGORITHMS,
    "mode": ("values", "settled", "error", "change", "q"),
    "colours": ("linear", "log"),
    "panel": ("errors", "settling", "iteration", "cell", "j", "tables"),
    "table": ("q", "values", "truth", "improvement", "compare"),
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
    colours: str = "linear"
    panel: str = "errors"
    table: str = "q"
    y: str = "log"
    x: str = "iterations"
    cell: int = 0
    js: str = "1, 3, 6, 100, ∞"

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "View":
        """From a request or an address. Entries that are no part of a view are passed over."""
        view = {field.name: given.get(field.name, field.default) for field in fields(cls)}
        for name, options in CHOICES.items():
            limits.choice(name, view[name], options)
        view["cell"] = max(_integer("cell", view["cell"], limits.MAX_SIDE**2), 0)
        view["js"] = str(view["js"])[:100]
        return cls(**view)

    @property
    def algorithms(self) -> tuple[str, ...]:
        return ALGORITHMS if self.show == "all" else (self.show,)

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
