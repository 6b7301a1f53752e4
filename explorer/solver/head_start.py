"""Values close to v*, cheaply. They only save time: policy iteration makes the answer exact."""

from collections.abc import Sized

import numpy as np

from explorer.model.mdp import MDP, Floats, Integers
from explorer.solver.bellman import UNDERFLOW, compiled, extents

_CLOSE_ENOUGH = 1e-4
_UPDATES_PER_STATE = 100
# When moves slip, most passes only update the action that was best, and every fourth tries them all.
_THOROUGH_EVERY = 4


def head_start(mdp: MDP) -> Floats:
    """Raises values from a lower bound, outwards from the targets, revisiting only what can change."""
    horizon = 1 / (1 - mdp.gamma) if mdp.gamma < 1 else 4 * mdp.size
    values = np.zeros((mdp.size + 1, 2))
    values[:-1, 0] = min(mdp.payoff.min(), 0) * horizon
    starts, readers = _readers(mdp.successor)
    order = _outwards(starts, readers, np.append(mdp.targets, mdp.size))
    arrays = mdp.successor, mdp.chance, mdp.reward
    _raise(*arrays, mdp.gamma, starts, readers, order, values, *extents(mdp.chance.shape))
    values[:, 1] = np.abs(values[:, 0])
    return values


@compiled
def _readers(successor: Integers) -> tuple[Integers, Integers]:
    """readers[starts[t]:starts[t + 1]] are the other states with an outcome that leads to t."""
    size = len(successor)
    outcomes = successor.reshape(size, -1)
    starts, readers = np.zeros(size + 3, np.uint32), np.empty(outcomes.size, np.uint16)
    for filling in range(2):
        latest = np.full(size + 1, -1, np.int32)
        for s in range(size):
            latest[s] = s
            for o in range(outcomes.shape[1]):
                t = outcomes[s, o]
                if latest[t] != s:
                    latest[t] = s
                    if filling:
                        readers[starts[t + 1]] = s
                    starts[t + 2 - filling] += 1
        if not filling:
            for t in range(size + 2):
                starts[t + 1] += starts[t]
    return starts, readers


@compiled
def _outwards(starts: Integers, readers: Integers, sources: Integers) -> Integers:
    """All states and the end, breadth first from the sources, then those that no source leads to."""
    size = len(starts) - 2
    order, seen = np.empty(size, np.uint16), np.zeros(size, np.bool_)
    found = stray = 0
    for s in sources:
        order[found], seen[s] = s, True
        found += 1
    for done in range(size):
        if done == found:
            while seen[stray]:
                stray += 1
            order[found], seen[stray] = stray, True
            found += 1
        for n in range(starts[order[done]], starts[order[done] + 1]):
            if not seen[readers[n]]:
                order[found], seen[readers[n]] = readers[n], True
                found += 1
    return order


@compiled
def _raise(
    successor: Integers,
    chance: Floats,
    reward: Floats,
    gamma: float,
    starts: Integers,
    readers: Integers,
    order: Integers,
    values: Floats,
    actions: Sized,
    outcomes: Sized,
) -> None:
    size, A, O = len(reward), len(actions), len(outcomes)
    successor, chance, values = successor.reshape(-1, A, O), chance.reshape(-1, A, O), values.reshape(-1, 2)
    stale, favourite = np.ones(size + 1, np.bool_), np.zeros(size, np.uint8)
    stale[size] = False
    budget = _UPDATES_PER_STATE * size
    for turn in range(budget):
        before, thorough = budget, O == 1 or turn < 3 or turn % _THOROUGH_EVERY == 0
        for s in order:
            if not stale[s]:
                continue
            stale[s] = not thorough
            budget -= 1
            top = values[s, 0]
            for a in range(A) if thorough else range(favourite[s], favourite[s] + 1):
                # The value of repeating the action until it leaves the state.
                ahead = leaves = 0.0
                for o in range(O):
                    if successor[s, a, o] != s:
                        ahead += chance[s, a, o] * values[successor[s, a, o], 0]
                        leaves += chance[s, a, o]
                value = (reward[s, a] + gamma * ahead) / (1 - gamma + gamma * leaves)
                if value > top:
                    top, favourite[s] = value, a
            if top - values[s, 0] > _CLOSE_ENOUGH * abs(top) + UNDERFLOW:
                for n in range(starts[s], starts[s + 1]):
                    stale[readers[n]] = True
            values[s, 0] = top
        if budget == before or budget < 0:
            return
