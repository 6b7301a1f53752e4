"""The benchmarks' worlds and clocks. A part yields rows, as dicts from heading to text."""

import random
import statistics
import time

from tests.worlds import empty, maze, scattered

SIZES = (5, 10, 30, 100)
KINDS = [(kind, slip) for slip in (0, 0.2) for kind in ("scattered", "open", "maze")]


def world_of(kind, side, slip, seed):
    if kind == "scattered":
        return scattered(side, side, seed, slip=slip)
    if kind == "open":
        return empty(side, side, divmod(random.Random(seed).randrange(side * side), side), slip=slip)
    # If bumps cost anything, a slippery maze is solved by standing still and has no long route.
    return maze(side, side, seed, slip=slip, r_boundary=0 if slip else -1)


def label(kind, slip):
    return f"{kind}, slip" if slip else kind


def seconds(work, budget=0.6):
    """The median of as many runs as fit the budget, and at least one."""
    times = []
    while sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def ms(duration):
    return f"{1000 * duration:,.0f} ms" if duration >= 0.01 else f"{1000 * duration:.1f} ms"


def times(ratio):
    return f"{ratio:.1f}×" if ratio < 20 else f"{ratio:.0f}×"
