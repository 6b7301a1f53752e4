"""Routes to a target. Where moves slip, a route is the likeliest sequence of outcomes that gets there."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from explorer.model.mdp import MDP, Flags, Floats, Integers
from explorer.solver.bellman import compiled

# Among equally likely routes, the shortest wins.
_STEP_COST = 1e-6


class Routes(NamedTuple):
    steps: Floats  # to the target; ∞ where none is reached
    onward: Integers  # the next state on the route; negative at its end, and where there is none


def likeliest_routes(mdp: MDP, allowed: Flags) -> Routes:
    """From every state, using only the allowed actions (S × A)."""
    if not mdp.targets.size:
        return Routes(np.full(mdp.size, np.inf), np.full(mdp.size, -1))
    used = np.flatnonzero(allowed[:, :, None] & (mdp.chance > 0) & (mdp.successor < mdp.size))
    starts = np.searchsorted(used, np.arange(mdp.size + 1) * mdp.chance[0].size)
    cost = _STEP_COST - np.log(mdp.chance.ravel()[used])
    # Transposing keeps parallel edges apart, where building from coordinates would add them up.
    forwards = csr_array((cost, mdp.successor.ravel()[used].astype(np.int32), starts), (mdp.size,) * 2)
    total, onward, _ = dijkstra(
        forwards.T.tocsr(), indices=mdp.targets, min_only=True, return_predecessors=True
    )
    return Routes(_count_steps(np.argsort(total), onward, np.where(total == 0, 0, np.inf)), onward)


@compiled
def _count_steps(nearest_first: Integers, onward: Integers, steps: Floats) -> Floats:
    for s in nearest_first:
        if onward[s] >= 0:
            steps[s] = steps[onward[s]] + 1
    return steps
