"""A gridworld: a map, its rules, and the cells that carry a reward of their own."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from explorer.model import limits, record
from explorer.model.dynamics import grid_mdp
from explorer.model.mdp import MDP
from explorer.model.rules import KINDS, RULE_NAMES, Rules
from explorer.text import InputError, quoted

Cell = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class World:
    rows: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    rewards: Mapping[Cell, float] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        height, width = len(self.rows), len(self.rows[0]) if self.rows else 0
        limits.grid_size(height, width)
        for r, row in enumerate(self.rows):
            if len(row) != width:
                raise InputError("error.ragged", row=r + 1, count=len(row), others=width)
            if rest := row.lstrip("".join(KINDS.values())):
                place = limits.cell_name(r, width - len(rest))
                raise InputError("error.symbol", symbol=quoted(rest[0]), place=place)
        rewards = {}
        for cell, own in self.rewards.items():
            if not isinstance(cell, tuple) or len(cell) != 2:
                raise InputError("error.reward_cell", cell=quoted(cell))
            r, c = limits.whole("row", cell[0], 0, height - 1), limits.whole("column", cell[1], 0, width - 1)
            if self.rows[r][c] == "#":
                raise InputError("error.reward_on_wall", place=limits.cell_name(r, c))
            rewards[r, c] = limits.reward(limits.cell_name(r, c), own)
        object.__setattr__(self, "rewards", dict(sorted(rewards.items())))

    @classmethod
    def from_text(
        cls,
        text: str,
        legend: Mapping[str, str] | None = None,
        rewards: Mapping[Cell, float] | None = None,
        answers: Mapping[str, bool] | None = None,
        **rules: Any,
    ) -> "World":
        """From a map in any form that the page can open, or a saved experiment.

        ``legend`` overrides what symbols mean, as in ``{"#": "forbidden"}``. ``rewards`` gives cells
        rewards of their own, by 0-based (row, column). ``answers`` settles what the map leaves unclear.
        """
        from explorer.files.maps.reading import read_map

        if not isinstance(text, str):
            raise InputError("error.not_text", value=quoted(text))
        for name, given in (("legend", legend), ("rewards", rewards), ("answers", answers)):
            if given is not None and not isinstance(given, Mapping):
                raise InputError("error.not_a_dict", name=name, value=quoted(given))
        if record.is_saved_file(text):
            world = cls.from_record(record.part(record.opened(text), "world", dict))
        else:
            reading = read_map(text, answers)
            rows, own = reading.interpret(legend or {})
            world = cls(rows, rewards=own).with_rules(**reading.rules)
        return replace(world, rewards={**world.rewards, **(rewards or {})}).with_rules(**rules)

    @classmethod
    def from_file(
        cls, path: str | PathLike[str], legend: Mapping[str, str] | None = None, **rules: Any
    ) -> "World":
        """As :meth:`from_text`, from a UTF-8 file."""
        return cls.from_text(limits.text_of(Path(path)), legend, **rules)

    @classmethod
    def from_record(cls, saved: Mapping[str, Any]) -> "World":
        rewards = {}
        for entry in record.items(saved, "rewards", dict):
            row, column, own = record.exactly(entry, ("row", "column", "reward")).values()
            side = limits.MAX_SIDE
            rewards[limits.whole("row", row, 1, side) - 1, limits.whole("column", column, 1, side) - 1] = own
        rules = Rules(**record.exactly(record.part(saved, "rules", dict), RULE_NAMES))
        return cls(tuple(record.items(saved, "map", str)), rules, rewards)

    def to_record(self) -> dict[str, Any]:
        rewards = [{"row": r + 1, "column": c + 1, "reward": own} for (r, c), own in self.rewards.items()]
        return {"map": list(self.rows), "rules": asdict(self.rules), "rewards": rewards}

    def to_text(self) -> str:
        return "\n".join(self.rows)

    def to_mdp(self) -> MDP:
        return grid_mdp(self.rows, self.rules, self.rewards)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def gamma(self) -> float:
        return self.rules.gamma

    def with_rules(self, **rules: Any) -> "World":
        limits.known_names(rules, RULE_NAMES)
        return replace(self, rules=replace(self.rules, **rules))

    def painted(self, cells: Iterable[Cell], letter: str) -> "World":
        """With these cells made plain cells of one kind."""
        cells = set(cells)
        rewards = {cell: own for cell, own in self.rewards.items() if cell not in cells}
        return World(overwritten(self.rows, cells, letter), self.rules, rewards)

    def resized(self, height: int, width: int) -> "World":
        """Cropped, or padded with empty cells, at the bottom and on the right."""
        limits.grid_size(height, width)
        rewards = {(r, c): own for (r, c), own in self.rewards.items() if r < height and c < width}
        return World(fitted(self.rows, height, width), self.rules, rewards)


def overwritten(rows: Iterable[str], cells: Iterable[Cell], letter: str) -> tuple[str, ...]:
    grid = [list(row) for row in rows]
    for r, c in cells:
        grid[r][c] = letter
    return tuple(map("".join, grid))


def fitted(rows: Iterable[str], height: int, width: int) -> tuple[str, ...]:
    return tuple(row[:width].ljust(width, ".") for row in [*rows, *[""] * height][:height])
