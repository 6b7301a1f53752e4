"""Worlds and small MDPs to start from."""

from dataclasses import replace
from typing import Any

from explorer.model.mazes import spiral
from explorer.model.mdp import MDP
from explorer.model.rules import TEXTBOOKS, Portal, Rules
from explorer.model.world import World


def _world(picture: str, rules: Rules = TEXTBOOKS["zhao"]) -> World:
    return World(tuple(picture.split()), rules)


# Zhao, Figure 4.4.
_BOOK = """
    .....
    .XX..
    ..X..
    .XTX.
    .X...
"""
# Russell and Norvig, Figure 17.1.
_FOUR_BY_THREE = """
    ...G
    .#.H
    ....
"""
_FOUR_ROOMS = """
    .....#.....
    .....#.....
    ...........
    .....#.....
    .....#.....
    #.####.....
    .....###.##
    .....#.....
    .....#..T..
    ...........
    .....#.....
"""
# Gymnasium's FrozenLake8x8-v1.
_LARGE_LAKE = """
    ........
    ........
    ...H....
    .....H..
    ...H....
    .HH...H.
    .H..H.H.
    ...H...G
"""
# Sutton and Barto, Example 4.1.
_CORNERS = _world("G... .... .... ...G", TEXTBOOKS["sutton"])
# Sutton and Barto, Example 6.6.
_CLIFF = """
    ............
    ............
    ............
    SCCCCCCCCCCG
"""
# Sutton and Barto, Example 6.5.
_WINDY = """
    ..........
    ..........
    ..........
    S......G..
    ..........
    ..........
    ..........
"""
_BRIDGE = """
    #HHHHH#
    GS....G
    #HHHHH#
"""
_DISCOUNT_GRID = """
    .....
    .#...
    .#G#G
    S....
    HHHHH
"""
# Sutton and Barto, Example 4.3. A state is the capital, and an action the stake.
_GAMBLER = [
    (capital, stake, after if 0 < after < 100 else None, chance, int(after == 100))
    for capital in range(1, 100)
    for stake in range(1, min(capital, 100 - capital) + 1)
    for after, chance in ((capital + stake, 0.4), (capital - stake, 0.6))
]
_RACING = [
    ("cool", "slow", "cool", 1, 1),
    ("cool", "fast", "cool", 0.5, 2),
    ("cool", "fast", "warm", 0.5, 2),
    ("warm", "slow", "cool", 0.5, 1),
    ("warm", "slow", "warm", 0.5, 1),
    ("warm", "fast", None, 1, -10),
]
# Stanford CS221.
_DICE = [("in", "stay", "in", 2 / 3, 4), ("in", "stay", None, 1 / 3, 4), ("in", "quit", None, 1, 10)]
# David Silver's lecture 2.
_STUDENT = [
    ("class 1", "study", "class 2", 1, -2),
    ("class 1", "browse", "phone", 1, -1),
    ("class 2", "study", "class 3", 1, -2),
    ("class 2", "sleep", None, 1, 0),
    ("class 3", "study", None, 1, 10),
    ("class 3", "pub", "class 1", 0.2, 1),
    ("class 3", "pub", "class 2", 0.4, 1),
    ("class 3", "pub", "class 3", 0.4, 1),
    ("phone", "browse", "phone", 1, -1),
    ("phone", "quit", "class 1", 1, 0),
]

PRESETS: dict[str, World | MDP] = {
    "book_5x5": _world(_BOOK),
    "book_5x5_slip": _world(_BOOK, Rules(slip=0.2)),
    "book_2x2": _world(".X .T", Rules(r_forbidden=-1)),  # Zhao, Figure 4.2
    "book_1x2": _world(".T"),  # Zhao, Figure 4.3
    "corridor": _world(".........T"),
    "four_rooms": _world(_FOUR_ROOMS),
    "spiral": World(spiral(9)),
    "sutton": _CORNERS,
    "sutton_evaluation": _CORNERS,
    "portals": World(  # Sutton and Barto, Example 3.5
        (".....",) * 5, Rules(stay=False), portals={(0, 1): Portal((4, 1), 10), (0, 3): Portal((2, 3), 5)}
    ),
    "cliff": _world(_CLIFF, replace(TEXTBOOKS["sutton"], r_forbidden=-100)),
    "windy": _world(_WINDY, replace(TEXTBOOKS["sutton"], wind=(0, 0, 0, 1, 1, 1, 2, 2, 1, 0))),
    "gambler": MDP.from_rows(_GAMBLER, gamma=1),
    "aima3": _world(_FOUR_BY_THREE, TEXTBOOKS["aima3"]),
    "aima4": _world(_FOUR_BY_THREE, TEXTBOOKS["aima4"]),
    "cs188": _world(_FOUR_BY_THREE, TEXTBOOKS["cs188"]),
    "bridge": replace(_world(_BRIDGE, replace(TEXTBOOKS["cs188"], r_forbidden=-100)), rewards={(1, 6): 10}),
    "discount_grid": replace(
        _world(_DISCOUNT_GRID, replace(TEXTBOOKS["cs188"], r_forbidden=-10)), rewards={(2, 4): 10}
    ),
    "racing": MDP.from_rows(_RACING, gamma=1),
    "dice": MDP.from_rows(_DICE, gamma=1),
    "student": MDP.from_rows(_STUDENT, gamma=1),
    "frozen_lake": _world(".... .H.H ...H H..G", TEXTBOOKS["frozen_lake"]),
    "frozen_lake_8x8": _world(_LARGE_LAKE, TEXTBOOKS["frozen_lake"]),
    "two_states": MDP.from_rows(
        [
            ("A", "end", None, 1, 1),
            ("A", "go to B", "B", 1, 0),
            ("B", "b0", None, 1, 0),
            ("B", "b1", None, 1, 3),
        ]
    ),
    "exit_or_continue": MDP.from_rows([("A", "exit", None, 1, 5), ("A", "continue", "A", 1, 1)]),
    "one_state_loop": MDP.from_rows([("A", "loop", "A", 1, 1)]),
}

PRESET_GROUPS = {
    "zhao": ("book_5x5", "book_5x5_slip", "book_2x2", "book_1x2"),
    "mazes": ("corridor", "four_rooms", "spiral"),
    "sutton": ("sutton", "sutton_evaluation", "portals", "cliff", "windy", "gambler"),
    "aima": ("aima3", "aima4"),
    "cs188": ("cs188", "bridge", "discount_grid", "racing"),
    "courses": ("dice", "student"),
    "gymnasium": ("frozen_lake", "frozen_lake_8x8"),
    "small": ("two_states", "exit_or_continue", "one_state_loop"),
}

# Where these differ from the defaults. A run goes on until it shows the digits that its source prints.
PRESET_SETTINGS: dict[str, dict[str, Any]] = {
    "sutton_evaluation": {"initial_policy": "uniform"},
    "portals": {"tolerance": 1e-3},
    "gambler": {"tolerance": 1e-12},  # its stakes only tie once the values are exact
    "aima3": {"tolerance": 1e-5},
    "aima4": {"tolerance": 1e-6},
    "cs188": {"tolerance": 1e-4},
    "bridge": {"tolerance": 1e-4},
    "discount_grid": {"tolerance": 1e-4},
    "dice": {"tolerance": 1e-3},
    "frozen_lake": {"tolerance": 1e-6},
    "frozen_lake_8x8": {"tolerance": 1e-6},
    "exit_or_continue": {"tolerance": 1e-3},
    "one_state_loop": {"tolerance": 1e-3},
}
PRESET_TASKS = {"sutton_evaluation": "evaluation"}
