"""From a map and its rules to the arrays of an MDP."""

from collections.abc import Mapping, Sequence

import numpy as np

from explorer.model.mdp import MDP, STATE, Flags, Integers
from explorer.model.rules import ACTIONS, CELLS, KINDS, Cell, Portal, Rules, Slip
from explorer.text import InputError

_STAY = ACTIONS.index("stay")
_DOWNWARD, _SIDEWAYS = np.array([-1, 0, 1, 0, 0]), np.array([0, 1, 0, -1, 0])


def _letters_where(trait: str) -> Flags:
    """Indexed by a letter's code."""
    table = np.zeros(128, bool)
    table[[ord(kind.letter) for kind in CELLS.values() if getattr(kind, trait)]] = True
    return table


_IS_STATE, _ENDS, _IS_TARGET = map(_letters_where, ("is_state", "ends", "is_target"))


def grid_mdp(
    rows: Sequence[str], rules: Rules, own_rewards: Mapping[Cell, float], portals: Mapping[Cell, Portal]
) -> MDP:
    shape = height, width = len(rows), len(rows[0])
    letters = np.frombuffer("".join(rows).encode(), np.uint8)
    cells = np.flatnonzero(_IS_STATE[letters])
    size = len(cells)
    if not size:
        raise InputError("error.only_walls")

    by_letter = np.zeros(128)
    for kind in CELLS.values():
        by_letter[ord(kind.letter)] = getattr(rules, kind.pays) if kind.pays else 0
    cell_reward = by_letter[letters]
    for (row, column), own in own_rewards.items():
        cell_reward[row * width + column] = own

    state_at = np.zeros(height * width, STATE)
    state_at[cells] = np.arange(size)
    start = next(iter(state_at[letters == ord(KINDS["start"])].tolist()), None)
    cliffs = letters == ord(KINDS["cliff"])
    state_at[cliffs] = start or 0

    reached, bumps = _moved((letters != ord(KINDS["wall"])).reshape(shape), cells, rules.wind)
    lands, pays = state_at[reached], cell_reward[reached]
    if rules.reward_on == "exit":
        pays = np.where(cliffs[reached], pays, cell_reward[cells, None])
    elif rules.r_boundary is not None:
        pays[bumps] = rules.r_boundary

    actions = ACTIONS if rules.stay else ACTIONS[:_STAY]
    moves, odds = (np.array(part[: len(actions)]) for part in _outcomes(rules.slips))
    successor, payoff = lands.take(moves, axis=1), pays.take(moves, axis=1)
    chance = np.tile(odds, (size, 1, 1))

    letters, cell_reward = letters[cells], cell_reward[cells]
    exits = np.flatnonzero(_ENDS[letters])
    successor[exits] = size
    payoff[exits] = 0 if rules.reward_on == "entry" else cell_reward[exits, None, None]
    certain = exits.tolist()
    for (row, column), ((to_row, to_column), reward) in portals.items():
        certain.append(s := state_at[row * width + column])
        successor[s], payoff[s] = state_at[to_row * width + to_column], reward
    chance[certain] = np.arange(odds.shape[1]) == 0

    targets = np.flatnonzero(_IS_TARGET[letters])
    per_step = cell_reward[targets] * np.where(_ENDS[letters[targets]], 1 - rules.gamma, 1)
    return MDP(
        successor,
        chance,
        payoff,
        rules.gamma,
        shape=shape,
        cells=cells,
        actions=[actions] * size,
        default_action=_STAY if rules.stay else 0,
        targets=targets,
        exits=exits,
        cliffs=np.flatnonzero(cliffs),
        start=start,
        target_pull=float(np.abs(per_step - rules.r_step).max(initial=0)),
    )


def _moved(passable: Flags, cells: Integers, wind: Sequence[int]) -> tuple[Integers, Flags]:
    """Where each of the five moves leads from each cell, and whether it was blocked where it began."""
    height, width = passable.shape
    # A frame of walls around the map makes the edge one more wall.
    stride, framed = width + 2, np.zeros((height + 2, width + 2), bool)
    framed[1:-1, 1:-1] = passable
    is_open, origin = framed.ravel(), (cells + 2 * (cells // width) + stride + 1)[:, None]
    if wind:
        downward = _DOWNWARD - np.array(wind)[cells % width, None]
        at = np.where(is_open[origin + _SIDEWAYS], origin + _SIDEWAYS, origin)
        for step in range(min(max(wind) + 1, height)):
            ahead = at + stride * np.sign(downward)
            at = np.where((step < np.abs(downward)) & is_open[ahead], ahead, at)
        bumps = (at == origin) & ((downward != 0) | (_SIDEWAYS != 0))
        return (at // stride - 1) * width + at % stride - 1, bumps
    bumps = ~is_open[origin + (stride * _DOWNWARD + _SIDEWAYS)]
    return cells[:, None] + ~bumps * (width * _DOWNWARD + _SIDEWAYS), bumps


def _outcomes(slip: Slip) -> tuple[list[list[int]], list[list[float]]]:
    """Each action's moves and their chances: the intended one, then its slips. Staying never slips."""
    used = [n for n, chance in enumerate(slip) if chance]
    turned = [[(a - 1) % 4, (a + 1) % 4, (a + 2) % 4, _STAY] for a in range(4)]
    moves = [[a, *(turned[a][n] for n in used)] for a in range(4)] + [[_STAY] * (len(used) + 1)]
    return moves, [[slip.ahead, *(slip[n] for n in used)]] * 4 + [[1.0] + [0.0] * len(used)]
