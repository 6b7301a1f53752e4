"""The Bellman equations, one function each. Numba compiles the loops."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from explorer.model.mdp import MDP, Floats, Integers

# Two q-values are tied when they differ by this fraction of the terms that they were summed from.
TIE = 1e-13
# Below this, floating point has lost the digits that a relative test needs.
UNDERFLOW = 1e-300
UNIFORM = -1  # in a policy: every action with equal probability

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compiles once and keeps the result on disk. Other visitors' threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


class Chain(NamedTuple):
    """The Markov chain that a policy leaves: sparse P_π (S × O) and r_π with its |r| (S × 2)."""

    successor: Integers
    chance: Floats
    gain: Floats
    gamma: float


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
    read = swept if in_place else values
    _improve(mdp.successor, mdp.chance, mdp.reward, mdp.stake, mdp.gamma, read, swept, chosen, best)
    return swept, chosen, best


def follow(mdp: MDP, policy: Integers) -> Chain:
    if policy[0] != UNIFORM:
        return Chain(*_follow(mdp.successor, mdp.chance, mdp.reward, mdp.stake, policy), mdp.gamma)
    share = mdp.available / mdp.available.sum(axis=1, keepdims=True)
    gain = [(share * np.where(mdp.available, part, 0)).sum(axis=1) for part in (mdp.reward, mdp.stake)]
    chance = (share[:, :, None] * mdp.chance).reshape(mdp.size, -1)
    return Chain(mdp.successor.reshape(mdp.size, -1), chance, np.column_stack(gain), mdp.gamma)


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
) -> None:
    states, actions = reward.shape
    q, size = np.empty(actions), np.empty(actions)
    for s in range(states):
        top, top_size = -np.inf, 0.0
        for a in range(actions):
            v = u = 0.0
            for o in range(successor.shape[2]):
                v += chance[s, a, o] * read[successor[s, a, o], 0]
                u += chance[s, a, o] * read[successor[s, a, o], 1]
            q[a], size[a] = reward[s, a] + gamma * v, stake[s, a] + gamma * u
            if q[a] > top:
                top, top_size = q[a], size[a]
        tied = 0
        for a in range(actions):
            tied |= (top - q[a] <= TIE * max(size[a], top_size) + UNDERFLOW) << a
        choice = np.int64(policy[s])
        if choice == UNIFORM or not tied >> choice & 1:
            choice = np.int64(0)
            while not tied >> choice & 1:
                choice += 1
        policy[s], best[s] = choice, tied
        write[s, 0], write[s, 1] = q[choice], size[choice]


@compiled
def _follow(
    successor: Integers, chance: Floats, reward: Floats, stake: Floats, policy: Integers
) -> tuple[Integers, Floats, Floats]:
    states, _, outcomes = successor.shape
    next_states = np.empty((states, outcomes), successor.dtype)
    odds, gain = np.empty((states, outcomes)), np.empty((states, 2))
    for s in range(states):
        a = policy[s]
        gain[s, 0], gain[s, 1] = reward[s, a], stake[s, a]
        for o in range(outcomes):
            next_states[s, o], odds[s, o] = successor[s, a, o], chance[s, a, o]
    return next_states, odds, gain


@compiled
def _sweep(
    successor: Integers, chance: Floats, gain: Floats, gamma: float, read: Floats, write: Floats, times: int
) -> Floats:
    for _ in range(times):
        for s in range(len(gain)):
            v = u = 0.0
            for o in range(successor.shape[1]):
                v += chance[s, o] * read[successor[s, o], 0]
                u += chance[s, o] * read[successor[s, o], 1]
            write[s, 0], write[s, 1] = gain[s, 0] + gamma * v, gain[s, 1] + gamma * u
        read, write = write, read
    return read
