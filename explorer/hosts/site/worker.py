"""What runs in the browser's web worker: one workspace, and the requests that are open on it."""

import gc
import json
from collections.abc import Generator
from pathlib import Path
from time import perf_counter

from explorer.files.library import Library
from explorer.views.packet import pack
from explorer.workspace.protocol import Reply, answer
from explorer.workspace.workspace import Workspace

# Without Numba, a larger world keeps a visitor waiting too long after each stroke.
MOST_CELLS = 40 * 40
# The build puts the lecturer's files here, as JSON: {name: text}.
LIBRARY = Path(__file__).with_name("library.json")

_TURN_SECONDS = 0.008


class Requests:
    """They take short turns, between which the worker reads its messages."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._open: dict[int, Generator[Reply | None, None, None]] = {}

    @property
    def are_open(self) -> bool:
        return bool(self._open)

    def open(self, number: int, request: str) -> None:
        self._open[number] = answer(self._workspace, json.loads(request))

    def drop(self, number: int) -> None:
        if replies := self._open.pop(number, None):
            replies.close()

    def turn(self) -> tuple[int, bytes] | None:
        """Advances the request that has waited longest. Returns its number and packet, if it replies."""
        if not self._open:
            return None
        number, deadline = next(iter(self._open)), perf_counter() + _TURN_SECONDS
        replies = self._open[number] = self._open.pop(number)
        while (reply := next(replies)) is None:
            if perf_counter() > deadline:
                return None
        if not reply.get("more"):
            self.drop(number)
        return number, pack(reply)


def new_workspace() -> Workspace:
    return Workspace(MOST_CELLS, Library.of(json.loads(LIBRARY.read_bytes())))


def start() -> Requests:
    # What is loaded by now stays, and need not be scanned in every collection.
    gc.freeze()
    return Requests(new_workspace())
