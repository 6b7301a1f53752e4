"""Exact policy evaluation: solves (I − γ P_π) v = r_π to rounding, by the quickest way that is safe."""

import numpy as np

from explorer.model.mdp import MDP, STATE, Floats, Integers
from explorer.solver.bellman import Chain, follow
from explorer.solver.elimination import eliminate, factorise
from explorer.solver.endings import at_rest, can_end
from explorer.solver.kernels import COMPILED
from explorer.solver.kernels.dense import FEW_STATES, eliminate_few
from explorer.solver.kernels.graphs import components
from explorer.solver.kernels.head_start import readers_in
from explorer.solver.kernels.substitution import along_trails, by_block, repair, substitute

# Beside a total of this many rewards one more is lost in rounding, and the policy is as good as endless.
_MOST_REWARDS = 1e11


def evaluate(chain: Chain, guess: Floats) -> Floats | None:
    """v_π, or None for a policy that gains or loses for ever at γ = 1. A near guess only saves time."""
    if chain.gamma < 1:
        return _solve(chain, guess)
    resting = at_rest(chain)[:, None]
    successor = np.where(resting | (chain.chance == 0), STATE(len(resting)), chain.successor)
    chain = chain._replace(successor=successor, gain=np.where(resting, 0.0, chain.gain))
    if not can_end(successor, chain.chance > 0).all():
        return None
    values = _solve(chain, guess)
    return values if (values[:, 1] <= _MOST_REWARDS * chain.gain[:, 1].max()).all() else None


def reevaluate(mdp: MDP, policy: Integers, guess: Floats) -> Floats | None:
    """The same from the values of a like policy, which in a maze are wrong in only a few states."""
    chain = follow(mdp, policy)
    if COMPILED and chain.gamma < 1 and len(chain.outcomes) > 1 and len(guess) > FEW_STATES:
        guess = guess.copy()
        if repair(*chain, *readers_in(mdp), guess):
            return guess
    return evaluate(chain, guess)


def transition_matrix(chain: Chain) -> Floats:
    """P_π, S × S. Rows fall short of 1 by the chance that the episode ends."""
    size = len(chain.gain)
    matrix = np.zeros((size, size + 1))
    np.add.at(matrix, (np.arange(size)[:, None], chain.successor), chain.chance)
    return matrix[:, :size]


def _solve(chain: Chain, guess: Floats) -> Floats:
    if len(chain.outcomes) == 1:
        return along_trails(chain.successor, chain.gain, chain.gamma)
    if COMPILED and len(guess) <= FEW_STATES:
        return eliminate_few(chain.successor, chain.chance, chain.gain, chain.gamma)
    if COMPILED:
        # Value spreads from high to low, so within a block that order needs the fewest passes.
        blocks = by_block(np.argsort(-guess[:-1, 0]), components(chain.successor))
        values, about_one_factorisation = guess.copy(), 250 * len(guess) + 30_000
        if substitute(*chain, *blocks, values, about_one_factorisation):
            return values
    factorised = factorise(chain)
    return eliminate(chain) if factorised is None else factorised
