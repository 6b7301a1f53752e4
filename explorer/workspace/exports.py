"""Files for slides and course sites. The browser draws the pictures; the rest is made here."""

from collections.abc import Generator, Iterator, Mapping
from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.files.latex import latex_table
from explorer.files.spreadsheet import csv_stride, iterations_csv
from explorer.model import limits
from explorer.solver.progress import Progress
from explorer.views.charts.errors import error_chart
from explorer.views.charts.style import algorithm_name
from explorer.views.moment import Tick, ticks
from explorer.views.replay import replay_page, replay_stride
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View
from explorer.workspace import summary
from explorer.workspace.workspace import Workspace

Export = Generator[Progress | dict[str, Any], None, dict[str, Any]]

_PART_BYTES = 500_000


def export(workspace: Workspace, request: Mapping[str, Any]) -> Export:
    """A file in parts, with the stride by which it was thinned; or for "svg" the figure to draw."""
    experiment, language = workspace.experiment, workspace.language
    kind = limits.choice("export", request["kind"], ("json", "csv", "tex", "html", "svg"))
    if kind == "json":
        return (yield from _in_parts(iter([experiment.to_text().encode()])))
    view, at = View.parse(request["view"]), Position.parse(request["at"])
    solution = yield from workspace.solve().result()
    if kind == "csv":
        return (yield from _in_parts(iterations_csv(solution.runs), csv_stride(solution.runs)))
    if kind == "html":
        page = replay_page(experiment, solution, view, language, summary.tables(language))
        return (yield from _in_parts(page, replay_stride(solution, view)))
    if kind == "svg":
        return {"figure": error_chart(solution.runs, view.y == "log", language)}
    return (yield from _in_parts(_latex(solution, view, at)))


def _latex(solution: Solution, view: View, at: Position) -> Iterator[bytes]:
    tick = next(each for each in ticks(solution, view, at) if isinstance(each, Tick))
    for algorithm, moment in tick.moments.items():
        inside = moment.inside
        title = f"{algorithm_name(algorithm, inside.run).text()}, k = {inside.k}"
        title += "" if moment.step == DONE else f", after sweep {moment.step}"
        table = latex_table(solution.mdp, denoised(moment.values[:-1]), inside.current.policy, title)
        yield f"{table}\n".encode()


def _in_parts(pieces: Iterator[bytes], stride: int = 1) -> Export:
    """The browser puts the parts together, so the whole file is never in memory here."""
    part, total = bytearray(), 0
    for piece in pieces:
        part += piece
        total += len(piece)
        if len(part) >= _PART_BYTES:
            yield {"part": np.frombuffer(part, np.uint8), "written": total}
            part = bytearray()
        yield "export", total // 1_000_000
    return {"part": np.frombuffer(part, np.uint8), "stride": stride}
