"""The Python API against QuantEcon and mdpsolver. The peers' models are built outside their timings."""

import time
from dataclasses import replace
from functools import partial

import mdpsolver
import numpy as np
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix

from explorer import compare
from explorer.solver.optimum import OPTIMAL, find_optimum
from explorer.solver.progress import finish
from tests.benchmarks.common import KINDS, SIZES, label, ms, seconds, times, world_of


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
            peer = partial(quantecon_compare, quantecon_model(optimum.mdp), optimum.values[:-1, 0], counts)
            # In turns, so that a change in the machine's load falls on both.
            rounds = [[seconds(work, 0.1) for work in (peer, partial(compare, world))] for _ in range(7)]
            theirs, ours = np.median(rounds, axis=0)
            row[f"{side} × {side}"] = f"{times(theirs / ours)} ({ms(ours)})"
        yield row


def peer_methods(mdp):
    """Functions from a tolerance to the seconds taken and the values found."""
    model = quantecon_model(mdp)

    def quantecon(method, start, tolerance):
        began = time.perf_counter()
        values = model.solve(method, start, tolerance, max_iter=100 if method == "pi" else 10_000).v
        return time.perf_counter() - began, values

    rows = [model.Q[pair] for pair in range(model.Q.shape[0])]
    by_state = [rows[first : first + 5] for first in range(0, len(rows), 5)]
    given = {
        "discount": mdp.gamma,
        "rewards": mdp.reward.tolist(),
        "tranMatProbs": [[row.data.tolist() for row in state] for state in by_state],
        "tranMatColumns": [[row.indices.tolist() for row in state] for state in by_state],
    }

    def other(method, update, parallel, tolerance):
        peer = mdpsolver.model()
        peer.mdp(**given)
        began = time.perf_counter()
        # It has no cap on iterations, and never meets a tolerance below rounding.
        peer.solve(method, max(tolerance, 1e-13), update, parallel=parallel)
        return time.perf_counter() - began, peer.getValueVector()

    for method in ("vi", "mpi", "pi"):
        yield from (partial(quantecon, method, start) for start in (None, np.zeros(mdp.size)))
        for update, parallel in (("standard", True), ("standard", False), ("gs", False)):
            yield partial(other, method, update, parallel)


def quickest(methods, optimal, slack):
    """The least time in which any method gets every state within its slack, at any tolerance tried."""
    best = np.inf
    for method in methods:
        for tolerance in (1e-9, 1e-11, 1e-13, 1e-15, 1e-30, 1e-300):
            duration, values = method(tolerance)
            if duration > 2 * best or duration > 2:
                break
            if (abs(values - optimal) <= slack).all():
                best = min(best, np.median([method(tolerance)[0] for _ in range(5)]))
                break
    return best


def finding_the_optimum(seed):
    for kind, slip in KINDS:
        row = {"World": label(kind, slip)}
        for side in (30, 100):
            mdp = world_of(kind, side, slip, seed).to_mdp()
            optimal, size = finish(find_optimum(mdp)).values[:-1].T
            ours = seconds(lambda mdp=mdp: finish(find_optimum(replace(mdp))))
            methods = list(peer_methods(mdp))
            # Ours is exact to rounding in every state. Peers get off with what tells optimal actions apart.
            same, looser = (quickest(methods, optimal, slack) for slack in (OPTIMAL * size + 1e-300, 1e-10))
            row[f"{side} × {side}"] = f"{times(same / ours)} ({ms(ours)})"
            row[f"{side} × {side}, peers to 1e−10"] = times(looser / ours)
        yield row
