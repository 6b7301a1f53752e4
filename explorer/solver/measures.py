"""How far an iterate is from where it is heading. Whole-array code, which Numba fuses where it can."""

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import TIE, compiled

# Squares of smaller numbers underflow. The far end of a long maze has them, and is measured scaled up.
_TINY = 1e-150


@compiled
def distance(values: Floats, goal: Floats, euclidean: bool) -> float:
    """‖v − goal‖. A difference that is only rounding counts as 0, so an exact answer has error 0."""
    values, goal = values.reshape(-1, 2), goal.reshape(-1, 2)
    gaps = np.abs(values[:, 0] - goal[:, 0]) * (np.abs(values[:, 0] - goal[:, 0]) > TIE * goal[:, 1])
    if not euclidean:
        return float(gaps.max())
    norm = float((gaps * gaps).sum() ** 0.5)
    return norm if norm > _TINY else float(((gaps / _TINY) ** 2).sum() ** 0.5 * _TINY)


@compiled
def note_unsettled(best: Integers, optimal: Integers, k: int, last_wrong: Integers) -> bool:
    """Writes k beside each byte of greedy actions that are not all optimal. True if there is one."""
    wrong = (best & ~optimal) != 0
    np.maximum(last_wrong, wrong * np.int32(k), last_wrong)
    return bool(wrong.any())
