"""What a map's symbols mean. Traditions clash, so each form has a legend that users can override."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.files.maps.forms import Sheet, cut
from explorer.files.maps.questions import QUESTIONS, Answers, UnclearError
from explorer.files.maps.tables import BLANK, is_number
from explorer.model import limits
from explorer.model.rules import KINDS
from explorer.text import InputError, quoted

__all__ = ["BLANK", "EXIT", "Reading", "UnclearError", "meanings", "read_map"]

EXIT = "exit"  # a number: a goal, or a hole if it is negative, that pays that reward

_OURS = {letter: kind for kind, letter in KINDS.items()} | {"S": "empty"}
_LEGENDS = {
    "letters": _OURS,
    "frozen_lake": _OURS | {"F": "empty"},
    "table": _OURS | dict.fromkeys((BLANK, "F", "_"), "empty"),
    "maze": _OURS | dict.fromkeys((BLANK, "P", "O"), "empty") | dict.fromkeys("X%█", "wall") | {"E": "goal"},
    "moving_ai": dict.fromkeys(".GS", "empty") | dict.fromkeys("@OTW", "wall"),
}


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    legend: Mapping[str, str | None]  # every symbol found; None where its meaning cannot be guessed
    rules: Mapping[str, float] = field(default_factory=dict)  # those that the map itself states

    @property
    def textbook(self) -> str | None:
        """Whose rules such a map usually comes with."""
        if self.sheet.form == "frozen_lake":
            return "frozen_lake"
        return "cs188" if EXIT in self.legend.values() else None

    def interpret(
        self, overrides: Mapping[str, str | None]
    ) -> tuple[tuple[str, ...], dict[tuple[int, int], float]]:
        """The map in our letters, and the cells' own rewards."""
        legend = dict(self.legend)
        for given, meaning in overrides.items():
            symbol = str(given).upper() or BLANK
            if meaning is not None:
                meaning = _OURS.get(meaning, meaning) if isinstance(meaning, str) else meaning
                legend[symbol] = limits.choice(f"legend[{quoted(given)}]", meaning, meanings(symbol))
        rows, rewards = [], {}
        for r, symbols in enumerate(self.sheet.grid):
            row = ""
            for c, symbol in enumerate(symbols):
                kind = legend[symbol]
                if kind is None:
                    raise InputError("error.symbol", symbol=quoted(symbol), place=limits.cell_name(r, c))
                if kind == EXIT:
                    rewards[r, c] = limits.reward(limits.cell_name(r, c), float(symbol.replace(",", ".")))
                    kind = "hole" if rewards[r, c] < 0 else "goal"
                row += KINDS[kind]
            rows.append(row)
        return tuple(rows), rewards


def meanings(symbol: str) -> tuple[str, ...]:
    return (*KINDS, EXIT) if is_number(symbol) else tuple(KINDS)


def read_map(text: str, answers: Answers | None = None) -> Reading:
    limits.known_names(answers or {}, QUESTIONS)
    sheet = cut(text)
    symbols = list(dict.fromkeys(symbol for row in sheet.grid for symbol in row))
    # A table of nothing but numbers is a code such as 0 for floor and 1 for wall, not a world of exits.
    numbers_pay = sheet.form == "table" and not all(map(is_number, symbols))
    known = _LEGENDS[sheet.form]
    legend = {symbol: EXIT if numbers_pay and is_number(symbol) else known.get(symbol) for symbol in symbols}
    return Reading(sheet, legend)
