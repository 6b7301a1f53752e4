"""How far an iterate is from where it is heading. Where Numba is, `kernels.measures` does the same."""

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import COMPILED, TIE, TINY, measures


def distance(values: Floats, goal: Floats, euclidean: bool) -> float:
    """‖v − goal‖. A difference that is only rounding counts as 0, so an exact answer has error 0."""
    if COMPILED:
        return measures.distance(values, goal, euclidean)
    gaps = np.abs(values[:, 0] - goal[:, 0])
    gaps *= gaps > TIE * goal[:, 1]
    if not euclidean:
        return float(gaps.max())
    scale = 1.0 if gaps.max() > TINY else TINY
    gaps /= scale
    return float(np.sqrt(gaps @ gaps)) * scale


def note_unsettled(best: Integers, optimal: Integers, k: int, last_wrong: Integers) -> bool:
    """Writes k beside each byte of greedy actions that are not all optimal. True if there is one."""
    if COMPILED:
        return measures.note_unsettled(best, optimal, k, last_wrong)
    wrong = (best & ~optimal) != 0
    last_wrong[wrong] = k
    return bool(wrong.any())
