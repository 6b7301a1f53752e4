"""Long work is a generator: it yields how far it has got, and returns its result.

Whoever advances it can report progress, turn to something else, or drop it.
"""

from collections.abc import Generator, Sequence
from time import perf_counter
from typing import Any, Generic, TypeVar, cast

Result = TypeVar("Result")

Progress = tuple[str, int]  # a task's name, and the k that it has reached
Work = Generator[Progress, None, Result]

_TURN_SECONDS = 0.01


def finish(work: Generator[Any, None, Result]) -> Result:
    """Advances the work to its end."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def in_turn(works: Sequence[Work[Result]]) -> Work[list[Result]]:
    results = []
    for work in works:
        results.append((yield from work))
    return results


def side_by_side(works: Sequence[Work[Result]]) -> Work[list[Result]]:
    """Each step gives every work a short turn in a thread of its own. Between steps, none is running."""
    from concurrent.futures import ThreadPoolExecutor  # a browser's Python has none

    results: dict[int, Result] = {}

    def turn(n: int) -> Progress | None:
        deadline = perf_counter() + _TURN_SECONDS
        try:
            while True:
                progress = next(works[n])
                if perf_counter() > deadline:
                    return progress
        except StopIteration as stop:
            results[n] = stop.value
            return None

    with ThreadPoolExecutor(len(works)) as pool:
        while unfinished := [n for n in range(len(works)) if n not in results]:
            if reports := list(filter(None, pool.map(turn, unfinished))):
                yield reports[0]
    return [results[n] for n in range(len(works))]


class Shared(Generic[Result]):
    """Work that is done once, by whoever wants its result. One of them can leave, and another carry on."""

    def __init__(self, work: Work[Result]) -> None:
        self._work: Work[Result] | None = work
        self._error: Exception | None = None
        self.value: Result | None = None  # once it is finished

    def result(self) -> Work[Result]:
        while self._work is not None:
            try:
                progress = next(self._work)
            except StopIteration as stop:
                self._work, self.value = None, stop.value
            except Exception as error:
                self._work, self._error = None, error
            else:
                yield progress
        if self._error is not None:
            raise self._error
        return cast(Result, self.value)
