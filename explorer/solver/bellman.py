"""The Bellman equations, one function each. Numba compiles the loops.

A compiled function reshapes its arrays to the shapes that they already have, so that their strides
become constants.
"""

from collections.abc import Callable, Sized
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from explorer.model.mdp import MDP, Floats, Integers

# Two q-values are tied when they differ by this fraction of the terms that they were summed from.
TIE = 1e-13
# Below this, floating point has lost the digits that a relative test needs.
UNDERFLOW = 1e-300
UNIFORM = -1  # in a policy: every action with equal probability
_BATCH = 64  # the states whose q-values are compared together

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compiles once and keeps the result on disk. Other visitors' threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


@lru_cache(64)
def extents(shape: tuple[int, ...]) -> tuple[Sized, Sized]:
    """Two things whose lengths are A and O.

    Numba knows a tuple's length when it compiles, and unrolls loops over it, which saves a third of
    the time. Each length is another compilation, so only the book's two kinds of grid get tuples.
    """
    _, actions, outcomes = shape
    if actions == 5 and outcomes in (1, 3):
        return (0,) * actions, (0,) * outcomes
    return np.empty(actions), np.empty(outcomes)


class Chain(NamedTuple):
    """The Markov chain that a policy leaves: sparse P_π (S × O) and r_π with its |r| (S × 2)."""

    successor: Integers
    chance: Floats
    gain: Floats
    gamma: float
    outcomes: Sized  # O, as from `extents`


def action_values(mdp: MDP, values: Floats) -> tuple[Floats, Floats]:
    """q = r + γ P v for every state and action, and the size of its terms. Both S × A."""
    return backed_up(mdp, values.take(mdp.successor, axis=0))


def backed_up(mdp: MDP, read: Floats) -> tuple[Floats, Floats]:
    """The same, from the value that each outcome reads (S × A × O × 2)."""
    v, u = mdp.expected(read[..., 0]), mdp.expected(read[..., 1])
    return mdp.reward + mdp.gamma * v, mdp.stake + mdp.gamma * u


def improve(mdp: MDP, values: Floats, policy: Integers, in_place: bool) -> tuple[Floats, Integers, Integers]:
    """The greedy policy for these values, with the first sweep under it.

    Returns the swept values, the policy, and each state's best actions as a bit mask. The current
    action is kept while it is among the best; otherwise the first best is taken.
    """
    swept, chosen, best = values.copy(), policy.copy(), np.empty(mdp.size, np.uint32)
    read, batch = (swept, 1) if in_place else (values, _BATCH)
    arrays = mdp.successor, mdp.chance, mdp.reward, mdp.stake
    _improve(*arrays, mdp.gamma, read, swept, chosen, best, batch, *extents(mdp.chance.shape))
    return swept, chosen, best


def follow(mdp: MDP, policy: Integers) -> Chain:
    if policy[0] != UNIFORM:
        _, outcomes = extents(mdp.chance.shape)
        rows = _follow(mdp.successor, mdp.chance, mdp.reward, mdp.stake, policy, outcomes)
        return Chain(*rows, mdp.gamma, outcomes)
    share = mdp.available / mdp.available.sum(axis=1, keepdims=True)
    gain = [(share * np.where(mdp.available, part, 0)).sum(axis=1) for part in (mdp.reward, mdp.stake)]
    chance = (share[:, :, None] * mdp.chance).reshape(mdp.size, -1)
    return Chain(
        mdp.successor.reshape(mdp.size, -1),
        chance,
        np.column_stack(gain),
        mdp.gamma,
        np.empty(chance.shape[1]),
    )


def sweep(chain: Chain, values: Floats, times: int, in_place: bool) -> Floats:
    """v ← r_π + γ P_π v, so many times."""
    swept = values.copy()
    return _sweep(*chain, swept, swept if in_place else values.copy(), times)


@compiled
def _improve(
    successor: Integers,
    chance: Floats,
    reward: Floats,
    stake: Floats,
    gamma: float,
    read: Floats,
    write: Floats,
    policy: Integers,
    best: Integers,
    batch: int,
    actions: Sized,
    outcomes: Sized,
) -> None:
    A, O = len(actions), len(outcomes)
    successor, chance = successor.reshape(-1, A, O), chance.reshape(-1, A, O)
    reward, stake, read = reward.reshape(-1, A), stake.reshape(-1, A), read.reshape(-1, 2)
    q, size, ties = np.empty((A, _BATCH)), np.empty((A, _BATCH)), np.empty(_BATCH, np.int64)
    write = write.reshape(-1, 2)
    for first in range(0, len(policy), batch):
        count = min(batch, len(policy) - first)
        for n in range(count):
            s = np.uint64(first + n)
            for a in range(A):
                v = u = -0.0
                for o in range(O):
                    p = chance[s, a, o] if O > 1 else 1.0
                    v += p * read[successor[s, a, o], 0]
                    u += p * read[successor[s, a, o], 1]
                q[a, n], size[a, n] = reward[s, a] + gamma * v, stake[s, a] + gamma * u
        # With no lookups in it, this loop takes several states in each instruction.
        for n in range(count):
            top, top_size = q[0, n], size[0, n]
            for a in range(1, A):
                v, u = q[a, n], size[a, n]
                top, top_size = v if v > top else top, u if v > top else top_size
            tied, bar = 0, top - (TIE * top_size + UNDERFLOW)
            for a in range(A):
                tied |= (q[a, n] + TIE * size[a, n] >= bar) << a
            ties[n] = tied
        for n in range(count):
            s, tied = np.uint64(first + n), ties[n]
            if policy[s] == UNIFORM or not tied >> policy[s] & 1:
                policy[s] = 0
                while not tied >> policy[s] & 1:
                    policy[s] += 1
            choice = np.uint8(policy[s])
            write[s, 0], write[s, 1], best[s] = q[choice, n], size[choice, n], tied


@compiled
def _follow(
    successor: Integers, chance: Floats, reward: Floats, stake: Floats, policy: Integers, outcomes: Sized
) -> tuple[Integers, Floats, Floats]:
    S, O = len(policy), len(outcomes)
    next_states, odds, gain = np.empty((S, O), successor.dtype), np.empty((S, O)), np.empty((S, 2))
    for s in range(S):
        a = np.uint8(policy[s])
        gain[s, 0], gain[s, 1] = reward[s, a], stake[s, a]
        for o in range(O):
            next_states[s, o], odds[s, o] = successor[s, a, o], chance[s, a, o]
    return next_states, odds, gain


@compiled
def _sweep(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    outcomes: Sized,
    read: Floats,
    write: Floats,
    times: int,
) -> Floats:
    O = len(outcomes)
    successor, chance, gain = successor.reshape(-1, O), chance.reshape(-1, O), gain.reshape(-1, 2)
    for _ in range(times):
        old, new = read.reshape(-1, 2), write.reshape(-1, 2)
        for s in range(len(gain)):
            v = u = -0.0
            for o in range(O):
                v += chance[s, o] * old[successor[s, o], 0]
                u += chance[s, o] * old[successor[s, o], 1]
            new[s, 0], new[s, 1] = gain[s, 0] + gamma * v, gain[s, 1] + gamma * u
        read, write = write, read
    return read
