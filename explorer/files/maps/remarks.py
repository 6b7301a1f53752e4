"""Tells titles and remarks around a map from its rows. A row with a mistake in it must never pass for one."""

import re
from collections import Counter
from collections.abc import Callable

from explorer.files.maps.symbols import BLANK, MISSING, WORDS
from explorer.text import InputError

Split = Callable[[str], list[str]]

_MAP_LETTERS = set("XTGHSCFEPO")
_WORD = re.compile(r"[^\W\d_]+")


def surely_rows(lines: list[str]) -> list[str]:
    """The lines by which a map's form is judged: those without prose, if there are any."""
    filled = [line for line in lines if line.strip(BLANK) and not _is_directive(line)]
    return [line for line in filled if not _has_prose(line)] or filled


def span_of_map(lines: list[str], split: Split, is_table: bool) -> range:
    """The lines from the map's first row to its last."""
    rows = [split(line) for line in surely_rows(lines)]
    if not rows:
        raise InputError("error.no_map")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    in_use = {cell.upper() for row in rows if len(row) == width for cell in row}

    def is_remark(line: str) -> bool:
        if _is_directive(line) or not _has_prose(line):
            return _is_directive(line)
        cells = split(line)
        filled = [cell.upper() for cell in cells if cell]
        if not is_table:
            return len(cells) != width or _is_phrase(line)
        if len(cells) != width:
            return 2 * sum(cell in in_use for cell in filled) < len(filled)
        # A spreadsheet pads a title to the table's width, but it is still one cell of several words.
        return filled == [cells[0].upper()] and _is_phrase(cells[0]) and filled[0] not in in_use

    kept = [n for n, line in enumerate(lines) if line.strip(BLANK) and not is_remark(line)]
    if not kept:
        raise InputError("error.no_map")
    return range(kept[0], kept[-1] + 1)


def map_and_remarks(lines: list[str], split: Split, is_table: bool) -> tuple[list[str], tuple[str, ...]]:
    span = span_of_map(lines, split, is_table)
    return lines[span.start : span.stop], outside(lines, span)


def outside(lines: list[str], span: range) -> tuple[str, ...]:
    remarks = (line.strip("\t;, ") for line in lines[: span.start] + lines[span.stop :])
    return tuple(filter(None, remarks))


def _is_directive(line: str) -> bool:
    return line.lstrip().lower().startswith(("```", "sep="))


def _has_prose(line: str) -> bool:
    words = [word for word in _WORD.findall(line.upper()) if word not in WORDS and word not in MISSING]
    letters = "".join(words)
    has_word = any(len(word) >= (3 if word.isascii() else 2) for word in words)
    return has_word and len(letters) > sum(map(line.count, ".#%@")) and len(set(letters) - _MAP_LETTERS) >= 2


def _is_phrase(text: str) -> bool:
    return len(text.split()) > 1 or re.search(r"[\u4e00-\u9fff]{3}", text) is not None
