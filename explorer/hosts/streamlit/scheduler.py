"""The one thread that touches workspaces. It gives requests short turns, the least served first."""

from collections.abc import Generator
from concurrent.futures import Future
from itertools import count
from queue import PriorityQueue
from threading import Thread
from time import perf_counter
from typing import Any

_TURN_SECONDS = 0.005


class Job:
    """A generator that is advanced on the scheduler's thread. It yields None where it can be paused."""

    def __init__(self, steps: Generator[Any, None, None], handicap: float = 0) -> None:
        self.steps, self.handicap = steps, handicap
        self.spent = 0.0
        self.dropped = False

    def next(self) -> Future[Any]:
        """The next thing that it yields, other than None; or None at its end."""
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        _queue(self, future)
        return future

    def drop(self) -> None:
        self.dropped = True
        self.next()


_waiting: PriorityQueue[tuple[float, int, Job, Future[Any]]] = PriorityQueue()
_arrivals = count()


def start() -> None:
    Thread(target=_serve, name="scheduler", daemon=True).start()


def _queue(job: Job, future: Future[Any]) -> None:
    _waiting.put((0 if job.dropped else job.handicap + job.spent, next(_arrivals), job, future))


def _serve() -> None:
    while True:
        _turn(*_waiting.get()[2:])


def _turn(job: Job, future: Future[Any]) -> None:
    began = perf_counter()
    try:
        if job.dropped:
            job.steps.close()
        while (result := next(job.steps)) is None and perf_counter() < began + _TURN_SECONDS:
            pass
    except StopIteration:
        future.set_result(None)
        return
    except Exception as error:  # raised again where the result is awaited
        future.set_exception(error)
        return
    job.spent += perf_counter() - began
    if result is None:
        _queue(job, future)
    else:
        future.set_result(result)
