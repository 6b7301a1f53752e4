"""How far an iterate is from where it is heading."""

from explorer.model.mdp import Floats, Integers
from explorer.solver.bellman import TIE, compiled

# Squares of smaller numbers underflow. The far end of a long maze has them, and is measured scaled up.
_TINY = 1e-150


@compiled
def distance(values: Floats, goal: Floats, euclidean: bool) -> float:
    """‖v − goal‖. A difference that is only rounding counts as 0, so an exact answer has error 0."""
    values, goal = values.reshape(-1, 2), goal.reshape(-1, 2)
    for scale in (1.0, 1 / _TINY):
        total = 0.0
        for s in range(len(values)):
            gap = abs(values[s, 0] - goal[s, 0])
            gap = gap * scale if gap > TIE * goal[s, 1] else 0.0
            total = total + gap * gap if euclidean else max(total, gap)
        norm: float = total**0.5 if euclidean else total
        if norm > _TINY:
            break
    return norm / scale


@compiled
def note_unsettled(best: Integers, optimal: Integers, k: int, last_wrong: Integers) -> int:
    """Writes k for each state with a greedy action that is not optimal, and counts those states."""
    count = 0
    for s in range(len(best)):
        wrong = best[s] & ~optimal[s] != 0
        last_wrong[s] = k if wrong else last_wrong[s]
        count += wrong
    return count
