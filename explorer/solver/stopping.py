"""When a run is over, judged one iterate at a time."""

import numpy as np

from explorer.solver.iteration import Iterate
from explorer.solver.measures import distance, note_unsettled
from explorer.solver.optimum import Optimum
from explorer.solver.settings import Settings


class Convergence:
    """Follows a run towards v*: its errors, and the last k at which each state had a wrong arrow."""

    def __init__(self, optimum: Optimum, j: float, settings: Settings, first: Iterate) -> None:
        self._optimum, self._j, self._tolerance = optimum, j, settings.tolerance
        self._euclidean = settings.norm == "euclidean"
        self._previous = first
        self.errors = [distance(first.values, optimum.values, self._euclidean)]
        self.last_wrong = np.zeros(optimum.mdp.size, np.int32)
        self.unsettled = optimum.mdp.size
        self.book_stop: int | None = None  # the first k with ‖v_k − v_{k−1}‖ < tolerance
        self.converged = False

    def is_over(self, current: Iterate) -> bool:
        previous, self._previous = self._previous, current
        error = distance(current.values, self._optimum.values, self._euclidean)
        self.errors.append(error)
        self.unsettled = note_unsettled(current.best, self._optimum.actions, current.k, self.last_wrong)
        if (
            self.book_stop is None
            and distance(previous.values, current.values, self._euclidean) < self._tolerance
        ):
            self.book_stop = current.k
        self.converged = (error < self._tolerance and not self.unsettled) or (
            self.book_stop is not None and self._changed_nothing(previous, current)
        )
        return self.converged

    def _changed_nothing(self, previous: Iterate, current: Iterate) -> bool:
        """Nothing further can change: PI's own stop, or a tolerance finer than rounding allows."""
        # Comparing bytes is quicker than np.array_equal, and this runs in many iterations.
        if current.k == 1 or previous.policy.tobytes() != current.policy.tobytes():
            return False
        return self._j == np.inf or np.array_equal(previous.values, current.values)
