"""Files for slides and course sites. The browser draws the pictures; the rest is made here."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from PIL import Image

from explorer.analysis.inside import denoised
from explorer.files.experiment import Experiment
from explorer.files.latex import latex_table
from explorer.files.spreadsheet import csv_stride, iterations_csv
from explorer.model import limits
from explorer.text import InputError
from explorer.views.charts.errors import error_chart
from explorer.views.charts.style import algorithm_name
from explorer.views.moment import ticks
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View
from explorer.workspace.desk import Desk
from explorer.workspace.replay import replay_page, replay_stride
from explorer.workspace.sync import PATIENCE, solution_on

GIF_FRAMES = 120
GIF_PIXELS = 1280 * 720


def export(desk: Desk, request: Mapping[str, Any]) -> dict[str, Any]:
    """A file, with the stride by which its iterations were thinned; or for "svg" the figure to draw."""
    experiment, language = desk.experiment, desk.language
    kind = limits.choice("export", request["kind"], ("json", "csv", "tex", "html", "svg"))
    if kind == "json":
        return _file(experiment.to_text().encode())
    view, at = View.parse(request["view"]), Position.parse(request["at"])
    solution = solution_on(desk, experiment)
    result = desk.exporting.result(
        (experiment, kind, view, at), lambda: _make(kind, experiment, solution, view, at, language), PATIENCE
    )
    desk.exporting.drop()
    return result


def _make(
    kind: str, experiment: Experiment, solution: Solution, view: View, at: Position, language: str
) -> dict[str, Any]:
    if kind == "csv":
        return _file(iterations_csv(solution.runs), csv_stride(solution.runs))
    if kind == "html":
        return _file(replay_page(experiment, solution, view, language), replay_stride(solution, view))
    if kind == "svg":
        return {"figure": error_chart(solution.runs, view.y == "log", view.x, None, language)}
    tables = []
    for algorithm, moment in next(ticks(solution, view, at)).moments.items():
        inside = moment.inside
        title = f"{algorithm_name(algorithm, inside.run).text()}, k = {inside.k}"
        title += "" if moment.step == DONE else f", after sweep {moment.step}"
        tables.append(latex_table(solution.mdp, denoised(moment.values[:-1]), inside.current.policy, title))
    return _file("\n".join(tables).encode())


def _file(content: bytes, stride: int = 1) -> dict[str, Any]:
    return {"file": np.frombuffer(content, np.uint8), "stride": stride}


def animation(pictures: bytes, milliseconds: int) -> dict[str, Any]:
    """A GIF from PNG files, each preceded by its length in four bytes. The last frame lingers."""
    try:
        # One palette from the start, the middle and the end keeps colours from flickering.
        parts = list(_split(pictures))
        samples = [_opened(parts[n]) for n in (0, len(parts) // 8, len(parts) // 2, -1)]
        palette = Image.fromarray(np.vstack([np.asarray(sample)[::2, ::2] for sample in samples])).quantize(
            255, Image.Quantize.MAXCOVERAGE
        )
        first, *rest = (_opened(part).quantize(palette=palette, dither=Image.Dither.NONE) for part in parts)
    except (OSError, IndexError, ValueError, Image.DecompressionBombError):
        raise InputError("error.bad_request") from None
    output = io.BytesIO()
    durations = [milliseconds] * len(rest) + [2000]
    first.save(
        output,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else 2000,
        loop=0,
        optimize=False,
    )
    return _file(output.getvalue())


def _split(pictures: bytes) -> Iterator[bytes]:
    stream = io.BytesIO(pictures)
    for _ in range(GIF_FRAMES + 1):
        if length := int.from_bytes(stream.read(4), "little"):
            yield stream.read(length)


def _opened(png: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(png), formats=["PNG"])
    if image.width * image.height > GIF_PIXELS:
        raise ValueError("frame too large")
    return image.convert("RGB")
