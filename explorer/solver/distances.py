"""How far a target is. Where moves slip, a route is the likeliest sequence of outcomes that gets there."""

import numpy as np

from explorer.model.mdp import MDP, Flags, Floats
from explorer.solver.endings import incoming, steps_to
from explorer.solver.kernels.graphs import cheapest_paths

# Among equally likely routes, the shortest wins.
_STEP_COST = 1e-6


def steps_to_target(mdp: MDP, allowed: Flags) -> Floats:
    """From every state, using only the allowed actions (S × A). ∞ where no target is reached."""
    if not mdp.targets.size:
        return np.full(mdp.size, np.inf)
    used = allowed[:, :, None] & (mdp.chance > 0)
    if mdp.chance.shape[2] == 1:
        goals = np.zeros(mdp.size + 1, bool)
        goals[mdp.targets] = True
        steps = steps_to(goals, mdp.successor, used)[:-1]
        return np.where(steps < 0, np.inf, steps)
    starts, edges = incoming(mdp.successor, used)
    origins = (edges // mdp.chance[0].size).astype(np.int32)
    return cheapest_paths(starts, origins, _STEP_COST - np.log(mdp.chance.ravel()[edges]), mdp.targets)[:-1]
