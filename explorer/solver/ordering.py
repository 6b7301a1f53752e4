"""Orders a chain's states so that its equations are block triangular."""

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.bellman import compiled


def blocks(successor: Integers, guess: Floats) -> tuple[Integers, Integers]:
    """The states in order, and where each block of them ends. No state leads into a later block."""
    if successor.shape[1] == 1:
        return _certain_blocks(successor)
    # Value spreads from high to low, so within a block that order needs the fewest passes.
    return _grouped(np.argsort(-guess), _components(successor))


@compiled
def _certain_blocks(successor: Integers) -> tuple[Integers, Integers]:
    """With one outcome each, follow the moves until they meet a state seen before, then go back."""
    size = len(successor)
    order, ends, trail = np.empty(size, np.uint32), np.empty(size, np.uint32), np.empty(size, np.uint32)
    seen = np.zeros(size + 1, np.bool_)
    seen[size] = True
    done = count = 0
    for first in range(size):
        s, depth = np.uint32(first), 0
        while not seen[s]:
            seen[s], trail[depth] = True, s
            s, depth = np.uint32(successor[s, 0]), depth + 1
        in_cycle = False
        for n in range(depth):
            in_cycle |= trail[n] == s
        for n in range(depth - 1, -1, -1):
            order[done], done = trail[n], done + 1
            in_cycle &= trail[n] != s
            if not in_cycle:
                ends[count], count = done, count + 1
    return order, ends[:count]


@compiled
def _components(successor: Integers) -> Integers:
    """Tarjan's strongly connected components, numbered so that none leads to a later one.

    SciPy finds the same components, but does not promise that numbering.
    """
    size, outcomes = successor.shape
    component = np.full(size + 1, -1, np.int32)
    found, low, tried = np.zeros(size + 1, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    path, waiting = np.empty(size, np.uint32), np.empty(size, np.uint32)
    found[size] = component[size] = 1
    clock = count = waits = 0
    for root in range(size):
        depth = -1 if found[root] else 0
        path[0] = root
        while depth >= 0:
            s = path[depth]
            if not found[s]:
                clock += 1
                found[s] = low[s] = clock
                waiting[waits], waits = s, waits + 1
            if tried[s] < outcomes:
                t = successor[s, tried[s]]
                if not found[t]:
                    depth += 1
                    path[depth] = t
                    continue
                tried[s] += 1
                if component[t] < 0:
                    low[s] = min(low[s], low[t])
                continue
            depth -= 1
            if low[s] == found[s]:
                while component[s] < 0:
                    waits -= 1
                    component[waiting[waits]] = count
                count += 1
    return component[:size]


@compiled
def _grouped(order: Integers, group: Integers) -> tuple[Integers, Integers]:
    """A counting sort by group, which keeps the given order within each."""
    ends, grouped, count = np.zeros(len(order) + 1, np.uint32), np.empty(len(order), np.uint32), 0
    for number in group:
        ends[number + 1] += 1
        count = max(count, number + 1)
    for number in range(count):
        ends[number + 1] += ends[number]
    for s in order:
        grouped[ends[group[s]]] = s
        ends[group[s]] += 1
    return grouped, ends[:count]
