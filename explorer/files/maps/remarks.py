"""Tells titles and remarks around a map from its rows. A row with a mistake in it must never pass for one."""

import re

from explorer.files.maps.tables import BLANK, DELIMITERS, is_number
from explorer.text import InputError, quoted

_MAP_LETTERS = set("XTGHSFEPO")


def without_remarks(lines: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """The lines from the map's first row to its last, and the remarks before and after."""
    rows = [n for n, line in enumerate(lines) if line.strip(BLANK) and not _is_remark(line)]
    if not rows:
        raise InputError("error.no_map")
    outside = lines[: rows[0]] + lines[rows[-1] + 1 :]
    return lines[rows[0] : rows[-1] + 1], tuple(line.strip() for line in outside if line.strip())


def refuse_unclear_margins(lines: list[str], body: list[str], delimiter: str) -> None:
    """In a spreadsheet, an empty row between a title and the map may be spacing or floor."""
    for n, line in enumerate(lines):
        for beside in (n - 1, n + 1) if _is_remark(line) else ():
            row = lines[beside] if 0 <= beside < len(lines) else ""
            if delimiter in row and not row.strip(f'{delimiter}" ') and row in (body[0], body[-1]):
                raise InputError("error.unclear_row", line=beside + 1, title=quoted(line.strip(DELIMITERS)))


def _is_remark(line: str) -> bool:
    if line.startswith("```") or line.lower().startswith("sep="):
        return True
    first, *others = (field.strip(' "') for field in re.split(f"[{DELIMITERS}]", line))
    # A spreadsheet pads its title to the table's width. One word there may as well be a bad cell.
    is_padded = bool(others) and not any(others)
    if not _is_wordy(first) or (is_padded and first.isascii() and len(first.split()) < 2):
        return False
    is_prose = len(first.split()) >= 3
    return is_padded or is_prose or not any(len(field) <= 1 or is_number(field) for field in others)


def _is_wordy(text: str) -> bool:
    letters = [character for character in text.upper() if character.isalpha()]
    has_word = re.search(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}", text) is not None
    return has_word and len(letters) > sum(map(text.count, ".#%@")) and len(set(letters) - _MAP_LETTERS) >= 2
