"""Where moves can lead. Without a discount that decides what has a value.

A total is finite when the episode ends, or goes on in a loop that pays nothing: that is called resting.
"""

import numpy as np

from explorer.model.mdp import ACTION, MDP, STATE, Flags, Floats, Integers
from explorer.solver.bellman import TIE, Chain, follow
from explorer.solver.kernels.graphs import breadth_first, components, drop_dead_ends


def incoming(successor: Integers, used: Flags) -> tuple[Integers, Integers]:
    """edges[starts[t]:starts[t + 1]] are the flat positions of the used outcomes that lead to t."""
    edges = np.flatnonzero(used)
    ends = successor.ravel()[edges]
    starts = np.zeros(len(successor) + 2, np.uint32)
    starts[1:] = np.bincount(ends, minlength=len(successor) + 1).cumsum()
    return starts, edges[np.argsort(ends, kind="stable")]


def steps_to(goals: Flags, successor: Integers, used: Flags) -> Integers:
    """The fewest used outcomes from each state, and from the end, to one of the goals (S + 1). −1 if none."""
    starts, edges = incoming(successor, used)
    origins = (edges // successor[0].size).astype(STATE)
    return breadth_first(starts, origins, np.flatnonzero(goals), False)[1]


def can_end(successor: Integers, used: Flags, resting: Flags | None = None) -> Flags:
    """The states from which these outcomes can lead to the end, or to a resting state."""
    goals = np.append(np.zeros(len(successor), bool) if resting is None else resting, True)
    return steps_to(goals, successor, used)[:-1] >= 0


def is_free(gain: Floats) -> Flags:
    """Where the expected reward is 0, but for rounding."""
    return np.asarray(np.abs(gain[..., 0]) <= TIE * gain[..., 1])


def at_rest(chain: Chain) -> Flags:
    """The states from which a policy never again gains or loses."""
    return steps_to(np.append(~is_free(chain.gain), False), chain.successor, chain.chance > 0)[:-1] < 0


def sustainable(mdp: MDP, allowed: Flags) -> Flags:
    """Those of the allowed actions after which, unless the episode ends, there is always another."""
    kept = allowed.copy()
    starts, edges = incoming(mdp.successor, kept[:, :, None] & (mdp.chance > 0))
    drop_dead_ends(starts, edges // mdp.chance.shape[2], kept, kept.sum(axis=1))
    return kept


def on_loops(mdp: MDP, allowed: Flags, wanted: Flags) -> Flags:
    """Those of the allowed actions that a policy can repeat for ever; none, if that is no wanted one."""
    possible = mdp.chance > 0
    allowed = allowed & ~(possible & (mdp.successor == mdp.size)).any(axis=2)
    while (allowed & wanted).any():
        allowed = sustainable(mdp, allowed)
        leads_to = np.where(allowed[:, :, None] & possible, mdp.successor, STATE(mdp.size))
        part = np.append(components(leads_to.reshape(mdp.size, -1)), -1)
        leaves = allowed & (possible & (part[mdp.successor] != part[:-1, None, None])).any(axis=2)
        if not leaves.any() and (allowed & wanted).any():
            return allowed
        allowed &= ~leaves
    return np.zeros_like(allowed)


def arrives(chain: Chain, may_rest: Flags) -> Flags:
    """The states from which a policy can end, or come to rest where it may."""
    return can_end(chain.successor, chain.chance > 0, at_rest(chain) & may_rest)


def arriving(mdp: MDP, policy: Integers, allowed: Flags, may_rest: Flags) -> Integers:
    """The policy, with the arrows that never arrive turned to allowed ones that do, where there are any."""
    done = arrives(follow(mdp, policy), may_rest)
    if done.all():
        return policy
    resting = sustainable(mdp, allowed & is_free(mdp.gain) & may_rest[:, None])
    policy = np.where(~done & resting.any(axis=1), resting.argmax(axis=1), policy)
    return towards(mdp, done | resting.any(axis=1), policy, allowed)


def towards(mdp: MDP, goals: Flags, policy: Integers, allowed: Flags) -> Integers:
    """Outside the goals, the allowed action that heads most surely for one of them or for the end."""
    used = allowed[:, :, None] & (mdp.chance > 0)
    steps = steps_to(np.append(goals, True), mdp.successor, used)
    after = np.where(steps < 0, mdp.size, steps)[mdp.successor]
    nearer = (used & (after < steps[:-1, None, None])).any(axis=2)
    surest = np.where(nearer, mdp.expected(after.astype(float)), np.inf).argmin(axis=1)
    return np.where(steps[:-1] > 0, surest, policy).astype(ACTION)
