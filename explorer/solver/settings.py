"""How a problem is solved, and the policy π_0 that those settings start from."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from random import Random
from typing import Any

import numpy as np

from explorer.model import limits
from explorer.model.mdp import MDP, Integers
from explorer.model.rules import ARROWS, KINDS
from explorer.solver.bellman import UNIFORM
from explorer.text import InputError, quoted

STARTS = ("zero", "policy_value", "policy_first")
NORMS = ("euclidean", "max")
NAMED_POLICIES = ("stay", "uniform", "random")
TOLERANCES = (1e-12, 1e6)


@dataclass(frozen=True)
class Settings:
    j: int = 3
    start: str = "zero"
    initial_policy: str | Mapping[Any, Any] = "stay"
    seed: int = 0
    tolerance: float = 0.01
    norm: str = "euclidean"
    in_place: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "j", limits.whole("j", self.j, 1, limits.MAX_J))
        object.__setattr__(self, "seed", limits.whole("seed", self.seed, 0, limits.MAX_SEED))
        object.__setattr__(self, "tolerance", limits.number("tolerance", self.tolerance, *TOLERANCES))
        limits.choice("start", self.start, STARTS)
        limits.choice("norm", self.norm, NORMS)
        limits.switch("in_place", self.in_place)
        if not isinstance(self.initial_policy, str | Mapping):
            raise InputError("error.policy_kind", value=quoted(self.initial_policy))


SETTING_NAMES = tuple(setting.name for setting in fields(Settings))


def initial_policy(mdp: MDP, settings: Settings) -> Integers:
    given = settings.initial_policy
    policy = np.full(mdp.size, mdp.default_action, np.int8)
    if given == "uniform":
        policy[:] = UNIFORM
    elif given == "random":
        # Python promises this stream for every version, so a saved seed keeps its meaning.
        random = Random(settings.seed)
        draws = np.array([random.random() for _ in range(np.prod(mdp.shape))])
        policy[:] = draws[mdp.cells] * mdp.available.sum(axis=1)
    elif given != "stay":
        chosen = _by_name(mdp, given) if isinstance(given, Mapping) else _by_arrow(mdp, given)
        for s, action in chosen.items():
            names = mdp.actions[s]
            if action not in names:
                options = ", ".join(names)
                raise InputError(
                    "error.policy_action", name=quoted(action), place=mdp.place(s), options=options
                )
            policy[s] = names.index(action)
    return policy


def arrow_rows(picture: str) -> list[str]:
    return ["".join(line.split()) for line in picture.splitlines() if line.strip()]


def _by_name(mdp: MDP, given: Mapping[Any, Any]) -> dict[int, str]:
    numbers = {name: s for s, name in enumerate(mdp.states)}
    for name in given:
        if str(name) not in numbers:
            raise InputError("error.policy_state", name=quoted(name))
    return {numbers[str(name)]: str(action) for name, action in given.items()}


def _by_arrow(mdp: MDP, picture: str) -> dict[int, str]:
    """A cell that shows a map letter instead of an arrow keeps the default action."""
    if not mdp.is_grid or (picture.isalpha() and picture.strip(ARROWS + "TGHX")):
        raise InputError("error.policy_kind", value=quoted(picture))
    rows = arrow_rows(picture)
    height, width = mdp.shape
    for r in range(max(height, len(rows))):
        count = len(rows[r]) if r < len(rows) else 0
        if count != width or r >= height:
            raise InputError("error.policy_shape", rows=height, columns=width, row=r + 1, count=count)
    arrows, unpainted = "".join(rows), set(KINDS.values())
    names = dict(zip(ARROWS, mdp.actions[0], strict=False))
    return {
        s: names.get(arrows[cell], arrows[cell])
        for s, cell in enumerate(mdp.cells.tolist())
        if arrows[cell] not in unpainted
    }
