"""Worlds that tests and benchmarks share."""

import numpy as np

from explorer import World
from explorer.model.mazes import random_maze

BOOK = ".....\n.XX..\n..X..\n.XTX.\n.X..."


def scattered(height, width, seed, **rules):
    """A tenth walls and a tenth forbidden cells, with one target in a clearing."""
    random = np.random.default_rng(seed)
    letters = random.choice(list(".#X"), (height, width), p=[0.8, 0.1, 0.1])
    r, c = random.integers(height), random.integers(width)
    letters[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2] = "."
    letters[r, c] = "T"
    return World(tuple(map("".join, letters))).with_rules(**rules)


def empty(height, width, target, letter="T", **rules):
    return World(("." * width,) * height).painted([target], letter).with_rules(**rules)


def maze(height, width, seed, **rules):
    return World(random_maze(height, width, seed)).with_rules(**rules)


def serpentine(**rules):
    """3 × 100, with the target 200 steps from the top left corner."""
    return World.from_text("\n".join(["." * 100, "#" * 99 + ".", "T" + "." * 99]), **rules)
