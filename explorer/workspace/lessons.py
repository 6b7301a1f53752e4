"""Guided lessons. `lessons.toml` sets each step up, and the numbers in its text come from its run."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from explorer.analysis.inside import Inside
from explorer.files.experiment import Experiment
from explorer.solver.progress import finish
from explorer.solver.run import Run
from explorer.solver.settings import Settings
from explorer.solver.solving import record
from explorer.text import Phrase, figure
from explorer.views.view import Position, View
from explorer.workspace.edits import configure
from explorer.workspace.solving import solved


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    index: int
    asks: bool  # the class predicts, and the next step reveals
    experiment: Experiment
    view: View
    at: Position
    facts: Mapping[str, str]

    def text(self) -> Phrase:
        numbers = {name: figure(self.fact(query), 3) for name, query in self.facts.items()}
        return Phrase(f"lesson.{self.name}_{self.index + 1}", **numbers)

    def fact(self, query: str) -> float:
        """A query is a quantity, an algorithm, and the quantity's whole-number arguments."""
        quantity, algorithm, *arguments = query.split()
        return float(_QUANTITIES[quantity](solved(self.experiment).runs[algorithm], *map(int, arguments)))


def _flat(values: Any, state: int) -> Any:
    """States are counted from 1, as on the page. The lessons' worlds have no walls."""
    return np.ravel(values)[state - 1]


def _with_j(run: Run, j: int) -> Run:
    return finish(record(run.optimum, "tpi", replace(run.settings, j=j)))


_QUANTITIES: dict[str, Callable[..., Any]] = {
    "value": lambda run, k, s: _flat(run.values(k), s),
    "true": lambda run, k, s: _flat(run.policy_values(k), s),
    "optimal": lambda run, s: _flat(run.optimal_values, s),
    "q": lambda run, k, s, a: run.q(k).reshape(run.mdp.size, -1)[s - 1, a - 1],
    "swept": lambda run, k, n, s: finish(Inside.of(run, k)).after(n)[s - 1, 0],
    "settled": lambda run, s: _flat(run.settled_at, s),
    "steps": lambda run, s: _flat(run.steps_to_target, s),
    "error": lambda run, k: run.errors[k],
    "ratio": lambda run, k: run.errors[k] / run.errors[k - 1],
    "optimal_at": lambda run: run.policy_optimal_at,
    "iterations": lambda run: run.iterations,
    "sweeps": lambda run: run.sweeps[-1],
    "iterations_with": lambda run, j: _with_j(run, j).iterations,
    "sweeps_with": lambda run, j: _with_j(run, j).sweeps[-1],
    "gamma": lambda run: run.mdp.gamma,
}


def _steps(name: str, records: list[dict[str, Any]]) -> Iterator[Step]:
    """Each record says only what differs from the step before."""
    experiment, view, at = Experiment.from_preset(records[0]["preset"]), View(), Position(0)
    policy = records[0].get("policy", experiment.settings.initial_policy)
    experiment = replace(experiment, settings=Settings(initial_policy=policy))
    for index, each in enumerate(records):
        experiment = configure(experiment, **each.get("set", {}))
        view = replace(view, **each.get("view", {}))
        at = Position(*each.get("at", at))
        yield Step(name, index, each.get("asks", False), experiment, view, at, each.get("facts", {}))


_RECORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LESSONS = {name: tuple(_steps(name, records)) for name, records in _RECORDS.items()}
_COURSE = [step for steps in LESSONS.values() for step in steps]


def neighbour(step: Step, by: int) -> Step | None:
    """The step after or before, on into the next lesson. None past the last step of all."""
    at = max(_COURSE.index(step) + (1 if by > 0 else -1), 0)
    return _COURSE[at] if at < len(_COURSE) else None
