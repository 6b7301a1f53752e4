"""The one loop. It yields iterates for ever; `run` records them and decides when to stop."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from explorer.model.mdp import MDP, Floats, Integers
from explorer.solver.bellman import UNIFORM, follow, improve, sweep
from explorer.solver.evaluation import evaluate
from explorer.solver.settings import Settings, initial_policy
from explorer.text import InputError


class Iterate(NamedTuple):
    k: int
    values: Floats  # v_k
    policy: Integers  # π_k
    best: Integers  # bit masks of the actions that tied for π_k
    origin: str = "greedy"  # or "given" (π_0), or "replaced" (by the uniform policy, as π_k never ended)

    def with_values(self, values: Floats) -> "Iterate":
        return Iterate(self.k, values, self.policy, self.best, self.origin)


def iterates(mdp: MDP, j: float, settings: Settings, current: Iterate) -> Iterator[Iterate]:
    """The iterates that follow the current one, with j evaluation sweeps each."""
    while True:
        current = update_policy(mdp, settings, current)
        if j == np.inf:
            current = evaluate_exactly(mdp, current)
        elif j > 1:
            values = sweep(follow(mdp, current.policy), current.values, int(j) - 1, settings.in_place)
            current = current.with_values(values)
        yield current


def update_policy(mdp: MDP, settings: Settings, previous: Iterate) -> Iterate:
    """π_k, and the values after the first sweep under it, which are the q-values that chose it."""
    if previous.k == 0 and settings.start == "policy_first":
        values = sweep(follow(mdp, previous.policy), previous.values, 1, settings.in_place)
        return previous._replace(k=1, values=values)
    return Iterate(previous.k + 1, *improve(mdp, previous.values, previous.policy, settings.in_place))


def evaluate_exactly(mdp: MDP, current: Iterate) -> Iterate:
    values = evaluate(follow(mdp, current.policy), current.values)
    if values is None:
        # At γ = 1 a policy that never ends has no value. The uniform policy always ends.
        current = _imposed(mdp, current.k, np.full_like(current.policy, UNIFORM), "replaced")
        values = evaluate(follow(mdp, current.policy), current.values)
    if values is None:
        raise InputError("error.endless")
    return current.with_values(values)


def first_iterate(mdp: MDP, settings: Settings) -> Iterate:
    start = _imposed(mdp, 0, initial_policy(mdp, settings), "given")
    return evaluate_exactly(mdp, start) if settings.start == "policy_value" else start


def _imposed(mdp: MDP, k: int, policy: Integers, origin: str) -> Iterate:
    """A policy that no q-value chose, with values of 0."""
    every_action = (1 << mdp.available.sum(axis=1)) - 1
    used = every_action if policy[0] == UNIFORM else 1 << policy.astype(np.int64)
    return Iterate(k, np.zeros((mdp.size + 1, 2)), policy, used.astype(np.uint32), origin)
