"""Two direct solvers of (I − γ P_π) v = r_π: SciPy's, and a slower one that needs only NumPy."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from explorer.model.mdp import STATE, Floats, Integers
from explorer.solver.bellman import Chain
from explorer.solver.kernels.graphs import breadth_first

# An LU factorisation subtracts, and so loses a digit for each tenfold length of the episode.
_LONGEST_EPISODE = 1e6


def factorise(chain: Chain) -> Floats | None:
    """By sparse LU. None where SciPy is absent, or where episodes last too long for that to be exact."""
    try:
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu
    except ImportError:
        return None
    size = len(chain.gain)
    origins, ends, weights = _moves(chain)
    rows, columns = (np.append(part, np.arange(size)).astype(np.int32) for part in (origins, ends))
    system = csc_array((np.append(-weights, np.ones(size)), (rows, columns)), (size, size))
    try:
        # The matrix is diagonally dominant, and pivoting would turn exact zeros into noise.
        factors = splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, relax=1, panel_size=1)
    except RuntimeError:
        return None
    solution = factors.solve(np.column_stack([chain.gain, np.ones(size)]))
    steps = solution[:, 2]
    if not ((steps > 0) & (steps < _LONGEST_EPISODE)).all():
        return None
    return np.vstack([np.ascontiguousarray(solution[:, :2]), [0.0, 0.0]])


def eliminate(chain: Chain) -> Floats:
    """Removes the states one by one, passing each one's moves and rewards to those that lead to it.

    The chance of leaving a state is summed, not taken from 1 (Grassmann, Taksar and Heyman's method),
    so that no digit is lost however long an episode lasts.
    """
    size = len(chain.gain)
    origins, ends, weights = _moves(chain)
    order = _neighbours_together(size, origins, ends)
    rank = np.argsort(order)
    origins, ends = rank[origins], rank[ends]
    reach = np.arange(size)  # the last state that each has to do with, once those before it are gone
    np.maximum.at(reach, np.minimum(origins, ends), np.maximum(origins, ends))
    reach = np.maximum.accumulate(reach) + 1
    # Only a band about the diagonal is ever used, so the rows of the matrix overlap in memory.
    stride = min(2 * int((reach - np.arange(size)).max()), size)
    memory = np.bincount(origins * stride + ends, weights, size * (stride + 1)).astype(float, copy=False)
    moves = as_strided(memory, (size, size), (stride * memory.itemsize, memory.itemsize))
    stops = 1 - chain.gamma + chain.gamma * (chain.chance * (chain.successor == size)).sum(axis=1)
    known = np.column_stack([chain.gain, stops])[order]
    spans = [slice(s + 1, last) for s, last in enumerate(reach.tolist())]
    with np.errstate(all="ignore"):  # an episode that all but never ends overflows, which the caller sees
        for s, later in enumerate(spans):
            onward, own, arrivals = moves[s, later], known[s], moves[later, s, None]
            leaves = onward.sum() + own[2]
            onward /= leaves
            own /= leaves
            moves[later, later] += arrivals * onward
            known[later] += arrivals * own
        for s in reversed(range(size)):
            known[s] += moves[s, spans[s]] @ known[spans[s]]
    values = np.zeros((size + 1, 2))
    values[order] = known[:, :2]
    return values


def _moves(chain: Chain) -> tuple[Integers, Integers, Floats]:
    """The entries of γ P_π: rows, columns and values."""
    used = (chain.chance > 0) & (chain.successor < len(chain.gain))
    return used.nonzero()[0], chain.successor[used], chain.gamma * chain.chance[used]


def _neighbours_together(size: int, origins: Integers, ends: Integers) -> Integers:
    """Cuthill and McKee's order, which keeps the band narrow."""
    near, far = np.append(origins, ends), np.append(ends, origins).astype(STATE)
    starts = np.append(0, np.bincount(near, minlength=size).cumsum()).astype(np.uint32)
    return breadth_first(starts, far[np.argsort(near, kind="stable")], np.zeros(1, np.intp), True)[0]
