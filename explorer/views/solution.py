"""A solved experiment with what the views derive from it, shared by all who look at the same one."""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached, cachedmethod

from explorer.analysis.inside import denoised
from explorer.files.experiment import Experiment
from explorer.model.mdp import Floats
from explorer.solver.progress import report
from explorer.solver.run import Run
from explorer.views.charts.study import Trial

CACHE_BYTES = 64_000_000
# Of what is derived on demand: room for eight of the longest error curves, or three cells' values.
_DERIVED_BYTES = 3_000_000


class Solution:
    def __init__(self, experiment: Experiment) -> None:
        self.settings = experiment.settings
        self.runs = experiment.compare()
        self.optimum = self.runs["vi"].optimum
        self.mdp = self.optimum.mdp
        self.last = max(run.iterations for run in self.runs.values())
        self._trials: LRUCache[object, Trial] = LRUCache(_DERIVED_BYTES, lambda t: 2 * t.errors.nbytes + 500)
        self._histories: LRUCache[object, Floats] = LRUCache(_DERIVED_BYTES // 2, lambda h: h.nbytes + 500)
        self._lock = Lock()

    @property
    def nbytes(self) -> int:
        return sum(run.nbytes for run in self.runs.values()) + 5 * self.mdp.chance.nbytes + 20_000

    def state_at(self, cell: int) -> int:
        """The state in that cell or, if it is a wall or gone, the next one."""
        return min(int(np.searchsorted(self.mdp.cells, cell)), self.mdp.size - 1)

    @cachedmethod(lambda self: self._trials, lock=lambda self: self._lock)
    def trial(self, j: float) -> Trial:
        known = {run.j: run for run in self.runs.values()}
        return Trial.of(known.get(j) or Run(self.optimum, j, self.settings))

    @cachedmethod(lambda self: self._histories, lock=lambda self: self._lock)
    def history(self, algorithm: str, state: int) -> Floats:
        """One state's value at every k."""
        run = self.runs[algorithm]
        values = np.empty((run.iterations + 1, 2))
        for k in range(len(values)):
            report(algorithm, k)
            values[k] = run.iterate(k).values[state]
        return denoised(values)


@cached(LRUCache(CACHE_BYTES, lambda solution: solution.nbytes), lock=Lock())
def solved(experiment: Experiment) -> Solution:
    return Solution(experiment)
