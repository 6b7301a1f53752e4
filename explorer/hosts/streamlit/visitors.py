"""The workspaces of those who have the page open, and the memory that they may hold."""

import ctypes
import gc
import sys
from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from streamlit import runtime

from explorer.hosts.streamlit.scheduler import Job
from explorer.workspace.protocol import Reply, answer
from explorer.workspace.solving import forget_recent
from explorer.workspace.workspace import Workspace

# A visitor who comes back later loses nothing: the browser holds the experiment and its history.
GONE_SECONDS = 10
_MOST_VISITORS = 2_000
_MOST_RESULT_BYTES = 350_000_000


@dataclass
class Visitor:
    workspace: Workspace = field(default_factory=Workspace)
    session: str = ""  # Streamlit's, which is active while the page is open
    seen: float = field(default_factory=monotonic)
    cost: float = 0  # of the latest request, in seconds. Those who ask for little are served first.
    pieces: dict[str, bytearray] = field(default_factory=dict)  # of a large request that is on its way


# By the random key that each page makes up for itself.
_visitors: dict[str, Visitor] = {}


def visitor(key: str) -> Visitor:
    found = _visitors.get(key) or _visitors.setdefault(key, Visitor())
    found.seen = monotonic()
    return found


def ask(key: str, request: Mapping[str, Any]) -> Job:
    """The job that yields the replies."""
    asker = visitor(key)

    def replies() -> Generator[Reply | None, None, None]:
        held = asker.workspace.solving
        was_solved = bool(held and held.nbytes)
        for reply in answer(asker.workspace, request):
            if reply:
                asker.seen, asker.cost = monotonic(), job.spent
                solving = asker.workspace.solving
                if (
                    solving
                    and not (solving is held and was_solved)
                    and solving.nbytes > _MOST_RESULT_BYTES / 1000
                ):
                    _keep_within_budget()
            yield reply

    job = Job(replies(), min(asker.cost, 0.05))
    return job


def tidy() -> Generator[None, None, None]:
    """Lets go of those who have left, and hands their memory back to the system."""
    now, is_active = monotonic(), runtime.get_instance().is_active_session
    latest_first = sorted(_visitors.copy().items(), key=lambda item: -item[1].seen)
    gone = [
        key
        for n, (key, each) in enumerate(latest_first)
        if n >= _MOST_VISITORS or (each.seen < now - GONE_SECONDS and not is_active(each.session))
    ]
    del latest_first
    for key in gone:
        del _visitors[key]
    if gone:
        if not _visitors:
            forget_recent()
        yield
        # Streamlit's ended sessions are cycles, and glibc keeps freed memory unless it is asked.
        gc.collect()
        if sys.platform == "linux":
            with suppress(AttributeError):
                ctypes.CDLL(None).malloc_trim(0)


def _keep_within_budget() -> None:
    """Those who have been idle longest give up their results, which are solved again when next wanted."""
    counted, total = set(), 0
    for each in sorted(_visitors.copy().values(), key=lambda each: -each.seen):
        if (solving := each.workspace.solving) and solving not in counted:
            if total + solving.nbytes > _MOST_RESULT_BYTES:
                each.workspace.solving = None
            else:
                counted.add(solving)
                total += solving.nbytes
