"""Checks the table that describes a typed MDP. Every message names a row, counted from 1."""

from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

from explorer.model import limits
from explorer.model.numbers import read_number
from explorer.text import InputError, Phrase, figure, quoted

# Lets three times 0.333333 pass for 1. The probabilities are then rescaled to add up exactly.
_SUM_SLACK = 1e-5


class Row(NamedTuple):
    state: str
    action: str
    next_state: str | None
    probability: float
    reward: float


def checked_rows(rows: Iterable[Sequence[Any]]) -> tuple[Row, ...]:
    if not isinstance(rows, Iterable):
        raise InputError("error.no_rows")
    table = tuple(_checked(n, row) for n, row in enumerate(islice(rows, limits.MAX_ROWS + 1), 1))
    if not table:
        raise InputError("error.no_rows")
    if len(table) > limits.MAX_ROWS:
        raise InputError("error.many_rows", limit=limits.MAX_ROWS)

    numbers: dict[str, dict[str, list[int]]] = {}
    for n, row in enumerate(table, 1):
        outcomes = numbers.setdefault(row.state, {}).setdefault(row.action, [])
        outcomes.append(n)
        if len(numbers) > limits.MAX_STATES:
            raise InputError("error.many_states", row=n, limit=limits.MAX_STATES)
        if len(numbers[row.state]) > limits.MAX_ACTIONS:
            raise InputError("error.many_actions", row=n, limit=limits.MAX_ACTIONS)
        if len(outcomes) > 2 * limits.MAX_STATES:
            raise InputError("error.many_outcomes", row=n, limit=2 * limits.MAX_STATES)
    for n, row in enumerate(table, 1):
        if row.next_state is not None and row.next_state not in numbers:
            raise InputError("error.next_state", row=n, name=quoted(row.next_state))
    for state, actions in numbers.items():
        for action, outcomes in actions.items():
            total = sum(table[n - 1].probability for n in outcomes)
            if abs(total - 1) > _SUM_SLACK:
                raise InputError(
                    "error.probabilities",
                    rows=", ".join(map(str, outcomes)),
                    state=quoted(state),
                    action=quoted(action),
                    total=figure(total, 7),
                )
    return table


def _checked(n: int, row: Sequence[Any]) -> Row:
    if isinstance(row, str) or not isinstance(row, Sequence) or len(row) != len(Row._fields):
        raise InputError("error.row_shape", row=n)
    state, action, next_state, probability, reward = row

    def entry(column: str) -> Phrase:
        return Phrase("name.entry", row=n, column=Phrase(f"stage.column_{column}"))

    def name(column: str, value: object) -> str:
        if _is_blank(value):
            raise InputError("error.blank_name", name=entry(column))
        text = str(value).strip() if isinstance(value, str | Integral) else ""
        if not 0 < len(text) <= limits.MAX_NAME or not text.replace("\u3000", " ").isprintable():
            raise InputError("error.name", name=entry(column), value=quoted(value), limit=limits.MAX_NAME)
        return text

    return Row(
        name("state", state),
        name("action", action),
        None if _is_blank(next_state) else name("next_state", next_state),
        limits.number(entry("probability"), read_number(entry("probability"), probability), 0, 1),
        limits.reward(entry("reward"), read_number(entry("reward"), reward)),
    )


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
