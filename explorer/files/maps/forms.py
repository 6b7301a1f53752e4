"""Recognises the form of a map and cuts it into symbols, one for each cell."""

import re
import textwrap
from dataclasses import replace

from explorer.files.maps import lists, tables
from explorer.files.maps.questions import Answers
from explorer.files.maps.remarks import map_and_remarks
from explorer.files.maps.sheet import Sheet, shape
from explorer.files.maps.symbols import BLANK, Grid
from explorer.model import limits
from explorer.text import InputError

_MOST_LINES = 20 * limits.MAX_SIDE
_MOST_FIELDS = 10 * limits.MAX_SIDE**2
_LONGEST_LINE = 100 * limits.MAX_SIDE
# What word processors, input methods and table printers put in place of typed characters.
_TYPOGRAPHY = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | str.maketrans("−–“”‘’。·│┃║\xa0\u202f\u3000", "--\"\"''..|||   ", "\ufeff\u200b\x1a")
    | {ord("…"): "..."}
)


def cut(text: str, answers: Answers) -> Sheet:
    limits.file_size(len(text), limits.MAX_MAP_BYTES)
    lines = text.translate(_TYPOGRAPHY).splitlines()
    filled = [line for line in lines if line.strip(BLANK)]
    if not filled:
        raise InputError("error.no_map")
    too_long = max(len(filled), len(lines) // 10) > _MOST_LINES or max(map(len, filled)) > _LONGEST_LINE
    if too_long or sum(map(text.count, tables.DELIMITERS + "|")) > _MOST_FIELDS:
        raise InputError("error.map_too_large", limit=limits.MAX_SIDE)
    sheet = _moving_ai(filled) or _bracketed(lines) or tables.read_table(lines, answers) or _typed(lines)
    limits.grid_size(*shape(sheet.grid))
    return sheet


def _moving_ai(lines: list[str]) -> Sheet | None:
    lines = [line.strip() for line in lines if line.strip()]
    end = next((n for n, line in enumerate(lines) if line.lower() == "map"), 0)
    stated = dict(re.findall(r"\b(height|width)\s+(\d{1,9})\b", "\n".join(lines[:end]).lower()))
    if "height" not in stated:
        return None
    body, skipped = map_and_remarks(lines[end + 1 :], list, is_table=False)
    grid = [list(line.upper()) for line in body]
    height, width = int(stated["height"]), int(stated.get("width", 0))
    if (height, width) != shape(grid):
        raise InputError("error.header", height=height, width=width, rows=len(grid), columns=len(grid[0]))
    return Sheet("moving_ai", grid, skipped)


def _bracketed(lines: list[str]) -> Sheet | None:
    rows = lists.innermost_lists("\n".join(lines))
    if rows is None:
        return None
    grid = [[lists.unquoted(item) for item in row] for row in rows]
    if len(rows) == 1 and all(map(lists.is_string, rows[0])):
        return _characters(grid[0])
    return Sheet("table", tables.as_symbols(grid))


def _typed(lines: list[str]) -> Sheet:
    body, skipped = map_and_remarks(lines, lambda line: list(line.strip()), is_table=False)
    return replace(_characters([line.rstrip("\t").expandtabs() for line in body]), skipped=skipped)


def _characters(lines: list[str]) -> Sheet:
    """A map with one character for each cell."""
    text = "\n".join(lines).upper()
    symbols = set(text) - {BLANK, "\n"}
    is_lake = "F" in symbols and symbols.isdisjoint(".#X%█")
    has_floor = is_lake or ("." in symbols and "%" not in symbols)
    rows = [line.strip() for line in text.split("\n") if line.strip()]
    words = [row.split() for row in rows]
    if all(len(word) == 1 for row in words for word in row) and (has_floor or len(set(map(len, words))) == 1):
        return _letters(words)
    trimmed = [line.rstrip() for line in textwrap.dedent(text).split("\n")]
    open_ended = len(set(map(len, rows))) > 1 and any(line.endswith(BLANK) for line in lines)
    if "%" in symbols or (not has_floor and (open_ended or any(BLANK in line for line in trimmed))):
        # A line of blanks as wide as the maze is floor; a shorter one is spacing.
        width = max(map(len, trimmed))
        kept = [line for line, typed in zip(trimmed, lines, strict=False) if line or len(typed) >= width]
        limits.grid_size(len(kept), width)
        return Sheet("maze", [list(line.ljust(width)) for line in kept])
    return _letters([list(row) for row in rows])


def _letters(grid: Grid) -> Sheet:
    symbols = {symbol for row in grid for symbol in row}
    return Sheet("frozen_lake" if "F" in symbols and "." not in symbols else "letters", grid)
