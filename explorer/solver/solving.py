"""The three functions that users call: `solve`, `compare` and `evaluate`."""

from typing import Any

from explorer.model import limits
from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.solver.algorithms import ALGORITHMS
from explorer.solver.optimum import find_optimum
from explorer.solver.progress import finish
from explorer.solver.recording import record, record_all
from explorer.solver.run import Run, Runs
from explorer.solver.settings import SETTING_NAMES, Settings
from explorer.text import InputError, quoted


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


def as_mdp(problem: World | MDP) -> MDP:
    if not isinstance(problem, World | MDP):
        raise InputError("error.not_solvable", value=quoted(problem))
    return problem.to_mdp() if isinstance(problem, World) else problem


def _settings(j: int, options: dict[str, Any]) -> Settings:
    limits.known_names(options, SETTING_NAMES)
    return Settings(j, **options)
