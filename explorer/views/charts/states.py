"""Charts about single states: when each settled, and how one state's value grew."""

from collections.abc import Mapping

import numpy as np

from explorer.analysis.settling import on_the_front
from explorer.model.mdp import Floats
from explorer.solver.run import Run
from explorer.text import Phrase
from explorer.views.charts.style import GREY, LINES, Figure, axis, chart, counting_axis

# Nested sizes keep three markers on one spot apart.
_MARKERS = {
    "vi": ("circle-open", 17),
    "tpi": ("diamond-open", 10),
    "pi": ("circle", 5),
    "greedy": ("circle", 10),
}


def settling_chart(runs: Mapping[str, Run], language: str) -> Figure:
    traces, farthest, latest = [], 0, 0
    for algorithm, run in runs.items():
        counted = on_the_front(run)
        points = np.unique(run.optimum.steps[counted] + 1j * run.settled_by_state[counted])
        steps, settled = points.real.astype(np.int32), points.imag.astype(np.int32)
        farthest, latest = max(farthest, steps.max(initial=0)), max(latest, settled.max(initial=0))
        symbol, size = _MARKERS[algorithm]
        scale = 1 if len(points) < 60 else 0.55
        colour = LINES[algorithm]["color"]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": Phrase(f"name.short_{algorithm}").text(language),
                "x": steps,
                "y": settled,
                "marker": {
                    "symbol": symbol,
                    "size": size * scale,
                    "color": colour,
                    "line": {"width": 2 * scale, "color": colour},
                },
                "cliponaxis": False,
                "hovertemplate": Phrase("chart.settled_point", steps="%{x}", k="%{y}").html(language),
            }
        )
    yaxis = counting_axis(Phrase("chart.settled_at").html(language), int(latest) + 1)
    return chart(traces, counting_axis(Phrase("chart.steps").text(language), int(farthest)), yaxis)


def value_chart(histories: Mapping[str, Floats], goal: float | None, language: str) -> Figure:
    """One state's value against k, under the line of v* or v_π."""
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": Phrase(f"name.short_{algorithm}").text(language),
            "line": LINES[algorithm],
            "x": np.arange(len(values), dtype=np.int32),
            "y": values,
            "hovertemplate": "%{x}: %{y:.6~g}",
        }
        for algorithm, values in histories.items()
    ]
    lengths = [len(values) for values in histories.values()]
    last = max(lengths) - 1
    name = Phrase("chart.goal_policy" if "evaluation" in histories else "chart.goal").html(language)
    limit: dict[str, object] = {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": [0, last],
        "y": [goal] * 2,
    }
    limit |= {"line": {"color": GREY, "width": 1.5}, "hovertemplate": "%{y:.6~g}"}
    return chart(
        traces if goal is None else [*traces, limit],
        counting_axis(Phrase("chart.iterations").html(language), last),
        axis(Phrase("chart.value").html(language), exponentformat="power"),
        meta={"follow": list(range(len(traces))), "lead": lengths.index(last + 1)},
    )
