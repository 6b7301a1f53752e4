"""What happened in a run, for any k."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from explorer.model.mdp import MDP, Flags, Floats, Integers
from explorer.solver.algorithms import ALGORITHMS
from explorer.solver.bellman import action_values, follow
from explorer.solver.checkpoints import Checkpoints
from explorer.solver.evaluation import evaluate
from explorer.solver.iteration import Iterate
from explorer.solver.optimum import Optimum
from explorer.solver.progress import finish
from explorer.solver.settings import Settings
from explorer.solver.stopping import Convergence
from explorer.text import InputError, quoted


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """One algorithm's iterates on one problem, k = 0 … ``iterations``. Negative k counts from the end.

    A world's arrays are rows × columns (× actions), with NaN on walls. An MDP's run over its states.
    """

    algorithm: str
    settings: Settings
    optimum: Optimum
    checkpoints: Checkpoints
    convergence: Convergence
    replaced: list[int]  # each k whose endless policy gave way to the uniform one

    def __repr__(self) -> str:
        outcome = "converged" if self.converged else "stopped at the limit"
        return f"<Run of {self.algorithm}: {outcome} after {self.iterations} iterations>"

    @property
    def mdp(self) -> MDP:
        return self.optimum.mdp

    @property
    def j(self) -> float:
        return ALGORITHMS[self.algorithm].sweeps(self.settings)

    @property
    def iterations(self) -> int:
        return len(self.convergence.errors) - 1

    @property
    def converged(self) -> bool:
        return self.convergence.converged

    @cached_property
    def errors(self) -> Floats:
        return np.array(self.convergence.errors)

    @property
    def book_stop(self) -> int | None:
        """The first k with ‖v_k − v_{k−1}‖ < tolerance."""
        return self.convergence.book_stop

    @property
    def policy_optimal_at(self) -> int | None:
        return None if self.convergence.unsettled else int(self.convergence.last_wrong.max()) + 1

    @property
    def within_tolerance_at(self) -> int | None:
        too_large = self.errors >= self.settings.tolerance
        return None if too_large[-1] else int(np.flatnonzero(too_large).max(initial=-1)) + 1

    @cached_property
    def settled_by_state(self) -> Floats:
        last_wrong = self.convergence.last_wrong
        return np.where(self.optimum.unresolved | (last_wrong == self.iterations), np.nan, last_wrong + 1)

    def iterate(self, k: int) -> Iterate:
        """The solver's own record of iteration k, over states."""
        if not isinstance(k, Integral) or not -self.iterations - 1 <= k <= self.iterations:
            raise InputError("error.no_iteration", k=quoted(k), last=self.iterations)
        return finish(self.checkpoints.replay(int(k) % (self.iterations + 1)))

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

    @cached_property
    def sweeps(self) -> Integers:
        """sweeps[k]: the evaluation sweeps spent up to iteration k."""
        from explorer.analysis.work import sweeps_spent

        return finish(sweeps_spent(self))

    @property
    def nbytes(self) -> int:
        return self.checkpoints.nbytes + 5 * self.errors.nbytes
