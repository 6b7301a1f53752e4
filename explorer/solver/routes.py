"""Routes to a target. Where moves slip, a route is the likeliest sequence of outcomes that gets there."""

from typing import NamedTuple

import numpy as np

from explorer.model.mdp import MDP, Flags, Floats, Integers
from explorer.solver.endings import incoming
from explorer.solver.kernels.graphs import cheapest_paths

# Among equally likely routes, the shortest wins.
_STEP_COST = 1e-6


class Routes(NamedTuple):
    steps: Floats  # to the target; ∞ where none is reached
    onward: Integers  # the next state on the route; negative at its end, and where there is none


def likeliest_routes(mdp: MDP, allowed: Flags) -> Routes:
    """From every state, using only the allowed actions (S × A)."""
    if not mdp.targets.size:
        return Routes(np.full(mdp.size, np.inf), np.full(mdp.size, -1))
    starts, edges = incoming(mdp.successor, allowed[:, :, None] & (mdp.chance > 0))
    origins = (edges // mdp.chance[0].size).astype(np.int32)
    cost = _STEP_COST - np.log(mdp.chance.ravel()[edges])
    steps, onward = cheapest_paths(starts, origins, cost, mdp.targets)
    return Routes(steps[:-1], onward[:-1])
