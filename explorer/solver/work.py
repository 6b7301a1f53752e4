"""Counts work in sweeps. Policy iteration does none, so it is charged those that it stands in for."""

import numpy as np

from explorer.model.limits import MAX_ITERATIONS
from explorer.model.mdp import MDP, Integers
from explorer.solver.bellman import follow, sweep
from explorer.solver.iteration import Iterate
from explorer.solver.measures import distance
from explorer.solver.progress import report
from explorer.solver.settings import Settings
from explorer.solver.tape import Tape

MOST_CHARGED = MAX_ITERATIONS  # for one evaluation


def sweeps_in(mdp: MDP, j: float, settings: Settings, previous: Iterate, current: Iterate) -> int:
    """j, or for j = ∞ the sweeps (at least one) that take v_{k−1} to within the tolerance of v_{π_k}."""
    if j < np.inf:
        return int(j)
    chain, values = follow(mdp, current.policy), previous.values
    for count in range(1, MOST_CHARGED):
        report("sweeps", current.k)
        values = sweep(chain, values, 1, settings.in_place)
        if distance(values, current.values, settings.norm == "euclidean") < settings.tolerance:
            return count
    return MOST_CHARGED


def sweeps_spent(mdp: MDP, j: float, settings: Settings, tape: Tape, iterations: int) -> Integers:
    if j < np.inf:
        return np.arange(iterations + 1) * int(j)
    each = [sweeps_in(mdp, j, settings, tape[k - 1], tape[k]) for k in range(1, iterations + 1)]
    return np.cumsum([0, *each])
