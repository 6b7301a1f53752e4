"""Lets whoever started a long computation watch it, and stop it by raising from the watcher."""

from collections.abc import Callable
from contextvars import ContextVar

Watcher = Callable[[str, int], None]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(task: str, done: int) -> None:
    if (watch := watcher.get()) is not None:
        watch(task, done)
