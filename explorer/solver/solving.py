"""Runs the loop to its stop, and records it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explorer.model import limits
from explorer.model.mdp import MDP, Floats
from explorer.model.world import World
from explorer.solver import evaluation
from explorer.solver.algorithms import ALGORITHMS, EVALUATIONS, METHODS, TASKS
from explorer.solver.bellman import follow
from explorer.solver.checkpoints import Checkpoints
from explorer.solver.endings import arrives
from explorer.solver.iteration import Iterate, evaluation_iterates, first_iterate, iterates, looking_ahead
from explorer.solver.kernels import COMPILED
from explorer.solver.optimum import Optimum, find_optimum
from explorer.solver.progress import Work, finish, in_turn, side_by_side
from explorer.solver.run import Run, Runs
from explorer.solver.search import Unbounded
from explorer.solver.settings import SETTING_NAMES, Settings
from explorer.solver.stopping import Convergence
from explorer.text import InputError, Phrase, quoted

# With fewer states, the compiled loops are too short for threads to gain from.
_WORTH_THREADS = 3_000


def solve(problem: World | MDP, algorithm: str = "vi", j: int = Settings.j, **options: Any) -> Run:
    """Runs "vi", "tpi" or "pi".

    Options: start, initial_policy, initial_values, seed, tolerance, norm, in_place.
    """
    settings = _settings(j, options)
    limits.choice("algorithm", algorithm, ALGORITHMS)
    return finish(record(finish(find_optimum(as_mdp(problem))), algorithm, settings))


def compare(problem: World | MDP, j: int = Settings.j, **options: Any) -> dict[str, Run]:
    """All three algorithms from the same start, with the options of :func:`solve`."""
    settings = _settings(j, options)
    return Runs(finish(record_all(finish(find_optimum(as_mdp(problem))), settings)))


def evaluate(problem: World | MDP, policy: Any = "uniform", **options: Any) -> Run:
    """Sweeps v ← r_π + γ P_π v under a policy, given in any form that ``initial_policy`` takes.

    Options: initial_values, seed, tolerance, norm, in_place.
    """
    limits.known_names(
        options, [name for name in SETTING_NAMES if name not in ("j", "start", "initial_policy")]
    )
    settings = Settings(initial_policy=policy, **options)
    return finish(record(finish(find_optimum(as_mdp(problem))), "evaluation", settings))


def record(
    optimum: Optimum, algorithm: str, settings: Settings, most: int = limits.MAX_ITERATIONS
) -> Work[Run]:
    """One algorithm's run, of at most so many iterations."""
    mdp, j = optimum.mdp, METHODS[algorithm].sweeps(settings)
    following: Callable[[Iterate], Iterator[Iterate]]
    if algorithm in EVALUATIONS:
        settings, looks_ahead = replace(settings, start="zero"), algorithm == "greedy"
        first = first_iterate(mdp, settings)
        goal, following = _value_of(mdp, first), partial(evaluation_iterates, mdp, settings, looks_ahead)
        first = looking_ahead(mdp, first) if looks_ahead else first
    else:
        first = first_iterate(mdp, settings, not optimum.unbounded)
        goal = optimum.unbounded or optimum.values
        following = partial(iterates, mdp, j, settings, optimum=optimum)
    checkpoints, convergence = Checkpoints(first, following), Convergence(optimum, goal, j, settings, first)
    replaced = [0] if first.origin in ("replaced", "mended") else []
    for current in () if optimum.unbounded and j == np.inf else following(first):
        checkpoints.append(current)
        if current.origin in ("replaced", "mended"):
            replaced.append(current.k)
        if convergence.is_over(current) or current.k >= most:
            break
        yield algorithm, current.k
    return Run(algorithm, settings, optimum, checkpoints, convergence, replaced)


def record_all(
    optimum: Optimum, settings: Settings, most: int = limits.MAX_ITERATIONS, task: str = "control"
) -> Work[dict[str, Run]]:
    _ = optimum.actions, optimum.can_dawdle  # once, not in each thread
    together = side_by_side if COMPILED and optimum.mdp.size >= _WORTH_THREADS else in_turn
    runs = yield from together([record(optimum, algorithm, settings, most) for algorithm in TASKS[task]])
    return {run.algorithm: run for run in runs}


def as_mdp(problem: World | MDP) -> MDP:
    if not isinstance(problem, World | MDP):
        raise InputError("error.not_solvable", value=quoted(problem))
    return problem.to_mdp() if isinstance(problem, World) else problem


def _value_of(mdp: MDP, given: Iterate) -> Floats | Unbounded:
    chain = follow(mdp, given.policy)
    values = evaluation.evaluate(chain, given.values)
    if values is not None:
        return values
    stuck = np.flatnonzero(~arrives(chain, np.ones(mdp.size, bool)))
    if not stuck.size:
        return Unbounded(Phrase("error.endless"), 0)
    return Unbounded(Phrase("error.policy_never_ends", place=mdp.place(stuck[0])), int(stuck[0]))


def _settings(j: int, options: dict[str, Any]) -> Settings:
    limits.known_names(options, SETTING_NAMES)
    return Settings(j, **options)
