"""Maps whose cells are separate fields: spreadsheets, Markdown and other printed tables."""

import csv
import re
from functools import partial

from explorer.files.maps.edges import without_empty_edges, without_headings
from explorer.files.maps.questions import Answers, answer
from explorer.files.maps.remarks import Split, map_and_remarks, outside, span_of_map, surely_rows
from explorer.files.maps.sheet import Sheet, shape
from explorer.files.maps.symbols import BLANK, Grid, is_cell
from explorer.model import limits
from explorer.text import InputError, quoted

DELIMITERS = "\t;,"
_RULE = re.compile(r"[+=\-\u2500-\u257f|:]{3,}|[|: ]*--[-|: +]*")
_POINTED_THOUSAND = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")


def read_table(lines: list[str], answers: Answers) -> Sheet | None:
    """A map with bars, tabs, semicolons, commas or spaces between its cells, or with a single column."""
    sure = surely_rows(lines)
    barred = [line for line in sure if not _RULE.fullmatch(line.strip())]
    if (
        barred
        and all("|" in line for line in barred)
        and any("|" in row.strip("| ") or row.count("|") > 2 for row in barred)
    ):
        return _ruled(lines, barred, answers)
    # Tabs at the ends of rows of letters are indentation or debris.
    stray = not any("\t" in line.strip() for line in sure) and not all(
        is_cell(line.strip().upper()) for line in sure
    )
    marks = DELIMITERS[1:] if stray else DELIMITERS
    delimiter = next((mark for mark in marks if any(mark in line for line in sure)), None)
    split: Split
    if _is_column(lines, sure):
        split = partial(_fields, delimiter="\t")
    elif delimiter:
        split = partial(_fields, delimiter=delimiter)
    elif _is_spaced([line.upper().split() for line in sure]):
        split = str.split
    else:
        return None

    span = span_of_map(lines, split, is_table=True)
    skipped = outside(lines, span)
    if all(len(split(lines[n])) == 1 for n in span):
        # In a single column an empty cell is an empty line.
        above = max((n + 1 for n in range(span.start) if lines[n].strip()), default=0)
        below = next((n for n in range(span.stop, len(lines)) if lines[n].strip()), len(lines))
        rows, doubt_first = [split(line) for line in lines[above:below]], True
    else:
        rows = [split(lines[n]) for n in span if lines[n].strip(BLANK)]
        doubt_first = span.start > 0 and len(split(lines[span.start - 1])) == len(rows[0])
    grid = as_symbols(rows)
    if delimiter == ";":
        _refuse_pointed_thousands(grid)
    grid = without_empty_edges(grid, answers, doubt_first)
    shape(grid)
    return Sheet("table", without_headings(grid, answers), skipped)


def _is_column(lines: list[str], sure: list[str]) -> bool:
    cells = [line.upper().strip(' "') for line in sure]
    # A comma on every line parts two columns. On some lines, it marks decimals.
    is_parted = all("," in line and '"' not in line for line in sure) or re.search("[\t;]", "".join(sure))
    are_digit_rows = len(set(map(len, cells))) == 1 and all(len(row) > 1 and row.isdigit() for row in cells)
    if is_parted or are_digit_rows or not all(map(is_cell, cells)):
        return False
    has_gaps = re.search(r'\S\s*\n\s*\n\s*\S|""', "\n".join(line.strip() for line in lines)) is not None
    return has_gaps or any(len(cell) > 1 or cell.isdigit() for cell in cells)


def _is_spaced(words: Grid) -> bool:
    """Words or numbers between spaces. Single letters do not count, as they may be a maze."""
    cells = [word for row in words for word in row]
    known = [cell for cell in cells if is_cell(cell)]
    has_long = any(len(cell) > 1 or cell.isdigit() for cell in known)
    return has_long and len(cells) > len(words) and all(is_cell(cell) or cell.isalpha() for cell in cells)


def _ruled(lines: list[str], barred: list[str], answers: Answers) -> Sheet:
    framed = all(line.strip()[0] == line.strip()[-1] == "|" for line in barred)

    def split(line: str) -> list[str]:
        cells = [cell.strip(' "*`') or cell.strip(' "') for cell in line.split("|")]
        return cells[1:-1] if framed and len(cells) > 2 else cells

    unruled = [line for line in lines if line.strip() and not _RULE.fullmatch(line.strip())]
    body, skipped = map_and_remarks(unruled, split, is_table=True)
    grid = as_symbols([split(line) for line in body])
    shape(grid)
    # Markdown demands a row of headings, which people leave empty.
    is_markdown = any(line.strip().startswith("|") and _RULE.fullmatch(line.strip()) for line in lines)
    if is_markdown and len(grid) > 1 and set(grid[0]) == {BLANK} and not answer(answers, "first_row"):
        grid = grid[1:]
    return Sheet("table", without_headings(grid, answers), skipped)


def _fields(line: str, delimiter: str) -> list[str]:
    try:
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise InputError("error.no_map") from None
    return [cell.strip() for cell in cells] or [""]


def as_symbols(rows: Grid) -> Grid:
    return [[cell.strip().upper() or BLANK for cell in row] for row in rows]


def _refuse_pointed_thousands(grid: Grid) -> None:
    """Files with semicolons come from countries where 1.000 may be a thousand."""
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if _POINTED_THOUSAND.fullmatch(cell):
                raise InputError("error.unclear_number", value=quoted(cell), place=limits.cell_name(r, c))
