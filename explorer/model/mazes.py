"""Maps that are generated, not drawn."""

from random import Random

from explorer.model import limits
from explorer.model.rules import KINDS, Cell
from explorer.model.world import overwritten

_DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def random_maze(height: int, width: int, seed: int) -> tuple[str, ...]:
    """A maze with one route between any two cells, dug depth first, and a target at the bottom right."""
    limits.grid_size(height, width)
    random = Random(limits.whole("seed", seed, 0, limits.MAX_SEED))
    floor, trail = {(0, 0)}, [(0, 0)]
    while trail:
        r, c = trail[-1]
        ways = [
            (dr, dc)
            for dr, dc in _DIRECTIONS
            if 0 <= r + 2 * dr < height and 0 <= c + 2 * dc < width and (r + 2 * dr, c + 2 * dc) not in floor
        ]
        if ways:
            dr, dc = ways[int(random.random() * len(ways))]
            trail.append((r + 2 * dr, c + 2 * dc))
            floor |= {(r + dr, c + dc), trail[-1]}
        else:
            trail.pop()
    # Rooms lie on even rows and columns. An even side has a line to spare, which becomes alcoves.
    if height % 2 == 0:
        floor |= {(height - 1, c) for c in range(0, width, 2)}
    if width % 2 == 0:
        floor |= {(r, width - 1) for r in range(0, height, 2)}
    return _dug(height, width, floor, max(floor))


def spiral(side: int) -> tuple[str, ...]:
    """One corridor that winds inwards to the target. The side is odd."""
    path = [(0, 0)]
    lengths = [side - 1] + [length for length in range(side - 1, 0, -2) for _ in range(2)]
    for turn, length in enumerate(lengths):
        (r, c), (dr, dc) = path[-1], _DIRECTIONS[turn % 4]
        path += [(r + n * dr, c + n * dc) for n in range(1, length + 1)]
    return _dug(side, side, set(path), path[-1])


def _dug(height: int, width: int, floor: set[Cell], target: Cell) -> tuple[str, ...]:
    dug = overwritten([KINDS["wall"] * width] * height, floor, KINDS["empty"])
    return overwritten(dug, [target], KINDS["target"])
