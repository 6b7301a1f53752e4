"""Every other feature once, through the page, from the click to the result. Times include driving the browser."""

import tempfile
import time
from collections import defaultdict
from pathlib import Path

from explorer.files.library import built_in_lessons
from tests.benchmarks.common import ms, world_of
from tests.benchmarks.page import visiting
from tests.server import chromium, explorer_server, link

IDLE = (
    """() => !document.querySelector('.gx-stage[aria-busy="true"], .gx-chart:not([hidden], [data-drawn])')"""
)


def actions(user, world, folder):
    """Yields a name after doing each thing."""
    for view in (
        "Who settles first",
        "Inside an iteration",
        "Inside a cell",
        "Effect of j",
        "Tables",
        "Error curves",
    ):
        user.press(view)
        yield view
    for kind in ("PNG", "GIF", "SVG", "CSV", "LaTeX", "HTML"):
        user.export(kind, folder)
        yield f"Export {kind}"
    user.unfold("Rules")
    yield None
    version = user.stage.get_attribute("data-version")
    user.sidebar.get_by_text("Sweep in place").click()
    user.page.wait_for_function(
        "version => document.querySelector('.gx-stage').dataset.version !== version", arg=version
    )
    yield "Sweeps in place"
    user.press("Open…")
    yield None
    text = world.to_text()[::-1]
    user.page.locator("input[type=file]").set_input_files(
        {"name": "map.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    user.page.get_by_test_id("preview").wait_for()
    yield "Preview a map"
    user.press("Use this")
    user.page.wait_for_function("text => document.querySelector('.gx-stage').dataset.map === text", arg=text)
    yield "Open it"


def lesson_steps(user):
    for lesson in built_in_lessons().values():
        user.press("Lessons")
        yield None
        user.press(lesson.title["en"])
        for _ in lesson.steps:
            yield "Slowest step of any lesson"
            user.page.keyboard.press("PageDown")


def timed(user, steps):
    start = time.perf_counter()
    for name in steps:
        user.page.wait_for_function(IDLE)
        if name:
            yield name, time.perf_counter() - start
        user.page.wait_for_timeout(200)
        start = time.perf_counter()


def features(seed):
    rows = defaultdict(dict)
    with explorer_server() as server, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for side in (5, 30, 100):
            world = world_of("scattered", side, 0, seed)
            with visiting(browser, server.url + link(world, "k=9")) as user:
                user.chart("1")
                for name, duration in timed(user, actions(user, world, Path(folder))):
                    rows[name][f"{side} × {side}"] = ms(duration)
        with visiting(browser, server.url) as user:
            user.chart("1")
            name, duration = max(timed(user, lesson_steps(user)))
            rows[name] = {"5 × 5": ms(duration), "30 × 30": "", "100 × 100": ""}
    for name, row in rows.items():
        yield {"Feature": name} | row
