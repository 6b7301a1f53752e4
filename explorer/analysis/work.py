"""Counts work in sweeps. Policy iteration does none, so it is charged those that it stands in for."""

import numpy as np

from explorer.model.limits import MAX_ITERATIONS
from explorer.model.mdp import Integers
from explorer.solver.bellman import follow, sweep
from explorer.solver.iteration import Iterate
from explorer.solver.measures import distance
from explorer.solver.progress import Work
from explorer.solver.run import Run

MOST_CHARGED = MAX_ITERATIONS  # for one evaluation


def sweeps_in(run: Run, previous: Iterate, current: Iterate) -> Work[int]:
    """j, or for j = ∞ the sweeps (at least one) that take v_{k−1} to within the tolerance of v_{π_k}."""
    if run.j < np.inf:
        return int(run.j)
    chain, values, settings = follow(run.mdp, current.policy), previous.values, run.settings
    for count in range(1, MOST_CHARGED):
        values = sweep(chain, values, 1, settings.in_place)
        if distance(values, current.values, settings.norm == "euclidean") < settings.tolerance:
            return count
        yield "sweeps", current.k
    return MOST_CHARGED


def sweeps_spent(run: Run) -> Work[Integers]:
    if run.j < np.inf:
        return np.arange(run.iterations + 1) * int(run.j)
    counts, previous = [0], run.iterate(0)
    for k in range(1, run.iterations + 1):
        current = yield from run.checkpoints.replay(k)
        counts.append((yield from sweeps_in(run, previous, current)))
        previous = current
    return np.cumsum(counts)
