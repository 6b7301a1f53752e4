"""The rows of an MDP, as a spreadsheet or pandas saves them."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from explorer.files.maps.symbols import LEGENDS, MISSING, Grid, is_number
from explorer.files.maps.tables import DELIMITERS
from explorer.model import limits
from explorer.model.numbers import read_number
from explorer.model.table import Row
from explorer.text import InputError, Phrase

# Each column's usual headings, in lower case and with nothing between words.
_HEADINGS = (
    "s|state|from|fromstate|currentstate|状态",
    "a|action|动作",
    "s[2'′’p]|sprime|next|nexts|snext|nextstate|newstate|state['′’]|to|tostate|successor|下一个?状态",
    "p|prob|probability|chance|transitionprob(ability)?|概率",
    "r|reward|奖励",
)
_ENDS = "done|terminated|terminal"
_WIDTH = len(_HEADINGS)
_MOST_ABOVE = 10  # lines of titles
_SAMPLE = 200  # rows by which a table without headings is told from a map


def read_rows(text: str) -> Grid | None:
    """Each row's state, action, next state, probability and reward. None if the text is no such table.

    A row with a mistake in it is kept, so that `MDP.from_rows` can name it.
    """
    limits.file_size(len(text))
    for delimiter in DELIMITERS:
        rows = _cells(text, delimiter)
        table = _under_headings(rows) or _without_headings(rows)
        if table:
            return _with_whole_names(table)
    return None


def _cells(text: str, delimiter: str) -> Grid:
    if delimiter not in text:
        return []
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None)
    filled = (
        row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if "".join(row).strip()
    )
    try:
        rows = [[cell.strip() for cell in row] for row in islice(filled, limits.MAX_ROWS + 2 * _MOST_ABOVE)]
    except csv.Error:
        return []
    # A title or a remark fills only its first cell.
    kept = [n for n, row in enumerate(rows) if any(row[1:])]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def _under_headings(rows: Grid) -> Grid | None:
    """Columns are found by name, so their order and further columns, such as an index, do not matter."""
    for n, row in enumerate(rows[:_MOST_ABOVE]):
        names = [re.sub(r"\(.*|[\s_-]", "", cell.lower()) for cell in row]
        columns = [_column(names, heading) for heading in _HEADINGS]
        found = [c for c in columns if c is not None]
        if len(found) < 3 or rows[n + 1 :] == []:
            continue
        others = (c for c, name in enumerate(names) if name and c not in found)
        order = [next(others, None) if c is None else c for c in columns]
        if None in order:
            missing = Phrase(f"stage.column_{Row._fields[order.index(None)]}")
            raise InputError("error.no_column", column=missing)
        ends = _column(names, _ENDS)
        table = []
        for cells in rows[n + 1 :]:
            if any(cells[len(row) :]):
                table.append(cells + [""] * _WIDTH)
                continue
            padded: dict[int | None, str] = dict(enumerate(cells))
            table.append([padded.get(c, "") for c in order])
            if padded.get(ends, "").lower() in ("true", "1", "yes"):
                table[-1][2] = ""
        return table
    return None


def _column(names: list[str], heading: str) -> int | None:
    return next((c for c, name in enumerate(names) if re.fullmatch(heading, name)), None)


def _without_headings(rows: Grid) -> Grid | None:
    """Also a table under headings that are unknown, or that are the numbers that pandas gives."""
    numbered = list(map(str, range(_WIDTH)))
    if rows and rows[0] == ["", *numbered]:
        rows = [row[1:] for row in rows]
    rows = [row if any(row[_WIDTH:]) else row[:_WIDTH] for row in rows]
    if rows and (rows[0] == numbered or all(cell and not is_number(cell) for cell in rows[0])):
        rows = rows[1:]
    sample = rows[:_SAMPLE]
    fitting = [row for row in sample if len(row) == _WIDTH and all(row[:2]) and all(map(is_number, row[3:]))]
    if 2 * len(fitting) <= len(sample):
        return None
    is_numbered = all(row[1].isdigit() for row in fitting) and _chances_add_up(fitting)
    return rows if is_numbered or any(_is_name(row[1]) for row in fitting) else None


def _is_name(cell: str) -> bool:
    return not (is_number(cell) or cell.upper() in LEGENDS["table"] or cell.upper() in MISSING)


def _chances_add_up(rows: Grid) -> bool:
    """Numbered states and actions look like a map five cells wide, but for this."""
    totals: Counter[tuple[str, str]] = Counter()
    try:
        chances = [read_number("", row[3]) for row in rows]
    except InputError:
        return False
    for row, chance in zip(rows, chances, strict=True):
        totals[row[0], row[1]] += round(1000 * chance)
    whole = sum(abs(total - 1000) < 10 for total in totals.values())
    return all(0 < chance <= 1 for chance in chances) and 2 * whole > len(totals)


def _with_whole_names(table: Grid) -> Grid:
    """Where a column of numbered next states has gaps, pandas writes state 3 as 3.0."""
    states = {row[0] for row in table}
    for row in table:
        if len(row) == _WIDTH and row[2] not in states:
            row[2] = "" if row[2].upper() in MISSING else row[2].removesuffix(".0")
    return table
