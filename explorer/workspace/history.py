"""An experiment with its undo and redo."""

from collections import deque
from typing import NamedTuple

from explorer.files.experiment import Experiment
from explorer.workspace.edits import carry_over

DEPTH = 200


class _Change(NamedTuple):
    before: Experiment
    after: Experiment
    stroke: object  # the pieces of one drag share this, and are undone together


class History:
    def __init__(self, experiment: Experiment) -> None:
        self.current = experiment
        self.undoable: deque[_Change] = deque(maxlen=DEPTH)
        self.redoable: deque[_Change] = deque(maxlen=DEPTH)

    def record(self, after: Experiment, stroke: object = None) -> None:
        before = self.current
        if after == before:
            return
        if stroke is not None and self.undoable and self.undoable[-1].stroke == stroke:
            earlier = self.undoable.pop()
            before = carry_over(earlier.before, earlier.after, before)
        self.undoable.append(_Change(before, after, stroke))
        self.redoable.clear()
        self.current = after

    def undo(self) -> None:
        self._revert(self.undoable, self.redoable)

    def redo(self) -> None:
        self._revert(self.redoable, self.undoable)

    def _revert(self, source: deque[_Change], opposite: deque[_Change]) -> None:
        if source:
            change = source.pop()
            restored = carry_over(change.before, change.after, self.current)
            opposite.append(_Change(self.current, restored, None))
            self.current = restored
