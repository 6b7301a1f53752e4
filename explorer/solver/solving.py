"""Runs the loop to its stop, and records it."""

from functools import partial
from typing import Any

from explorer.model import limits
from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.solver.algorithms import ALGORITHMS
from explorer.solver.checkpoints import Checkpoints
from explorer.solver.iteration import first_iterate, iterates
from explorer.solver.optimum import Optimum, find_optimum
from explorer.solver.progress import Work, finish, in_turn, side_by_side
from explorer.solver.run import Run
from explorer.solver.settings import SETTING_NAMES, Settings
from explorer.solver.stopping import Convergence
from explorer.text import InputError, quoted

# With fewer states, the compiled loops are too short for threads to gain from.
_WORTH_THREADS = 3_000


def solve(problem: World | MDP, algorithm: str = "vi", j: int = Settings.j, **options: Any) -> Run:
    """Runs "vi", "tpi" or "pi". Options: start, initial_policy, seed, tolerance, norm, in_place."""
    settings = _settings(j, options)
    limits.choice("algorithm", algorithm, ALGORITHMS)
    return finish(record(finish(find_optimum(as_mdp(problem))), algorithm, settings))


def compare(problem: World | MDP, j: int = Settings.j, **options: Any) -> dict[str, Run]:
    """All three algorithms from the same start, with the options of :func:`solve`."""
    settings = _settings(j, options)
    return finish(record_all(finish(find_optimum(as_mdp(problem))), settings))


def record(
    optimum: Optimum, algorithm: str, settings: Settings, most: int = limits.MAX_ITERATIONS
) -> Work[Run]:
    """One algorithm's run, of at most so many iterations."""
    j = ALGORITHMS[algorithm].sweeps(settings)
    following = partial(iterates, optimum.mdp, j, settings)
    first = first_iterate(optimum.mdp, settings)
    checkpoints, convergence = Checkpoints(first, following), Convergence(optimum, j, settings, first)
    replaced = [0] if first.origin == "replaced" else []
    for current in following(first):
        checkpoints.append(current)
        if current.origin == "replaced":
            replaced.append(current.k)
        if convergence.is_over(current) or current.k >= most:
            break
        yield algorithm, current.k
    return Run(algorithm, settings, optimum, checkpoints, convergence, replaced)


def record_all(
    optimum: Optimum, settings: Settings, most: int = limits.MAX_ITERATIONS
) -> Work[dict[str, Run]]:
    _ = optimum.actions  # once, not in each thread
    together = side_by_side if optimum.mdp.size >= _WORTH_THREADS else in_turn
    runs = yield from together([record(optimum, algorithm, settings, most) for algorithm in ALGORITHMS])
    return {run.algorithm: run for run in runs}


def as_mdp(problem: World | MDP) -> MDP:
    if not isinstance(problem, World | MDP):
        raise InputError("error.not_solvable", value=quoted(problem))
    return problem.to_mdp() if isinstance(problem, World) else problem


def _settings(j: int, options: dict[str, Any]) -> Settings:
    limits.known_names(options, SETTING_NAMES)
    return Settings(j, **options)
