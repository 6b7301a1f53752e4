"""Recognises the form of a map and cuts it into symbols, one for each cell."""

import ast
import csv
import re
import textwrap
import unicodedata
import warnings
from collections import Counter
from dataclasses import dataclass

from explorer.files.maps.remarks import refuse_unclear_margins, without_remarks
from explorer.files.maps.tables import BLANK, DELIMITERS, Grid, is_number, table_cells
from explorer.model import limits
from explorer.text import InputError

_MOST_LINES = 20 * limits.MAX_SIDE
_MOST_FIELDS = 10 * limits.MAX_SIDE**2
_LONGEST_LINE = 100 * limits.MAX_SIDE
# What word processors and input methods put in place of typed characters, beyond what NFKC undoes.
_TYPOGRAPHY = str.maketrans("−–“”‘’。", "--\"\"''.", "\ufeff\u200b\x1a")


@dataclass(frozen=True)
class Sheet:
    form: str  # letters, frozen_lake, maze, moving_ai or table
    grid: Grid
    skipped: tuple[str, ...] = ()  # titles and remarks


def cut(text: str) -> Sheet:
    limits.file_size(len(text))
    lines = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).splitlines()
    filled = [line for line in lines if line.strip(BLANK)]
    too_long = len(filled) > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in filled)
    if too_long or sum(map(text.count, DELIMITERS)) > _MOST_FIELDS:
        raise InputError("error.map_too_large", limit=limits.MAX_SIDE)
    if any(line.strip().lower() == "map" for line in filled) and _stated(filled, "height"):
        sheet = _moving_ai(filled)
    elif any(re.search(r"[\[(]\s*(#.*)?$|[\[(]\s*(['\"\[]|[-+\d.]+\s*,)", line) for line in filled):
        sheet = _python_list("\n".join(lines)) or _plain(lines)
    else:
        sheet = _plain(lines)
    _require_rectangle(sheet.grid)
    return sheet


def _stated(lines: list[str], name: str) -> int | None:
    found = re.search(rf"^\s*{name}\s+(\d{{1,9}})\s*$", "\n".join(lines), re.IGNORECASE | re.MULTILINE)
    return int(found[1]) if found else None


def _moving_ai(lines: list[str]) -> Sheet:
    body = lines[[line.strip().lower() for line in lines].index("map") + 1 :]
    body, remarks = without_remarks([line.strip() for line in body if line.strip()])
    grid = [list(line.upper()) for line in body]
    _require_rectangle(grid)
    height, width = _stated(lines, "height"), _stated(lines, "width")
    if (height, width) != (len(grid), len(grid[0])):
        raise InputError("error.header", height=height, width=width, rows=len(grid), columns=len(grid[0]))
    return Sheet("moving_ai", grid, remarks)


def _python_list(text: str) -> Sheet | None:
    """A list of strings, or of lists of cells, perhaps assigned to a name. None if it is no list at all."""
    start = re.search(r"^(?:[^#\n]*?[=:]\s*(?:[\w.]+\()?|\s*)([\[(])", text, re.MULTILINE)
    if not start:
        return None
    end = text.rfind("]" if start[1] == "[" else ")")
    line = text.count("\n", 0, start.start(1)) + 1
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = ast.literal_eval(text[start.start(1) : end + 1])
    except SyntaxError as error:
        raise InputError("error.python_list", line=line + max(error.lineno or 1, 1) - 1) from None
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise InputError("error.python_list", line=line) from None
    if isinstance(rows, list | tuple):
        if all(isinstance(row, str) for row in rows):
            return _characters(list(rows))
        if all(isinstance(row, list | tuple) for row in rows):
            return Sheet("table", table_cells([[str(cell) for cell in row] for row in rows]))
    raise InputError("error.python_list", line=line)


def _plain(lines: list[str]) -> Sheet:
    body, remarks = without_remarks(lines)
    filled = [line for line in body if line.strip(BLANK)]
    # A tab at the same end of every line of letters is indentation or debris, not a column.
    stripped = [line.strip() for line in filled]
    stray_tabs = not any("\t" in line for line in stripped) and any(
        len(line) > 1 and not is_number(line) for line in stripped
    )
    marks = DELIMITERS[1:] if stray_tabs else DELIMITERS
    delimiter = next((mark for mark in marks if any(mark in line for line in filled)), None)
    if delimiter is None:
        sheet = _characters([line.rstrip("\t").expandtabs() for line in body])
        return Sheet(sheet.form, sheet.grid, remarks)
    try:
        rows = list(csv.reader(filled, delimiter=delimiter, skipinitialspace=True, strict=False))
    except csv.Error:
        raise InputError("error.no_map") from None
    refuse_unclear_margins(lines, body, delimiter)
    return Sheet("table", table_cells(rows, delimiter), remarks)


def _characters(lines: list[str]) -> Sheet:
    text = "\n".join(lines).upper()
    dotted = ("." in text or "F" in text) and "%" not in text
    rows = [line.strip() for line in text.split("\n") if line.strip()]
    words = [row.split() for row in rows]
    spaced = all(len(word) == 1 or is_number(word) for row in words for word in row)
    if spaced and (dotted or len(set(map(len, words))) == 1):
        has_numbers = any(is_number(word) for row in words for word in row)
        if all(len(row) == 1 and row[0].isdigit() for row in words):
            return _letters([list(row) for row in rows])
        return Sheet("table", table_cells(words)) if has_numbers else _letters(words)
    floor = [line.rstrip() for line in textwrap.dedent(text).split("\n")]
    open_ended = len(set(map(len, rows))) > 1 and any(line.endswith(BLANK) for line in lines)
    if "%" in text or (not dotted and (open_ended or any(BLANK in line for line in floor))):
        # A line of blanks as wide as the maze is floor; a shorter one is spacing.
        width = max(map(len, floor))
        kept = [
            line for line, typed in zip(floor, text.split("\n"), strict=True) if line or len(typed) >= width
        ]
        limits.grid_size(len(kept), width)
        return Sheet("maze", [list(line.ljust(width)) for line in kept])
    return _letters([list(row) for row in rows])


def _letters(grid: Grid) -> Sheet:
    symbols = {symbol for row in grid for symbol in row}
    return Sheet("frozen_lake" if "F" in symbols and "." not in symbols else "letters", grid)


def _require_rectangle(grid: Grid) -> None:
    if not any(grid):
        raise InputError("error.no_map")
    usual = Counter(map(len, grid)).most_common(1)[0][0]
    limits.grid_size(len(grid), max(usual, 1))
    for r, row in enumerate(grid):
        if len(row) != usual:
            raise InputError("error.ragged", row=r + 1, count=len(row), others=usual)
