"""What a spreadsheet leaves along the edges of a map: empty cells, and headings."""

import re
from string import ascii_uppercase

from explorer.files.maps.questions import Answers, answer
from explorer.files.maps.symbols import BLANK, Grid, has_written_floor, is_number

_LABEL = re.compile(r"(\D*?) ?(\d{1,3})", re.ASCII)


def without_empty_edges(grid: Grid, answers: Answers, doubt_first: bool) -> Grid:
    """Empty rows and columns are left-overs where the floor has a symbol. Elsewhere they may be floor."""
    rows = [r for r, row in enumerate(grid) if set(row) != {BLANK}]
    columns = [c for row in grid for c, cell in enumerate(row) if cell != BLANK]
    if not rows:
        return grid
    top, bottom, left, right = rows[0], rows[-1] + 1, min(columns), max(columns) + 1
    if has_written_floor(grid):
        return [grid[r][left:right] for r in rows]
    if bottom < len(grid) and not answer(answers, "last_row"):
        grid = grid[:bottom]
    if top and doubt_first and not answer(answers, "first_row"):
        grid = grid[top:]
    if all(len(row) > right for row in grid) and not answer(answers, "last_column"):
        grid = [row[:right] for row in grid]
    return grid


def without_headings(grid: Grid, answers: Answers) -> Grid:
    """Numbers along an edge may count its rows or columns, or be exits."""
    all_numbers = all(is_number(cell) for row in grid for cell in row)
    shortest = 3 if all_numbers else 2
    edges = {"top": grid[0], "bottom": grid[-1], "left": [row[0] for row in grid]}
    if len(grid) == 1 or len(grid[0]) == 1:
        return grid
    counting = {side: cells for side, cells in edges.items() if len(cells) >= shortest and _counts(cells)}
    if "top" in counting:
        counting.pop("bottom", None)
    if not counting:
        return grid
    example = [cell for cell in next(iter(counting.values())) if cell != BLANK][:3]
    if not answer(answers, "headings", cells=", ".join(example)):
        return grid
    top, bottom, left = (side in counting for side in edges)
    # Labels above all columns but the first show that the first is labels too, however few the rows.
    left = left or any(not _is_series(counting[side]) for side in counting.keys() - {"left"})
    return [row[left:] for row in grid[top : len(grid) - bottom]]


def _counts(cells: list[str]) -> bool:
    """The cell in a corner, where two headings meet, may be blank or a word."""
    spare = [cell == BLANK or (len(cell) > 1 and not is_number(cell)) for cell in (cells[0], cells[-1])]
    return _is_series(cells) or (spare[0] and _is_series(cells[1:])) or (spare[1] and _is_series(cells[:-1]))


def _is_series(cells: list[str]) -> bool:
    """Such as 0 1 2, 3 2 1, A B C or COL1 COL2."""
    if len(cells) < 2 or cells == list(ascii_uppercase[: len(cells)]):
        return len(cells) >= 2
    labels = [found for cell in cells if (found := _LABEL.fullmatch(cell)) and found[1] not in ("+", "-")]
    if len(labels) < len(cells) or len({label[1] for label in labels}) > 1:
        return False
    numbers = [int(label[2]) for label in labels]
    series = list(range(min(numbers), min(numbers) + len(numbers)))
    return series[0] <= 1 and (numbers == series or (len(numbers) > 2 and numbers == series[::-1]))
