"""What each tradition means by its symbols. All are in upper case."""

from explorer.model.numbers import read_number
from explorer.model.rules import KIND_OF, KINDS
from explorer.text import InputError

Grid = list[list[str]]

BLANK = " "

OURS = dict(KIND_OF)
_WORDS = (
    ("empty", "FLOOR FREE OPEN FROZEN 空 空地"),
    ("wall", "BLOCK BLOCKED OBSTACLE 墙 障碍"),
    ("forbidden", "禁区 禁止"),
    ("target", "目标"),
    ("goal", "FINISH END 终点"),
    ("hole", "PIT TRAP 陷阱"),
    ("start", "起点"),
    ("cliff", "悬崖"),
)
WORDS = {kind.upper(): kind for kind in KINDS} | {
    word: kind for kind, words in _WORDS for word in words.split()
}
# What programs write where a table of rewards has no cell.
MISSING = dict.fromkeys(("NONE", "NAN", "NP.NAN", "NULL", "NA"), "wall")

_MAZE = OURS | dict.fromkeys((BLANK, "O"), "empty") | dict.fromkeys("X%█", "wall")
LEGENDS = {
    "letters": OURS,
    "frozen_lake": OURS | {"F": "empty"},
    "table": OURS | WORDS | dict.fromkeys((BLANK, "F", "_"), "empty"),
    "maze": _MAZE | dict.fromkeys("EFB", "goal") | dict.fromkeys("PA", "start"),
    "moving_ai": dict.fromkeys(".GS", "empty") | dict.fromkeys("@OTW", "wall"),
}
PACMAN = _MAZE | {"P": "start", ".": "goal", "G": "hole"}


def is_number(symbol: str) -> bool:
    try:
        read_number("", symbol)
    except InputError as error:
        # 1,000 is a number all the same. Where it is used, its message can name the place.
        return error.phrase.key == "error.ambiguous_number"
    return True


def is_cell(symbol: str) -> bool:
    """Whether this can only be one cell, and not a row of letters or a word of a remark."""
    return len(symbol) <= 1 or symbol in WORDS or symbol in MISSING or is_number(symbol)


def has_written_floor(grid: Grid) -> bool:
    symbols = {symbol for row in grid for symbol in row} - {BLANK}
    return any(LEGENDS["table"].get(symbol) == "empty" for symbol in symbols)
