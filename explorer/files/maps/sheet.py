"""A map cut into symbols, before anything is known of their meaning."""

from collections import Counter
from dataclasses import dataclass

from explorer.files.maps.symbols import Grid
from explorer.text import InputError


@dataclass(frozen=True)
class Sheet:
    form: str  # letters, frozen_lake, maze, moving_ai or table
    grid: Grid
    skipped: tuple[str, ...] = ()  # titles and remarks


def shape(grid: Grid) -> tuple[int, int]:
    """Of a grid that must be a rectangle."""
    if not any(grid):
        raise InputError("error.no_map")
    usual = Counter(map(len, grid)).most_common(1)[0][0]
    for r, row in enumerate(grid):
        if len(row) != usual:
            raise InputError("error.ragged", row=r + 1, count=len(row), others=usual)
    return len(grid), usual
