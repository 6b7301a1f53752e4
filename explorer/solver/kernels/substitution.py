"""Solves (I − γ P_π) v = r_π by taking each state after those that it leads to.

States that lead to each other form a block. With certain moves a block is one cycle, which has a closed
form. Otherwise it is passed over until it stops changing, which only pays when compiled.
"""

from collections.abc import Sized

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import UNDERFLOW, compiled, direct

_EPSILON = float(np.finfo(float).eps)
_MARGIN = 200
_SPREAD = 20  # about the updates that one wrong state leads to, at the least
_LONGEST_STAY = 1e11  # in steps; beyond it a value could overflow


@compiled
def along_trails(successor: Integers, gain: Floats, gamma: float) -> Floats:
    """With one outcome each: follow the moves until they meet a state seen before, then go back."""
    size = len(gain)
    values = np.zeros((size + 1, 2))
    to, r, v = direct(successor.reshape(-1)), direct(gain.reshape(-1)), direct(values.reshape(-1))
    trail, seen_from = direct(np.empty(size, np.uint16)), direct(np.full(size + 1, -1, np.int32))
    seen_from[size] = size
    for first in range(size):
        s, depth = first, 0
        while seen_from[s] < 0:
            seen_from[s], trail[depth] = first, s
            s, depth = to[s], depth + 1
        if depth and seen_from[s] == first:
            # A cycle of n steps is worth one lap over 1 − γⁿ, which is (1 − γ)(1 + γ + …) with no cancelling.
            lap = lap_size = weights = 0.0
            for n in range(depth - 1, -1, -1):
                t = trail[n]
                lap, lap_size = r[2 * t] + gamma * lap, r[2 * t + 1] + gamma * lap_size
                weights = 1 + gamma * weights
                if t == s:
                    break
            v[2 * s], v[2 * s + 1] = lap / ((1 - gamma) * weights), lap_size / ((1 - gamma) * weights)
        for n in range(depth - 1, -1, -1):
            t = trail[n]
            if t != s:
                v[2 * t] = r[2 * t] + gamma * v[2 * to[t]]
                v[2 * t + 1] = r[2 * t + 1] + gamma * v[2 * to[t] + 1]
    return values


@compiled
def by_block(order: Integers, group: Integers) -> tuple[Integers, Integers]:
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


@compiled
def substitute(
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
                v, u, stay = _solved_for(s, successor, chance, gain, gamma, O, values)
                if stay > _LONGEST_STAY:
                    return False
                if _differs(v, u, values[s, 0], values[s, 1]):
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


@compiled
def repair(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    outcomes: Sized,
    starts: Integers,
    readers: Integers,
    values: Floats,
) -> bool:
    """For values that are right in most states: solves only where a change spreads. False if that is far."""
    size, O = len(gain), len(outcomes)
    successor, chance = successor.reshape(-1, O), chance.reshape(-1, O)
    gain, values = gain.reshape(-1, 2), values.reshape(-1, 2)
    budget = size + _MARGIN
    queue, is_waiting, count = np.empty(budget, np.uint16), np.zeros(size, np.bool_), 0
    for s in range(size):
        v = u = 0.0
        for o in range(O):
            v += chance[s, o] * values[successor[s, o], 0]
            u += chance[s, o] * values[successor[s, o], 1]
        if _differs(gain[s, 0] + gamma * v, gain[s, 1] + gamma * u, values[s, 0], values[s, 1]):
            queue[count], is_waiting[s], count = s, True, count + 1
            if _SPREAD * count > budget:
                return False
    for n in range(budget):
        if n == count:
            return True
        s = queue[n]
        is_waiting[s] = False
        v, u, _ = _solved_for(s, successor, chance, gain, gamma, O, values)
        if 0 < u < 1e20 * UNDERFLOW:  # on its way to a 0 that it would not reach
            return False
        if _differs(v, u, values[s, 0], values[s, 1]):
            for edge in range(starts[s], starts[s + 1]):
                if not is_waiting[readers[edge]]:
                    if count == budget:
                        return False
                    queue[count], is_waiting[readers[edge]], count = readers[edge], True, count + 1
        values[s, 0], values[s, 1] = v, u
    return False


@compiled
def _solved_for(
    s: int, successor: Integers, chance: Floats, gain: Floats, gamma: float, O: int, values: Floats
) -> tuple[float, float, float]:
    """A state's value given those of the others, and the discounted steps that it stays where it is."""
    v = u = leaves = 0.0
    for o in range(O):
        t = successor[s, o]
        if t != s:
            v += chance[s, o] * values[t, 0]
            u += chance[s, o] * values[t, 1]
            leaves += chance[s, o]
    stay = 1 / ((1 - gamma) + gamma * leaves)
    return (gain[s, 0] + gamma * v) * stay, (gain[s, 1] + gamma * u) * stay, stay


@compiled
def _differs(v: float, u: float, old_v: float, old_u: float) -> bool:
    slack = 2 * _EPSILON * u + UNDERFLOW
    return (abs(v - old_v) > slack) | (abs(u - old_u) > 1e12 * slack)
