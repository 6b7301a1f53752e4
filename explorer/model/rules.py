"""The conventions that turn a map into an MDP, and each textbook's choice of them."""

from dataclasses import dataclass, fields

from explorer.model import limits

KINDS = {"empty": ".", "wall": "#", "forbidden": "X", "target": "T", "goal": "G", "hole": "H"}
ACTIONS = ("up", "right", "down", "left", "stay")
ARROWS = "^>v<o"
REWARDS = ("r_target", "r_forbidden", "r_boundary", "r_step")
REWARD_TIMES = ("entry", "exit")


@dataclass(frozen=True)
class Rules:
    gamma: float = 0.9
    r_target: float = 1.0
    r_forbidden: float = -10.0
    r_boundary: float | None = -1.0  # None: a bump pays as any other step into the cell where it stays
    r_step: float = 0.0
    slip: float = 0.0
    stay: bool = True
    reward_on: str = "entry"

    def __post_init__(self) -> None:
        given = [name for name in REWARDS if name != "r_boundary" or self.r_boundary is not None]
        checked = {name: limits.reward(name, getattr(self, name)) for name in given}
        checked |= {"gamma": limits.discount(self.gamma), "slip": limits.number("slip", self.slip, 0, 1)}
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        limits.switch("stay", self.stay)
        limits.choice("reward_on", self.reward_on, REWARD_TIMES)


RULE_NAMES = tuple(rule.name for rule in fields(Rules))

TEXTBOOKS = {
    "zhao": Rules(),
    "sutton": Rules(gamma=1, r_target=-1, r_step=-1, r_boundary=None, stay=False),
    "aima3": Rules(gamma=1, r_forbidden=-1, r_step=-0.04, slip=0.2, stay=False, reward_on="exit"),
    "aima4": Rules(gamma=1, r_forbidden=-1, r_step=-0.04, r_boundary=None, slip=0.2, stay=False),
    "cs188": Rules(r_forbidden=-1, slip=0.2, stay=False, reward_on="exit"),
    "frozen_lake": Rules(gamma=0.99, r_forbidden=0, r_boundary=None, slip=2 / 3, stay=False),
}
