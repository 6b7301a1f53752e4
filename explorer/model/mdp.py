"""A finite MDP as arrays: S states, A actions, and O outcomes for each action.

State number S is the end of the episode, whose value is always 0. Actions that a state lacks, and
outcomes that an action lacks, are padding with probability 0.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from explorer.model import limits
from explorer.model.table import Row, checked_rows
from explorer.text import InputError, Phrase, figure

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

STATE = np.uint16


@dataclass(frozen=True, eq=False, repr=False)
class MDP:
    successor: Integers  # S × A × O
    chance: Floats  # S × A × O
    payoff: Floats  # S × A × O
    gamma: float
    shape: tuple[int, ...]  # of the arrays that users get: (rows, columns), or (S,)
    cells: Integers  # each state's flat position in that shape
    actions: Sequence[Sequence[str]]  # each state's action names
    default_action: int = 0
    rows: tuple[Row, ...] = ()  # the table that a typed MDP came from
    targets: Integers = field(default_factory=lambda: np.empty(0, int))
    exits: Integers = field(default_factory=lambda: np.empty(0, int))  # goals and holes
    lure: float = 0.0  # what reaching the best target one step sooner is worth

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[Any]], gamma: float = 0.9) -> "MDP":
        """From rows of (state, action, next state, probability, reward). A next state of None ends."""
        table = checked_rows(rows)
        outcomes: dict[str, dict[str, list[Row]]] = {name: {} for name in _in_order_of_appearance(table)}
        for row in table:
            outcomes[row.state].setdefault(row.action, []).append(row)
        numbers: dict[str | None, int] = {name: s for s, name in enumerate([*outcomes, None])}
        size = len(outcomes)
        most_outcomes = max(len(group) for actions in outcomes.values() for group in actions.values())
        shape = (size, max(map(len, outcomes.values())), most_outcomes)
        successor, chance, payoff = np.full(shape, size, STATE), np.zeros(shape), np.zeros(shape)
        for s, actions in enumerate(outcomes.values()):
            for a, group in enumerate(actions.values()):
                total = sum(row.probability for row in group)
                for o, row in enumerate(group):
                    successor[s, a, o] = numbers[row.next_state]
                    chance[s, a, o] = row.probability / total
                    payoff[s, a, o] = row.reward
        names = tuple(tuple(actions) for actions in outcomes.values())
        gamma = limits.discount(gamma)
        return cls(successor, chance, payoff, gamma, (size,), np.arange(size), names, rows=table)

    def __repr__(self) -> str:
        return f"<MDP with {self.size} states, gamma={self.gamma}>"

    @property
    def size(self) -> int:
        return len(self.cells)

    @property
    def is_grid(self) -> bool:
        return len(self.shape) == 2

    @cached_property
    def states(self) -> tuple[str, ...]:
        """The states' names."""
        return _in_order_of_appearance(self.rows) or tuple(f"s{s + 1}" for s in range(self.size))

    @cached_property
    def available(self) -> Flags:
        """S × A: the actions that each state has."""
        return np.asarray(self.expected(np.ones(self.chance.shape)) > 0)

    @cached_property
    def reward(self) -> Floats:
        """S × A: the expected reward, −∞ for an action that the state lacks."""
        return np.where(self.available, self.expected(self.payoff), -np.inf)

    @cached_property
    def stake(self) -> Floats:
        """S × A: the expected |reward|, against which rounding is judged."""
        return self.expected(np.abs(self.payoff))

    def expected(self, by_outcome: Floats) -> Floats:
        return np.asarray(np.einsum("sao,sao->sa", self.chance, by_outcome))

    def place(self, state: int) -> Phrase:
        """How messages name a state."""
        if self.is_grid:
            return limits.cell_name(*divmod(int(self.cells[state]), self.shape[1]))
        return Phrase("name.state", name=self.states[state])

    def action_name(self, state: int, action: int) -> Phrase:
        name = self.actions[state][action]
        return Phrase(f"name.{name}") if self.is_grid else Phrase("name.own", name=name)

    def spread(self, by_state: NDArray[Any], fill: float = np.nan) -> NDArray[Any]:
        """An array over states, laid out for users: as a grid with ``fill`` on the walls."""
        laid_out = np.full((np.prod(self.shape), *by_state.shape[1:]), fill, by_state.dtype)
        laid_out[self.cells] = by_state
        return laid_out.reshape(*self.shape, *by_state.shape[1:])

    def require_well_posed(self) -> None:
        """Without discounting, values exist only if the episode can end and putting that off costs."""
        if self.gamma < 1:
            return
        ends = np.zeros(self.size + 1, bool)
        ends[self.exits] = ends[self.size] = True
        free = (self.chance > 0) & ~ends[self.successor] & (self.payoff >= 0)
        if free.any():
            s, a, o = np.unravel_index(np.where(free, self.payoff, -1).argmax(), free.shape)
            pays = self.payoff[s, a, o]
            for target in np.setdiff1d(self.targets, self.exits):
                if pays > 0 and target in (s, self.successor[s, a, o]):
                    raise InputError("error.pays_for_ever", place=self.place(target), reward=figure(pays))
            action = self.action_name(int(s), int(a))
            raise InputError("error.free_step", place=self.place(int(s)), action=action, reward=figure(pays))
        trapped = np.flatnonzero(~can_end(self.successor, self.chance))
        if trapped.size:
            key = "error.no_exit" if self.is_grid else "error.no_end"
            raise InputError(key, place=self.place(trapped[0]))


def can_end(successor: Integers, chance: Floats) -> Flags:
    """The states from which these outcomes can lead to the end of the episode."""
    size = len(successor)
    possible = chance > 0
    backwards = csr_array((chance[possible], (successor[possible], possible.nonzero()[0])), (size + 1,) * 2)
    reached = np.zeros(size + 1, bool)
    reached[breadth_first_order(backwards, size, return_predecessors=False)] = True
    return reached[:size]


def _in_order_of_appearance(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.state for row in rows))
