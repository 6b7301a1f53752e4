"""A problem's picture, without results."""

from typing import Any

import numpy as np

from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.text import figure


def outline(problem: World | MDP, language: str) -> dict[str, Any]:
    """Enough to draw the problem before it is solved, or when it cannot be."""
    if isinstance(problem, World):
        height, width = problem.shape
        rewards = [[r * width + c, own] for (r, c), own in problem.rewards.items()]
        return {
            "rows": height,
            "columns": width,
            "map": problem.to_text(),
            "rewards": rewards,
            "stay": problem.rules.stay,
        }
    edges = [
        {
            "from": s,
            "action": a,
            "to": int(problem.successor[s, a, o]),
            "name": problem.action_name(s, a).text(language),
            "detail": ("" if problem.chance[s, a, o] == 1 else f"p = {figure(problem.chance[s, a, o], 3)}, ")
            + f"r = {figure(problem.payoff[s, a, o])}",
        }
        for s, a, o in np.argwhere(problem.chance).tolist()
    ]
    return {"states": problem.states, "edges": edges, "map": ""}
