"""`solver.measures`, each in one pass."""

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import TIE, TINY, compiled, compiled_sum


@compiled_sum
def distance(values: Floats, goal: Floats, euclidean: bool) -> float:
    values, goal = values.reshape(-1, 2), goal.reshape(-1, 2)
    for scale in (1.0, 1 / TINY):
        squares = largest = 0.0
        for s in range(len(values)):
            gap = abs(values[s, 0] - goal[s, 0])
            gap = gap * scale if gap > TIE * goal[s, 1] else 0.0
            if euclidean:
                squares += gap * gap
            else:
                largest = max(largest, gap)
        norm: float = squares**0.5 if euclidean else largest
        if norm > TINY:
            break
    return norm / scale


@compiled
def note_unsettled(best: Integers, optimal: Integers, k: int, last_wrong: Integers) -> bool:
    found = False
    for n in range(len(best)):
        wrong = best[n] & ~optimal[n] != 0
        last_wrong[n] = k if wrong else last_wrong[n]
        found |= wrong
    return found
