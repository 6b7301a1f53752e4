"""Maps whose cells are separate fields: CSV, spreadsheet cells, and lists of lists."""

import re

from explorer.model import limits
from explorer.text import InputError, quoted

Grid = list[list[str]]

BLANK = " "
DELIMITERS = "\t;,"
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(E[+-]?\d+)?", re.ASCII)


def is_number(symbol: str) -> bool:
    return _NUMBER.fullmatch(symbol) is not None


def table_cells(rows: Grid, delimiter: str = ",") -> Grid:
    grid = [[cell.strip().upper() or BLANK for cell in row] for row in rows]
    # 1,000 is one or a thousand, and so is 1.000 in the kind of file that has decimal commas.
    unclear = re.compile(rf"[+-]?[1-9]\d{{0,2}}[,{'.' if delimiter == ';' else ''}]\d{{3}}")
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if unclear.fullmatch(cell):
                raise InputError("error.unclear_number", value=quoted(cell), place=limits.cell_name(r, c))
    if len(grid) > 1 and _counts_upwards(grid[0][1:]) and grid[0][0] in (BLANK, str(int(grid[0][1]) - 1)):
        raise InputError("error.unclear_heading")
    return _without_debris(grid) if any("." in row for row in grid) else grid


def _counts_upwards(cells: list[str]) -> bool:
    return len(cells) >= 2 and any(
        cells == [str(first + n) for n in range(len(cells))] for first in (0, 1, 2)
    )


def _without_debris(grid: Grid) -> Grid:
    """Where floor is written as a dot, wholly empty rows and last columns are left-over separators."""
    rows = [row for row in grid if set(row) - {BLANK}]
    width = max(c + 1 for row in rows for c, cell in enumerate(row) if cell != BLANK)
    return [row[:width] for row in rows]
