"""Other libraries' MDPs as the rows of a table. States and actions are named by their numbers."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from explorer.model import limits
from explorer.model.table import SUM_SLACK
from explorer.text import InputError, quoted, significant

Rows = Iterator[tuple[Any, ...]]


def gymnasium_rows(env: Any) -> Rows:
    table = getattr(getattr(env, "unwrapped", env), "P", env)
    if not isinstance(table, Mapping):
        raise InputError("error.no_transitions", value=quoted(env))
    for state in range(len(table)):
        try:
            for action in range(len(table[state])):
                for chance, successor, reward, ends in table[state][action]:
                    yield state, action, None if ends else successor, chance, reward
        except (LookupError, TypeError, ValueError):
            raise InputError("error.transitions", state=state) from None


def array_rows(transitions: Any, rewards: Any) -> Rows:
    P, R = _array("P", transitions), _array("R", rewards)
    if P.ndim != 3 or P.shape[1] != P.shape[2]:
        raise InputError("error.array_shape", name="P", found=limits.spelt(P.shape), shape="A × S × S")
    A, S, _ = P.shape
    if R.shape not in ((S, A), (S,), P.shape):
        shapes = f"{limits.spelt((S, A))} / {limits.spelt(P.shape)}"
        raise InputError("error.array_shape", name="R", found=limits.spelt(R.shape), shape=shapes)
    totals = P.sum(axis=2)
    for a, s in np.argwhere(~(np.abs(totals - 1) <= SUM_SLACK) | (P < 0).any(axis=2))[:1]:
        raise InputError("error.array_row", action=a, state=s, total=significant(totals[a, s], 7))
    for place in np.argwhere(~(np.abs(R) <= limits.MAX_REWARD))[:1].tolist():
        limits.reward(f"R{place}", float(R[tuple(place)]))
    if np.count_nonzero(P) > limits.MAX_ROWS:
        raise InputError("error.many_rows", limit=limits.MAX_ROWS)
    s, a, t = P.transpose(1, 0, 2).nonzero()
    pays = R[a, s, t] if R.ndim == 3 else R[s, a] if R.ndim == 2 else R[s]
    return zip(*(column.tolist() for column in (s, a, t, P[a, s, t], pays)), strict=True)


def _array(name: str, given: Any) -> Any:
    """From an array, or from a list of matrices, which may be sparse."""
    try:
        if not isinstance(given, np.ndarray) or given.dtype == object:
            given = [part.toarray() if hasattr(part, "toarray") else part for part in given]
        return np.asarray(given, float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("error.not_an_array", name=name, value=quoted(given)) from None
