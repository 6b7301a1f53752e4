"""`elimination.eliminate` for so few states that arranging a band would take longer than the work."""

import numpy as np

from explorer.model.mdp import Floats, Integers
from explorer.solver.kernels import compiled

FEW_STATES = 128


@compiled
def eliminate_few(successor: Integers, chance: Floats, gain: Floats, gamma: float) -> Floats:
    size = len(gain)
    # After a row's moves come its chance of stopping, its reward and its |reward|.
    rows, values = np.zeros((size, size + 3)), np.zeros((size + 1, 2))
    for s in range(size):
        rows[s, size], rows[s, size + 1], rows[s, size + 2] = 1 - gamma, gain[s, 0], gain[s, 1]
        for o in range(successor.shape[1]):
            rows[s, successor[s, o]] += gamma * chance[s, o]
    for s in range(size):
        onward = rows[s, s + 1 :]
        leaves = onward[:-2].sum()
        for n in range(len(onward)):
            onward[n] /= leaves
        for other in range(s + 1, size):
            arrival = rows[other, s]
            if arrival > 0:
                passed = rows[other, s + 1 :]
                for n in range(len(onward)):
                    passed[n] += arrival * onward[n]
    for s in range(size - 1, -1, -1):
        v, u = rows[s, size + 1], rows[s, size + 2]
        for t in range(s + 1, size):
            if rows[s, t] > 0:
                v += rows[s, t] * values[t, 0]
                u += rows[s, t] * values[t, 1]
        values[s, 0], values[s, 1] = v, u
    return values
