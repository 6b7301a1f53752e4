"""Keeps a run's iterates in bounded memory: checkpoints, and exact replay between them."""

from collections.abc import Callable, Iterator

from explorer.solver.iteration import Iterate
from explorer.solver.progress import report

BUDGET_BYTES = 16_000_000
_OVERHEAD_BYTES = 500  # the Python objects around an iterate's arrays


class Tape:
    def __init__(self, first: Iterate, following: Callable[[Iterate], Iterator[Iterate]]) -> None:
        self._following = following
        self._checkpoints = [first]
        self._stride = 1
        self._bytes_each = first.values.nbytes + first.policy.nbytes + first.best.nbytes + _OVERHEAD_BYTES
        # Playback reads k − 1 and k, then moves on, so the latest few spare it any replay.
        self._recent: tuple[Iterate, ...] = ()
        self._ending = (first, first)

    @property
    def nbytes(self) -> int:
        return len(self._checkpoints) * self._bytes_each

    def append(self, iterate: Iterate) -> None:
        self._ending = (self._ending[1], iterate)
        if iterate.k % self._stride == 0:
            self._checkpoints.append(iterate)
            if self.nbytes > BUDGET_BYTES:
                self._checkpoints = self._checkpoints[::2]
                self._stride *= 2

    def __getitem__(self, k: int) -> Iterate:
        known = (self._checkpoints[k // self._stride], *self._recent, *self._ending)
        current = max((iterate for iterate in known if iterate.k <= k), key=lambda iterate: iterate.k)
        following = self._following(current)
        while current.k < k:
            report("replay", current.k)
            current = next(following)
            self._recent = (*self._recent[-2:], current)
        return current
