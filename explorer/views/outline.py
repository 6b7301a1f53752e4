"""A problem's picture, without results."""

from typing import Any

import numpy as np

from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.text import significant

MOST_IN_DIAGRAM = 12  # states; more are shown as a chart of value and best actions by state
_MOST_EDGES = 150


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
            "portals": [
                [r * width + c, to_r * width + to_c, reward]
                for (r, c), ((to_r, to_c), reward) in problem.portals.items()
            ],
            "wind": list(problem.rules.wind or (0,) * width),
            "slip": {"ahead": problem.rules.slips.ahead, **problem.rules.slips._asdict()},
        }
    states = [problem.state_name(s).text(language) for s in range(problem.size)]
    if problem.size > MOST_IN_DIAGRAM or np.count_nonzero(problem.chance) > _MOST_EDGES:
        names = {name: problem.worded(name).text(language) for name in set().union(*problem.actions)}
        actions = [[names[name] for name in own] for own in problem.actions]
        return {"chart": True, "states": states, "actions": actions, "map": ""}
    edges = [
        {
            "from": s,
            "action": a,
            "to": int(problem.successor[s, a, o]),
            "name": problem.action_name(s, a).text(language),
            **_edge_labels(problem.chance[s, a, o], problem.payoff[s, a, o]),
        }
        for s, a, o in np.argwhere(problem.chance).tolist()
    ]
    return {"states": states, "edges": edges, "map": ""}


def _edge_labels(chance: float, reward: float) -> dict[str, str]:
    """In full, and for where room is short."""
    detail, brief = f"r = {significant(reward)}", ("+" if reward > 0 else "") + significant(reward, 3)
    if chance == 1:
        return {"detail": detail, "brief": brief}
    return {
        "detail": f"p = {significant(chance, 3)}, {detail}",
        "brief": f"{brief}, {significant(100 * chance, 3)}%",
    }
