"""How a problem is solved."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from explorer.model import limits
from explorer.text import InputError, quoted

STARTS = ("zero", "policy_value", "policy_first")
NORMS = ("euclidean", "max")
NAMED_POLICIES = ("stay", "uniform", "random")
TOLERANCES = (1e-12, 1e6)

Table = tuple[Any, ...]  # a number for each state, or rows of them


@dataclass(frozen=True)
class Settings:
    j: int = 3
    start: str = "zero"
    initial_policy: str | Mapping[Any, Any] | Table = "stay"
    seed: int = 0
    tolerance: float = 0.01
    norm: str = "euclidean"
    in_place: bool = False
    initial_values: Table | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "j", limits.whole("j", self.j, 1, limits.MAX_J))
        object.__setattr__(self, "seed", limits.whole("seed", self.seed, 0, limits.MAX_SEED))
        object.__setattr__(self, "tolerance", limits.number("tolerance", self.tolerance, *TOLERANCES))
        limits.choice("start", self.start, STARTS)
        limits.choice("norm", self.norm, NORMS)
        limits.switch("in_place", self.in_place)
        if not isinstance(self.initial_policy, str | Mapping):
            refusal = InputError("error.policy_kind", value=quoted(self.initial_policy))
            object.__setattr__(self, "initial_policy", _table(self.initial_policy, refusal))
        if self.initial_values is not None:
            refusal = InputError(
                "error.not_an_array", name="initial_values", value=quoted(self.initial_values)
            )
            object.__setattr__(self, "initial_values", _table(self.initial_values, refusal))
            if self.start == "policy_value":
                raise InputError("error.two_starts")


SETTING_NAMES = tuple(setting.name for setting in fields(Settings))


def arrow_rows(picture: str) -> list[str]:
    return ["".join(line.split()) for line in picture.splitlines() if line.strip()]


def _table(given: object, refusal: InputError) -> Table:
    """An array of numbers as tuples, which can be compared and saved. NaN, as on walls, becomes None."""
    try:
        array = np.array(given, float)
    except (TypeError, ValueError, OverflowError):
        raise refusal from None
    if array.ndim not in (1, 2) or array.size > limits.MAX_SIDE**2:
        raise refusal
    entries = np.where(np.isnan(array), np.array(None), array).tolist()
    return tuple(entries if array.ndim == 1 else map(tuple, entries))
