"""The Python API against QuantEcon and mdpsolver. The peers' models are built outside their timings."""

import time
from dataclasses import replace
from functools import partial

import mdpsolver
import numpy as np
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix

from explorer import compare
from explorer.solver.optimum import find_optimum
from tests.benchmarks.common import KINDS, SIZES, label, ms, seconds, times, world_of

ACCURACY = 1e-11  # asked of the peers, in the max norm. Ours is exact to rounding.


def quantecon_model(mdp):
    states, actions, outcomes = mdp.chance.shape
    pairs = np.arange(states * actions)
    moves = csr_matrix(
        (mdp.chance.ravel(), (pairs.repeat(outcomes), mdp.successor.ravel())), (len(pairs), states)
    )
    moves.eliminate_zeros()
    return DiscreteDP(mdp.reward.ravel(), moves, mdp.gamma, pairs // actions, pairs % actions)


def quantecon_compare(model, optimal, iterations):
    """The same iterations, recorded. It is given v*, and tracks neither ties nor settling."""
    for algorithm, count in iterations.items():
        values, record = np.zeros(model.num_states), []
        for _ in range(count):
            policy = np.empty(model.num_states, int)
            values = model.bellman_operator(values, sigma=policy)
            if algorithm == "tpi":
                sweep = model.T_sigma(policy)
                values = sweep(sweep(values))
            elif algorithm == "pi":
                values = model.evaluate_policy(policy)
            record.append((values, policy, np.linalg.norm(values - optimal)))


def comparing(seed):
    warm = world_of("open", 5, 0, 0)
    compare(warm)
    quantecon_compare(quantecon_model(warm.to_mdp()), 0, {"vi": 1, "tpi": 1, "pi": 1})
    for kind, slip in KINDS:
        row = {"World": label(kind, slip)}
        for side in SIZES:
            world = world_of(kind, side, slip, seed)
            runs = compare(world)
            counts = {algorithm: run.iterations for algorithm, run in runs.items()}
            optimum = runs["vi"].optimum
            theirs = seconds(
                partial(quantecon_compare, quantecon_model(optimum.mdp), optimum.values[:-1, 0], counts)
            )
            ours = seconds(partial(compare, world))
            row[f"{side} × {side}"] = f"{times(theirs / ours)} ({ms(ours)})"
        yield row


def peer_times(mdp, optimal):
    """Of each method that reaches the accuracy."""
    model = quantecon_model(mdp)
    for method, cap in (("vi", 10**5), ("mpi", 10**5), ("pi", 100)):
        solve = partial(model.solve, method, epsilon=ACCURACY, max_iter=cap)
        if abs(solve().v - optimal).max() <= 10 * ACCURACY:
            yield seconds(solve, 0.2), f"QuantEcon {method}"
    rows = [model.Q[pair] for pair in range(model.Q.shape[0])]
    by_state = [rows[first : first + 5] for first in range(0, len(rows), 5)]
    given = {
        "discount": mdp.gamma,
        "rewards": mdp.reward.tolist(),
        "tranMatProbs": [[row.data.tolist() for row in state] for state in by_state],
        "tranMatColumns": [[row.indices.tolist() for row in state] for state in by_state],
    }
    for method in ("vi", "mpi", "pi"):
        for update, parallel in (("standard", True), ("standard", False), ("gs", False)):
            durations = []
            for _ in range(3):
                peer = mdpsolver.model()
                peer.mdp(**given)
                start = time.perf_counter()
                peer.solve(method, ACCURACY, update, parallel=parallel)
                durations.append(time.perf_counter() - start)
            if abs(np.array(peer.getValueVector()) - optimal).max() <= 10 * ACCURACY:
                yield np.median(durations), f"mdpsolver {method} {update}"


def finding_the_optimum(seed):
    for kind, slip in KINDS:
        row = {"World": label(kind, slip)}
        for side in (30, 100):
            mdp = world_of(kind, side, slip, seed).to_mdp()
            theirs, name = min(peer_times(mdp, find_optimum(mdp).values[:-1, 0]))
            ours = seconds(lambda mdp=mdp: find_optimum(replace(mdp)))
            row[f"{side} × {side}"] = f"{times(theirs / ours)} ({ms(ours)}; {name})"
        yield row
