"""v*, exact to rounding and found by the quickest route, and which actions it makes optimal."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.model.limits import MAX_ITERATIONS
from explorer.model.mdp import MDP, Flags, Floats, Integers
from explorer.solver.bellman import TIE, UNDERFLOW, action_values
from explorer.solver.head_start import head_start
from explorer.solver.iteration import Iterate, iterates
from explorer.solver.progress import Work
from explorer.solver.routes import likeliest_routes
from explorer.solver.settings import Settings

# Looser than a tie, or near-equal actions on an open slippery grid would never settle.
OPTIMAL = 1e-9
# A target worth less than this fraction of a state's terms may be what a tie there is hiding.
_FAINT = 1e-6
_NEAR_UNDERFLOW = 1e10 * UNDERFLOW


@dataclass(frozen=True)
class Optimum:
    mdp: MDP
    values: Floats

    @cached_property
    def is_optimal(self) -> Flags:
        """S × A."""
        q, size = action_values(self.mdp, self.values)
        top = np.arange(self.mdp.size), q.argmax(axis=1)
        slack = OPTIMAL * np.maximum(size, size[top][:, None]) + _NEAR_UNDERFLOW
        return np.asarray(q[top][:, None] - q <= slack)

    @cached_property
    def actions(self) -> Integers:
        """The optimal actions as bit masks. Anything passes in an unresolved state."""
        masks = self.is_optimal @ (1 << np.arange(self.is_optimal.shape[1]))
        return np.where(self.unresolved, -1, masks).astype(np.uint32)

    @cached_property
    def steps(self) -> Floats:
        """Each state's steps to a target along the optimal route; ∞ if it never gets there."""
        return likeliest_routes(self.mdp, self.is_optimal).steps

    @cached_property
    def unresolved(self) -> Flags:
        """States that can reach a target, but so far off that rounding hides which way it lies.

        Their sign is an action that passes for optimal without getting any nearer. Such a tie is
        real (rewards that cancel, γ = 0) when the target's pull is strong enough to have broken it.
        """
        mdp = self.mdp
        hidden = np.zeros(mdp.size, bool)
        if mdp.gamma == 0 or mdp.lure == 0:
            return hidden
        likeliest = mdp.chance[:, 0].max(axis=1).min()
        fading = mdp.gamma * likeliest / (1 - mdp.gamma * (1 - likeliest))
        visible = _FAINT * self.values[:-1, 1] + 1e10 * _NEAR_UNDERFLOW
        if mdp.lure * fading**mdp.size > visible.max():
            return hidden
        steps = self.steps
        faint = np.isfinite(steps) & (steps > 0) & (mdp.lure * fading ** np.maximum(steps - 1, 0) <= visible)
        far = np.flatnonzero(faint & (self.is_optimal.sum(axis=1) > 1))
        after = np.append(np.minimum(steps, mdp.size), mdp.size)[mdp.successor[far]]
        wanders = (mdp.chance[far] * after).sum(axis=2) > steps[far, None] - 1e-9
        hidden[far] = (wanders & self.is_optimal[far]).any(axis=1)
        return hidden


def find_optimum(mdp: MDP) -> Work[Optimum]:
    """Policy iteration from a policy that is already optimal, or nearly."""
    mdp.require_well_posed()
    policy = np.full(mdp.size, mdp.default_action, np.int8)
    previous = Iterate(0, head_start(mdp), policy, np.empty(0, np.uint32))
    for current in iterates(mdp, np.inf, Settings(), previous):
        yield "optimum", current.k
        # Testing the values, not the policy, cannot cycle on rounding noise.
        gain = current.values[:, 0] - previous.values[:, 0]
        if current.k > 1 and (gain <= TIE * current.values[:, 1] + UNDERFLOW).all():
            break
        if current.k == MAX_ITERATIONS:
            raise ArithmeticError("policy iteration did not find v*")
        previous = current
    return Optimum(mdp, current.values)
