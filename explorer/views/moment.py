"""One run at one position of the timeline."""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.analysis.inside import Inside
from explorer.model.mdp import Floats
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View


class Moment(NamedTuple):
    inside: Inside  # of iteration k, or of the run's last if it has stopped
    step: int  # sweeps done, or DONE
    stopped: bool  # the timeline has gone past this run's end

    @property
    def values(self) -> Floats:
        return self.inside.current.values if self.step == DONE else self.inside.after(self.step)


class Tick(NamedTuple):
    """The shown runs at one position. Iteration k has the steps in ``steps``, and then is DONE."""

    at: Position
    steps: range
    moments: dict[str, Moment]


def ticks(solution: Solution, view: View, start: Position, stride: int = 1) -> Iterator[Tick]:
    """From the start to the end of the timeline. Only "Inside an iteration" stops within iterations."""
    fine = view.panel == "iteration"
    k, step = solution.last if start.k == DONE else min(start.k, solution.last), start.step
    while True:
        runs = {algorithm: solution.runs[algorithm] for algorithm in view.algorithms}
        insides = {algorithm: Inside(run, min(k, run.iterations)) for algorithm, run in runs.items()}
        steps = range(0)
        if fine:
            # In place, the policy update happens within the first sweep and is no step of its own.
            first = int(solution.settings.in_place)
            steps = range(
                first, max([first, *(inside.steps for inside in insides.values() if inside.k == k)])
            )
        for each in [*(() if step == DONE else range(max(step, steps.start), steps.stop)), DONE]:
            moments = {
                algorithm: Moment(
                    inside, each if inside.k == k and 0 <= each < inside.steps else DONE, inside.k < k
                )
                for algorithm, inside in insides.items()
            }
            yield Tick(Position(k, each), steps, moments)
        if k == solution.last:
            return
        k, step = min(k + (1 if fine else stride), solution.last), 0
