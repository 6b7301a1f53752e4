"""Runs the loop to its stop, and answers questions about what happened."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from explorer.model import limits
from explorer.model.mdp import MDP, Flags, Floats, Integers
from explorer.model.world import World
from explorer.solver.bellman import action_values, follow
from explorer.solver.evaluation import evaluate
from explorer.solver.iteration import Iterate, first_iterate, iterates
from explorer.solver.measures import distance, note_unsettled
from explorer.solver.optimum import Optimum, find_optimum
from explorer.solver.progress import report, side_by_side
from explorer.solver.settings import ALGORITHMS, SETTING_NAMES, Settings
from explorer.solver.tape import Tape
from explorer.solver.work import sweeps_spent
from explorer.text import InputError, quoted

# With fewer states, the compiled loops are too short for threads to gain from.
_WORTH_THREADS = 3_000


class Run:
    """One algorithm's iterates on one problem, k = 0 … ``iterations``. Negative k counts from the end.

    A world's arrays are rows × columns (× actions), with NaN on walls. An MDP's run over its states.
    """

    def __init__(self, optimum: Optimum, j: float, settings: Settings) -> None:
        self.optimum, self.mdp, self.j, self.settings = optimum, optimum.mdp, j, settings
        self.algorithm = "pi" if j == np.inf else "vi" if j == 1 else "tpi"
        self.converged = False
        self.book_stop: int | None = None  # the first k with ‖v_k − v_{k−1}‖ < tolerance
        self.replaced: list[int] = []  # each k whose endless policy gave way to the uniform one
        self._sweeps: Integers | None = None

        following = partial(iterates, self.mdp, j, settings)
        previous = first_iterate(self.mdp, settings)
        self._tape = Tape(previous, following)
        if previous.origin == "replaced":
            self.replaced.append(0)
        euclidean, tolerance = settings.norm == "euclidean", settings.tolerance
        errors = [distance(previous.values, optimum.values, euclidean)]
        last_wrong = np.zeros(self.mdp.size, np.int32)
        for current in following(previous):
            report(self.algorithm, current.k)
            self._tape.append(current)
            if current.origin == "replaced":
                self.replaced.append(current.k)
            errors.append(distance(current.values, optimum.values, euclidean))
            unsettled = note_unsettled(current.best, optimum.actions, current.k, last_wrong)
            if self.book_stop is None and distance(previous.values, current.values, euclidean) < tolerance:
                self.book_stop = current.k
            self.converged = (errors[-1] < tolerance and not unsettled) or (
                self.book_stop is not None and _changed_nothing(j, previous, current)
            )
            if self.converged or current.k == limits.MAX_ITERATIONS:
                break
            previous = current

        self.iterations = current.k
        self.errors: Floats = np.array(errors)
        never = optimum.unresolved | (last_wrong == current.k)
        self.settled_by_state: Floats = np.where(never, np.nan, last_wrong + 1)
        # The two milestones: the k from which the policy is optimal, and from which the error is small.
        self.policy_optimal_at = None if unsettled else int(last_wrong.max()) + 1
        too_large = np.flatnonzero(self.errors >= tolerance)
        self.within_tolerance_at = int(too_large.max(initial=-1)) + 1 if errors[-1] < tolerance else None

    def __repr__(self) -> str:
        outcome = "converged" if self.converged else "stopped at the limit"
        return f"<Run of {self.algorithm}: {outcome} after {self.iterations} iterations>"

    def iterate(self, k: int) -> Iterate:
        """The solver's own record of iteration k, over states."""
        if not isinstance(k, Integral) or not -self.iterations - 1 <= k <= self.iterations:
            raise InputError("error.no_iteration", k=quoted(k), last=self.iterations)
        return self._tape[int(k) % (self.iterations + 1)]

    def values(self, k: int = -1) -> Floats:
        """v_k."""
        return self.mdp.spread(self.iterate(k).values[:-1, 0])

    def policy(self, k: int = -1) -> Integers:
        """π_k as action numbers. −1 on walls, and everywhere under the uniform policy."""
        return self.mdp.spread(self.iterate(k).policy.astype(int), -1)

    def best_actions(self, k: int = -1) -> Flags:
        """Every action that tied for π_k."""
        bits = self.iterate(k).best[:, None] >> np.arange(self.mdp.available.shape[1]) & 1
        return self.mdp.spread(bits.astype(bool), False)

    def q(self, k: int = -1) -> Floats:
        """r + γ P v_k, which chooses π_{k+1}. NaN for an action that a state lacks."""
        q, _ = action_values(self.mdp, self.iterate(k).values)
        return self.mdp.spread(np.where(self.mdp.available, q, np.nan))

    def policy_values(self, k: int = -1) -> Floats | None:
        """The true value of π_k, or None if at γ = 1 it never ends."""
        iterate = self.iterate(k)
        values = evaluate(follow(self.mdp, iterate.policy), iterate.values)
        return None if values is None else self.mdp.spread(values[:-1, 0])

    @property
    def optimal_values(self) -> Floats:
        return self.mdp.spread(self.optimum.values[:-1, 0])

    @property
    def settled_at(self) -> Floats:
        """The k from which all of a cell's greedy actions are optimal. NaN if unresolved or never."""
        return self.mdp.spread(self.settled_by_state)

    @property
    def unresolved(self) -> Flags:
        return self.mdp.spread(self.optimum.unresolved, False)

    @property
    def steps_to_target(self) -> Floats:
        return self.mdp.spread(self.optimum.steps)

    @property
    def sweeps(self) -> Integers:
        """sweeps[k]: the evaluation sweeps spent up to iteration k."""
        if self._sweeps is None:
            self._sweeps = sweeps_spent(self.mdp, self.j, self.settings, self._tape, self.iterations)
        return self._sweeps

    @property
    def nbytes(self) -> int:
        return self._tape.nbytes + self.errors.nbytes


def _changed_nothing(j: float, previous: Iterate, current: Iterate) -> bool:
    """Nothing further can change: PI's own stop, or a tolerance finer than rounding allows."""
    # Comparing bytes is quicker than np.array_equal, and this runs in many iterations.
    if current.k == 1 or previous.policy.tobytes() != current.policy.tobytes():
        return False
    return j == np.inf or np.array_equal(previous.values, current.values)


def as_mdp(problem: World | MDP) -> MDP:
    if not isinstance(problem, World | MDP):
        raise InputError("error.not_solvable", value=quoted(problem))
    return problem.to_mdp() if isinstance(problem, World) else problem


def solve(problem: World | MDP, algorithm: str = "vi", j: int = Settings.j, **options: Any) -> Run:
    """Runs "vi", "tpi" or "pi". Options: start, initial_policy, seed, tolerance, norm, in_place."""
    settings = _settings(j, options)
    sweeps = settings.sweeps(algorithm)
    return Run(find_optimum(as_mdp(problem)), sweeps, settings)


def compare(problem: World | MDP, j: int = Settings.j, **options: Any) -> dict[str, Run]:
    """All three algorithms from the same start, with the options of :func:`solve`."""
    settings = _settings(j, options)
    optimum = find_optimum(as_mdp(problem))
    runs = run_each(optimum, [settings.sweeps(algorithm) for algorithm in ALGORITHMS], settings)
    return dict(zip(ALGORITHMS, runs, strict=True))


def run_each(optimum: Optimum, js: Sequence[float], settings: Settings) -> list[Run]:
    works = [partial(Run, optimum, j, settings) for j in js]
    if optimum.mdp.size < _WORTH_THREADS:
        return [work() for work in works]
    _ = optimum.actions  # once, not in each thread
    return side_by_side(works)


def _settings(j: int, options: dict[str, Any]) -> Settings:
    limits.known_names(options, SETTING_NAMES)
    return Settings(j, **options)
