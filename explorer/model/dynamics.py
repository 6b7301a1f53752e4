"""From a map and its rules to the arrays of an MDP."""

from collections.abc import Mapping, Sequence

import numpy as np

from explorer.model.mdp import MDP, STATE
from explorer.model.rules import ACTIONS, Rules
from explorer.text import InputError

_STAY = ACTIONS.index("stay")


def grid_mdp(rows: Sequence[str], rules: Rules, own_rewards: Mapping[tuple[int, int], float]) -> MDP:
    height, width = len(rows), len(rows[0])
    letters = np.frombuffer("".join(rows).encode(), np.uint8)
    cells = np.flatnonzero(letters != ord("#"))
    size = len(cells)
    if not size:
        raise InputError("error.only_walls")

    by_letter = np.full(128, rules.r_step)
    by_letter[list(b"TG")] = rules.r_target
    by_letter[list(b"XH")] = rules.r_forbidden
    cell_reward = by_letter[letters]
    for (row, column), own in own_rewards.items():
        cell_reward[row * width + column] = own
    letters, cell_reward = letters[cells], cell_reward[cells]

    # A frame of walls around the map makes the edge one more wall.
    stride = width + 2
    framed = cells + 2 * (cells // width) + stride + 1
    state_at = np.full((height + 2) * stride, -1)
    states = state_at[framed] = np.arange(size)
    ahead = state_at[framed[:, None] + [-stride, 1, stride, -1, 0]]
    bumps = ahead < 0
    lands = np.where(bumps, states[:, None], ahead)
    if rules.reward_on == "entry":
        pays = cell_reward[lands]
        if rules.r_boundary is not None:
            pays[bumps] = rules.r_boundary
    else:
        pays = np.repeat(cell_reward[:, None], len(ACTIONS), axis=1)

    # An action's outcomes are the intended move, then the moves on either side of it in the cycle.
    actions = ACTIONS if rules.stay else ACTIONS[:_STAY]
    moves = [[a, (a - 1) % 4, (a + 1) % 4] for a in range(4)] + [[_STAY] * 3]
    odds = [[1 - rules.slip, rules.slip / 2, rules.slip / 2]] * 4 + [[1.0, 0.0, 0.0]]
    used = np.s_[: len(actions), : 3 if rules.slip else 1]
    successor = lands.astype(STATE).take(np.array(moves)[used], axis=1)
    payoff = pays.take(np.array(moves)[used], axis=1)
    chance = np.tile(np.array(odds)[used], (size, 1, 1))

    is_goal = letters == ord("G")
    exits = np.flatnonzero(is_goal | (letters == ord("H")))
    successor[exits] = size
    chance[exits] = 0
    chance[exits, :, 0] = 1
    if rules.reward_on == "entry":
        payoff[exits] = 0

    targets = np.flatnonzero(is_goal | (letters == ord("T")))
    per_step = cell_reward[targets] * np.where(is_goal[targets], 1 - rules.gamma, 1)
    return MDP(
        successor,
        chance,
        payoff,
        rules.gamma,
        shape=(height, width),
        cells=cells,
        actions=[actions] * size,
        default_action=_STAY if rules.stay else 0,
        targets=targets,
        exits=exits,
        lure=float(np.abs(per_step - rules.r_step).max(initial=0)),
    )
