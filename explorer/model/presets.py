"""Worlds and small MDPs to start from."""

from typing import Any

from explorer.model.mazes import spiral
from explorer.model.mdp import MDP
from explorer.model.rules import TEXTBOOKS, Rules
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

PRESETS: dict[str, World | MDP] = {
    "book_5x5": _world(_BOOK),
    "book_5x5_slip": _world(_BOOK, Rules(slip=0.2)),
    "book_2x2": _world(".X .T", Rules(r_forbidden=-1)),  # Zhao, Figure 4.2
    "book_1x2": _world(".T"),  # Zhao, Figure 4.3
    "corridor": _world(".........T"),
    "four_rooms": _world(_FOUR_ROOMS),
    "spiral": World(spiral(9)),
    "sutton": _world("G... .... .... ...G", TEXTBOOKS["sutton"]),  # Sutton and Barto, Example 4.1
    "aima3": _world(_FOUR_BY_THREE, TEXTBOOKS["aima3"]),
    "aima4": _world(_FOUR_BY_THREE, TEXTBOOKS["aima4"]),
    "cs188": _world(_FOUR_BY_THREE, TEXTBOOKS["cs188"]),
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
    "sutton": ("sutton",),
    "aima": ("aima3", "aima4"),
    "cs188": ("cs188",),
    "gymnasium": ("frozen_lake", "frozen_lake_8x8"),
    "small": ("two_states", "exit_or_continue", "one_state_loop"),
}

# Where these differ from the defaults. A run goes on until it shows the digits that its source prints.
PRESET_SETTINGS: dict[str, dict[str, Any]] = {
    "aima3": {"tolerance": 1e-5},
    "aima4": {"tolerance": 1e-6},
    "cs188": {"tolerance": 1e-4},
    "frozen_lake": {"tolerance": 1e-6},
    "frozen_lake_8x8": {"tolerance": 1e-6},
    "exit_or_continue": {"tolerance": 1e-3},
    "one_state_loop": {"tolerance": 1e-3},
}
