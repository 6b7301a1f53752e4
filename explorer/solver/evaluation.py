"""Exact policy evaluation: solves (I − γ P_π) v = r_π to rounding.

Substituting each equation into the ones that depend on it solves the system in a single pass when
moves are certain, and in a few dozen when they slip. Where that would take longer than a sparse LU
factorisation (long cycles, γ near 1), SuperLU takes over.
"""

import numpy as np
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import splu

from explorer.model.mdp import Floats, Integers, can_end
from explorer.solver.bellman import UNDERFLOW, Chain, compiled

_EPSILON = float(np.finfo(float).eps)
# Past this many expected steps, rounding swamps the solution and the policy is as good as endless.
_LONGEST_EPISODE = 1e11


def evaluate(chain: Chain, guess: Floats) -> Floats | None:
    """v_π, or None for a policy that never ends at γ = 1. A near guess only saves time."""
    if chain.gamma == 1 and not can_end(chain.successor, chain.chance).all():
        return None
    values = guess.copy()
    about_one_factorisation = 80 * len(values) + 20_000
    if _substitute(*chain, _successors_first(chain.successor), values, about_one_factorisation):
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
def _successors_first(successor: Integers) -> Integers:
    """The states, each after the one that its intended move leads to, as far as cycles allow."""
    size = len(successor)
    order, trail = np.empty(size, np.uint32), np.empty(size, np.uint32)
    seen = np.zeros(size + 1, np.bool_)
    seen[size] = True
    done = 0
    for first in range(size):
        s, depth = np.uint32(first), 0
        while not seen[s]:
            seen[s], trail[depth] = True, s
            s, depth = np.uint32(successor[s, 0]), depth + 1
        for back in range(depth):
            order[done + back] = trail[depth - 1 - back]
        done += depth
    return order


@compiled
def _substitute(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    order: Integers,
    values: Floats,
    budget: int,
) -> bool:
    """Solves each state's equation for its own value, until no value moves. False if over budget."""
    size, outcomes = successor.shape
    moved_in = np.zeros(size + 1, np.int32)  # the last pass in which each value moved
    for turn in range(1, budget):
        moved = False
        for s in order:
            latest = 0
            for o in range(outcomes):
                if successor[s, o] != s:
                    latest = max(latest, moved_in[successor[s, o]])
            if latest < turn - 1:
                continue
            v = u = leaves = 0.0
            for o in range(outcomes):
                t = successor[s, o]
                if t != s:
                    v += chance[s, o] * values[t, 0]
                    u += chance[s, o] * values[t, 1]
                    leaves += chance[s, o]
            scale = 1 / ((1 - gamma) + gamma * leaves)
            v, u = (gain[s, 0] + gamma * v) * scale, (gain[s, 1] + gamma * u) * scale
            slack = 2 * _EPSILON * u + UNDERFLOW
            if abs(v - values[s, 0]) > slack or abs(u - values[s, 1]) > 1e12 * slack:
                moved_in[s], moved = turn, True
            values[s, 0], values[s, 1] = v, u
            budget -= 1
        budget -= size // 8
        if not moved or budget < 0:
            return not moved
    return False
