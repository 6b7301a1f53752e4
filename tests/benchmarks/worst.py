"""The worst cases inside the limits, with a second visitor painting meanwhile."""

import json
import os
import time
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event, Thread
from urllib.request import ProxyHandler, build_opener

import psutil
from websockets.sync.client import connect

from explorer import World
from tests.benchmarks.common import ms
from tests.benchmarks.page import answer_time, visiting
from tests.server import chromium, chromium_on_path, explorer_server, free_port, link
from tests.worlds import empty, maze

RULES = {"gamma": 0.999, "r_boundary": 0}
QUIET_FLAGS = [
    "--headless",
    "--window-size=1366,900",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PLAY = """{
  const speed = document.querySelector('[aria-label="Speed"]');
  speed.value = "60";
  speed.dispatchEvent(new Event("change"));
  document.querySelector('[aria-label="Play"]').click();
}"""


def snake(**rules):
    """The longest route that fits: about 5,000 steps."""
    turns = ["#" * 99 + ".", "." + "#" * 99]
    rows = [turns[r // 2 % 2] if r % 2 else "." * 100 for r in range(100)]
    return World(tuple(rows)).painted([(0, 0)], "T").with_rules(**rules)


def watch_memory(server, peaks, stop):
    while not stop.wait(0.5):
        peaks.append(psutil.Process(server.pid).memory_info().rss)


def tab_memory(program, url):
    """The renderer's peak resident memory over half a minute of playback.

    Playwright's network inspector keeps 200 MB of responses in the tab, so this browser runs without it.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        port = free_port()
        flags = [*QUIET_FLAGS, f"--remote-debugging-port={port}", f"--user-data-dir={profile}"]
        browser = psutil.Popen(
            [program, *flags, *["--no-sandbox"] * (os.geteuid() == 0), url], stderr=DEVNULL
        )
        try:
            time.sleep(8)
            pages = json.load(build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/json"))
            with connect(
                next(page for page in pages if page["type"] == "page")["webSocketDebuggerUrl"], proxy=None
            ) as socket:
                socket.send(
                    json.dumps({"id": 1, "method": "Runtime.evaluate", "params": {"expression": PLAY}})
                )
                assert "exceptionDetails" not in socket.recv()
            renderers = [
                each
                for each in browser.children(recursive=True)
                if "--type=renderer" in " ".join(each.cmdline())
            ]
            tab, peak = max(renderers, key=lambda each: each.memory_info().rss), 0
            for _ in range(60):
                time.sleep(0.5)
                peak = max(peak, tab.memory_info().rss)
            return peak
        finally:
            browser.terminate()
            browser.wait()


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
            peaks, stop = [], Event()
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
            tab = tab_memory(
                chromium_on_path() or browser.browser_type.executable_path,
                server.url + link(world, "k=0", j=1000),
            )
            stop.set()
        yield {
            "World": name,
            "Iterations": f"{last:,}",
            "Solve": f"{solving:.1f} s",
            "Gives way in": ms(giving_way),
            "Another’s stroke": ms(neighbour),
            "Slowest seek": ms(max(seeks)),
            "Server": f"{max(peaks) / 1e6:.0f} MB",
            "Tab": f"{tab / 1e6:.0f} MB",
        }
