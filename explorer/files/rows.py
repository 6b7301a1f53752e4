"""The rows of an MDP, as a spreadsheet or pandas saves them."""

import csv
import io
import re
from itertools import islice

from explorer.files.maps.tables import DELIMITERS, is_number
from explorer.model import limits
from explorer.model.table import Row

_WIDTH = len(Row._fields)


def read_rows(text: str) -> list[list[str]] | None:
    """Each row's state, action, next state, probability and reward. None if the text is no such table."""
    first = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in DELIMITERS if mark in first), ",")
    try:
        rows = list(islice(csv.reader(io.StringIO(text), delimiter=delimiter), limits.MAX_ROWS + 2))
    except csv.Error:
        return None
    rows = [[cell.strip() for cell in row] for row in rows if any(row)]
    if rows and re.match("prob", "".join(rows[0][3:4]), re.IGNORECASE):
        return rows[1:]
    fits = all(len(row) == _WIDTH and is_number(row[3]) and is_number(row[4]) for row in rows)
    return rows if rows and fits else None
