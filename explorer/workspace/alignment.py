"""Finds where each cell went when a map was edited as text."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from explorer.model.rules import Cell


def moved_cells(old: Sequence[str], new: Sequence[str]) -> dict[Cell, Cell]:
    """From each old cell to its place in the new map, whatever it has become there."""
    old_columns, new_columns = (
        ["".join(column) for column in zip(*rows, strict=True)] for rows in (old, new)
    )
    candidates = [
        {(r, c): (down[r], across[c]) for r in down for c in across}
        for down in _alignments(old, new)
        for across in _alignments(old_columns, new_columns)
    ]

    def marks_kept(moved: dict[Cell, Cell]) -> int:
        return sum(old[r][c] == new[to[0]][to[1]] != "." for (r, c), to in moved.items())

    moved = max(candidates, key=lambda each: (marks_kept(each), len(each)))
    # A mark that was cut and pasted is found by its letter, if no other is missing or new in its stead.
    stayed = {cell: to for cell, to in moved.items() if old[cell[0]][cell[1]] == new[to[0]][to[1]]}
    taken = set(stayed.values())
    for letter in set("".join(old)) - set(".#"):
        gone = [cell for cell in _cells_of(letter, old) if cell not in stayed]
        come = [cell for cell in _cells_of(letter, new) if cell not in taken]
        if len(gone) == len(come):
            pasted = set(come)
            moved = {cell: to for cell, to in moved.items() if to not in pasted} | dict(
                zip(gone, come, strict=True)
            )
    return moved


def _alignments(old: Sequence[str], new: Sequence[str]) -> list[dict[int, int]]:
    """Ways to pair the lines, likeliest first: as a comparison of texts does, by their marks, or in place."""
    in_place = {n: n for n in range(min(len(old), len(new)))}
    compared = [
        _compared(old, new),
        _compared(*([line.replace(".", "") for line in each] for each in (old, new))),
    ]
    return [in_place, *compared] if len(old) == len(new) else [*compared, in_place]


def _compared(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {a: b for _, i, j, k, m in blocks for a, b in zip(range(i, j), range(k, m), strict=False)}


def _cells_of(letter: str, rows: Sequence[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each == letter]
