"""How far an iterate is from where it is heading."""

from explorer.model.mdp import Floats, Integers
from explorer.solver.bellman import TIE, compiled

# Squares of smaller numbers underflow, and the far end of a long maze has such values.
_TINY = 1e-140


@compiled
def distance(values: Floats, goal: Floats, euclidean: bool) -> float:
    """‖v − goal‖. A difference that is only rounding counts as 0, so an exact answer has error 0."""
    largest = squares = tiny_squares = 0.0
    for s in range(len(values)):
        gap = abs(values[s, 0] - goal[s, 0])
        gap = gap if gap > TIE * goal[s, 1] else 0.0
        largest = max(largest, gap)
        squares += gap * gap
        tiny_squares += (min(gap, _TINY) * (1 / _TINY)) ** 2
    if not euclidean:
        return largest
    return max(largest, squares**0.5 if largest > _TINY else tiny_squares**0.5 * _TINY)


@compiled
def note_unsettled(best: Integers, optimal: Integers, k: int, last_wrong: Integers) -> int:
    """Writes k for each state with a greedy action that is not optimal, and counts those states."""
    count = 0
    for s in range(len(best)):
        wrong = best[s] & ~optimal[s] != 0
        last_wrong[s] = k if wrong else last_wrong[s]
        count += wrong
    return count
