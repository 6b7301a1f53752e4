"""`bellman`'s steps, state by state. They sweep in place when they read the array that they write."""

from collections.abc import Sized

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import TIE, UNDERFLOW, compiled, direct, unsigned

BATCH = 64  # the states whose q-values are compared together
_FEW_OUTCOMES = 8  # an action with more is a table's, whose padding comes last and is worth skipping


@compiled
def improve(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    values: Floats,
    current: Integers,
    in_place: bool,
    actions: Sized,
    outcomes: Sized,
) -> tuple[Floats, Integers, Integers]:
    S, A, O = len(current), len(actions), len(outcomes)
    width, batch = (A + 7) // 8, 1 if in_place else BATCH
    swept, chosen, masks = values.copy(), current.copy(), np.empty(S * width, np.uint8)
    to, p_of = direct(successor.reshape(-1, A, O)), direct(chance.reshape(-1, A, O))
    r, policy, best = direct(gain.reshape(-1, A, 2)), direct(chosen), direct(masks)
    read, write = direct((swept if in_place else values).reshape(-1, 2)), direct(swept.reshape(-1, 2))
    q, size = direct(np.empty((A, BATCH))), direct(np.empty((A, BATCH)))
    bars, ties = direct(np.empty(BATCH)), direct(np.empty((width, BATCH), np.int64))
    for first in range(0, S, batch):
        count = min(batch, S - first)
        for n in range(count):
            s = unsigned(first + n)
            for a in range(A):
                v = u = -0.0
                for o in range(O):
                    p, t = p_of[s, a, o] if O > 1 else 1.0, to[s, a, o]
                    if O > _FEW_OUTCOMES and p == 0:
                        break
                    v += p * read[t, 0]
                    u += p * read[t, 1]
                q[a, n], size[a, n] = r[s, a, 0] + gamma * v, r[s, a, 1] + gamma * u
        # With no lookups in them, these loops take several states in each instruction.
        for n in range(count):
            top, top_size = q[0, n], size[0, n]
            for a in range(1, A):
                v, u = q[a, n], size[a, n]
                top, top_size = v if v > top else top, u if v > top else top_size
            bars[n] = top - (TIE * top_size + UNDERFLOW)
        for byte in range(width):
            for n in range(count):
                tied = 0
                for bit in range(min(8, A - 8 * byte)):
                    row = unsigned(8 * byte + bit)
                    tied |= (q[row, n] + TIE * size[row, n] >= bars[n]) << bit
                ties[byte, n] = tied
        for n in range(count):
            s = unsigned(first + n)
            a = policy[s]
            if a < 0 or not ties[unsigned(a >> 3), n] >> (a & 7) & 1:
                a = 0
                while a < A - 1 and not ties[unsigned(a >> 3), n] >> (a & 7) & 1:
                    a += 1
                policy[s] = a
            write[s, 0], write[s, 1] = q[unsigned(a), n], size[unsigned(a), n]
            for byte in range(width):
                best[unsigned(s * width + byte)] = ties[byte, n]
    return swept, chosen, masks


@compiled
def follow(
    successor: Integers, chance: Floats, gain: Floats, policy: Integers, actions: Sized, outcomes: Sized
) -> tuple[Integers, Floats, Floats]:
    S, A, O = len(policy), len(actions), len(outcomes)
    to, p_of, r = successor.reshape(-1, A, O), chance.reshape(-1, A, O), gain.reshape(-1, A, 2)
    next_states, gains = np.empty((S, O), successor.dtype), np.empty((S, 2))
    odds = np.empty((S, O))
    for s in range(S):
        a = unsigned(policy[s])
        gains[s, 0], gains[s, 1] = r[s, a, 0], r[s, a, 1]
        for o in range(O):
            next_states[s, o] = to[s, a, o]
            odds[s, o] = p_of[s, a, o] if O > 1 else 1.0
    return next_states, odds, gains


@compiled
def sweep(
    successor: Integers,
    chance: Floats,
    gain: Floats,
    gamma: float,
    outcomes: Sized,
    values: Floats,
    times: int,
    in_place: bool,
) -> Floats:
    O = len(outcomes)
    to, p_of = direct(successor.reshape(-1, O)), direct(chance.reshape(-1, O))
    r = direct(gain.reshape(-1, 2))
    read = values.copy()
    write = read if in_place else values.copy()
    for _ in range(times):
        old, new = direct(read.reshape(-1, 2)), direct(write.reshape(-1, 2))
        for s in range(len(gain)):
            v = u = -0.0
            for o in range(O):
                p, t = p_of[s, o] if O > 1 else 1.0, to[s, o]
                v += p * old[t, 0]
                u += p * old[t, 1]
            new[s, 0], new[s, 1] = r[s, 0] + gamma * v, r[s, 1] + gamma * u
        read, write = write, read
    return read
