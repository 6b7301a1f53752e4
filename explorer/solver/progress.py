"""Lets whoever started a long computation watch it, and stop it by raising from the watcher."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

Watcher = Callable[[str, int], None]
Result = TypeVar("Result")

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(task: str, done: int) -> None:
    if (watch := watcher.get()) is not None:
        watch(task, done)


def side_by_side(works: Sequence[Callable[[], Result]]) -> list[Result]:
    """Each in a thread of its own, under the caller's watcher. An error or Ctrl+C stops them all."""
    outer, abandoned = watcher.get(), Event()

    def watch(task: str, done: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        if outer is not None:
            outer(task, done)

    with ThreadPoolExecutor(len(works), initializer=watcher.set, initargs=(watch,)) as pool:
        try:
            return [future.result() for future in [pool.submit(work) for work in works]]
        finally:
            abandoned.set()
