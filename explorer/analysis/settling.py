"""Tests the claim that states near a target settle first against what a run did."""

from typing import NamedTuple

import numpy as np

from explorer.model.mdp import Flags
from explorer.solver.run import Run


class Pairs(NamedTuple):
    """Of all pairs of states at different distances from a target: when the nearer one settled."""

    sooner: int
    together: int
    later: int

    @property
    def total(self) -> int:
        return self.sooner + self.together + self.later


def on_the_front(run: Run) -> Flags:
    """The states that the claim is about: those that reach a target and settled."""
    return np.asarray(np.isfinite(run.optimum.steps) & np.isfinite(run.settled_by_state))


def compare_pairs(run: Run) -> Pairs:
    counted = on_the_front(run)
    order = np.argsort(run.optimum.steps[counted])
    steps, settled = run.optimum.steps[counted][order], run.settled_by_state[counted][order]
    nearer = np.empty(0)  # when each state nearer than the current ring settled, sorted
    sooner = later = total = 0
    for ring in np.split(settled, np.flatnonzero(np.diff(steps)) + 1):
        ring = np.sort(ring)
        before = np.searchsorted(nearer, ring)
        sooner += int(before.sum())
        later += int((len(nearer) - np.searchsorted(nearer, ring, "right")).sum())
        total += len(nearer) * len(ring)
        nearer = np.insert(nearer, before, ring)
    return Pairs(sooner, total - sooner - later, later)
