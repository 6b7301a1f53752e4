"""Exact policy evaluation: solves (I − γ P_π) v = r_π to rounding.

Taking the states in an order where each comes after those that it leads to solves the system in one
pass. States that lead to each other form a block, which is passed over until it stops changing.
Where that would take longer than a sparse LU factorisation (long cycles, γ near 1), SuperLU takes over.
"""

from collections.abc import Sized

import numpy as np
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import splu

from explorer.model.mdp import Floats, Integers, can_end
from explorer.solver.bellman import UNDERFLOW, Chain, compiled
from explorer.solver.ordering import blocks

_EPSILON = float(np.finfo(float).eps)
_MARGIN = 200
# Past this many expected steps, rounding swamps the solution and the policy is as good as endless.
_LONGEST_EPISODE = 1e11


def evaluate(chain: Chain, guess: Floats) -> Floats | None:
    """v_π, or None for a policy that never ends at γ = 1. A near guess only saves time."""
    if chain.gamma == 1 and not can_end(chain.successor, chain.chance).all():
        return None
    values = guess.copy()
    about_one_factorisation = 250 * len(values) + 30_000
    if _substitute(*chain, *blocks(chain.successor, guess[:-1, 0]), values, about_one_factorisation):
        return values
    return _factorise(chain)


def transition_matrix(chain: Chain) -> csc_array:
    """P_π, S × S. Rows fall short of 1 by the chance that the episode ends."""
    size = len(chain.gain)
    used = (chain.chance > 0) & (chain.successor < size)
    return csc_array((chain.chance[used], (used.nonzero()[0], chain.successor[used])), (size, size))


def _factorise(chain: Chain) -> Floats | None:
    size = len(chain.gain)
    system = csc_array(eye_array(size, format="csc") - chain.gamma * transition_matrix(chain))
    try:
        # The matrix is diagonally dominant, and pivoting would turn exact zeros into noise.
        factors = splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, relax=1, panel_size=1)
    except RuntimeError:
        return None
    solution = factors.solve(np.column_stack([chain.gain, np.ones(size)]))
    steps = solution[:, 2]
    if not ((steps > 0) & (steps < _LONGEST_EPISODE)).all():
        return None
    values = np.zeros((size + 1, 2))
    values[:size] = solution[:, :2]
    return values


@compiled
def _substitute(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    outcomes: Sized,
    order: Integers,
    ends: Integers,
    values: Floats,
    budget: int,
) -> bool:
    """Solves each state's equation for its own value until its block stands still. False if over budget."""
    O = len(outcomes)
    successor, chance = successor.reshape(-1, O), chance.reshape(-1, O)
    gain, values = gain.reshape(-1, 2), values.reshape(-1, 2)
    first = np.uint32(0)
    for end in ends:
        start = first
        if end - first > 1:
            _clear_if_unpaid(successor, gain, order[first:end], values)
        while True:
            budget -= end - start
            if budget < 0:
                return False
            earliest = end  # of the states that moved
            for n in range(start, end):
                s = order[n]
                v = u = leaves = 0.0
                for o in range(O):
                    t = successor[s, o]
                    if t != s:
                        v += chance[s, o] * values[t, 0]
                        u += chance[s, o] * values[t, 1]
                        leaves += chance[s, o]
                scale = 1 / ((1 - gamma) + gamma * leaves)
                v, u = (gain[s, 0] + gamma * v) * scale, (gain[s, 1] + gamma * u) * scale
                slack = 2 * _EPSILON * u + UNDERFLOW
                if (abs(v - values[s, 0]) > slack) | (abs(u - values[s, 1]) > 1e12 * slack):
                    earliest = min(earliest, n)
                values[s, 0], values[s, 1] = v, u
            if end - first == 1 or (earliest == end and start == first):
                break
            # The start of a block stands still first. It is skipped, until a last whole pass.
            start = first if earliest == end or earliest < first + _MARGIN else np.uint32(earliest - _MARGIN)
        first = end
    return True


@compiled
def _clear_if_unpaid(successor: Integers, gain: Floats, block: Integers, values: Floats) -> None:
    """A block that no reward reaches is worth exactly 0, which passes over a guess would only approach."""
    for s in block:
        if gain[s, 1]:
            return
    guess = values[block]
    values[block] = 0.0
    for s in block:
        for t in successor[s]:
            if values[t, 1]:
                values[block] = guess
                return
