"""The worst cases inside the limits, with a second visitor painting meanwhile."""

import time
from threading import Event, Thread

import psutil

from explorer import World
from tests.benchmarks.common import ms
from tests.benchmarks.page import answer_time, visiting
from tests.server import chromium, explorer_server, link
from tests.worlds import empty, maze

RULES = {"gamma": 0.999, "r_boundary": 0}


def snake(**rules):
    """The longest route that fits: about 5,000 steps."""
    turns = ["#" * 99 + ".", "." + "#" * 99]
    rows = [turns[r // 2 % 2] if r % 2 else "." * 100 for r in range(100)]
    return World(tuple(rows)).painted([(0, 0)], "T").with_rules(**rules)


def watch_memory(server, peaks, stop):
    """The server's resident memory, and the largest renderer's, counting its share of Chromium's libraries."""
    while not stop.wait(0.5):
        peaks["server"] = max(peaks["server"], psutil.Process(server.pid).memory_info().rss)
        for process in psutil.Process().children(recursive=True):
            try:
                if "--type=renderer" in " ".join(process.cmdline()):
                    peaks["tab"] = max(peaks["tab"], process.memory_full_info().pss)
            except psutil.Error:
                continue


def until(user, condition, argument=None):
    start = time.perf_counter()
    user.page.wait_for_function(
        f"(argument, stage = document.querySelector('.gx-stage')) => {condition}", arg=argument
    )
    return time.perf_counter() - start


def worst_cases(seed):
    worlds = {
        "maze, slip": maze(100, 100, seed, slip=0.2, **RULES),
        "snake, slip": snake(slip=0.2, **RULES),
        "open, slip": empty(100, 100, (0, 0), slip=0.2, **RULES),
    }
    for name, world in worlds.items():
        with explorer_server() as server, chromium() as browser, visiting(browser, server.url) as user:
            peaks, stop = {"server": 0, "tab": 0}, Event()
            Thread(target=watch_memory, args=(server, peaks, stop), daemon=True).start()
            with visiting(browser, server.url + link(empty(10, 10, (9, 9)))) as other:
                other.chart("1")
                user.page.evaluate("hash => { location.hash = hash }", link(world, "k=-1", j=1000))
                until(user, "stage.textContent.includes('Solving')")
                neighbour = answer_time(other, [other.centre(0, column) for column in range(5)])
            user.page.keyboard.press("Control+z")
            giving_way = until(user, "stage.ariaBusy === 'false' && stage.dataset.map.length < 99")
            user.page.keyboard.press("Control+y")
            solving = until(user, "stage.dataset.map === argument", world.to_text())
            last, seeks = int(user.stage.get_attribute("data-iteration")), []
            for k in (last // 50 - 1, last // 9, last // 5 - 1, last // 2):
                user.stage.get_by_role("slider", name="Iteration").fill(str(k))
                seeks.append(until(user, "stage.dataset.iteration === argument", str(k)))
            user.pick("Speed", "60 / s")
            user.press("Play")
            user.page.wait_for_timeout(20_000)
            stop.set()
        yield {
            "World": name,
            "Iterations": f"{last:,}",
            "Solve": f"{solving:.1f} s",
            "Gives way in": ms(giving_way),
            "Another’s stroke": ms(neighbour),
            "Slowest seek": ms(max(seeks)),
            "Server": f"{peaks['server'] / 1e6:.0f} MB",
            "Tab": f"{peaks['tab'] / 1e6:.0f} MB",
        }
