"""What all charts share. The greys and colours suit both themes; the stage sets the font."""

from collections.abc import Mapping
from typing import Any

from explorer.solver.run import Run
from explorer.text import Phrase

Figure = dict[str, Any]

GREY = "#8a909c"
GRID = "rgba(138, 144, 156, 0.22)"
# Each line is thinner than the one beneath it, so curves that coincide can all be seen.
LINES: dict[str, dict[str, Any]] = {
    "vi": {"color": "#62aef7", "dash": "solid", "width": 7},
    "tpi": {"color": "#f26a1b", "dash": "13px,8px", "width": 4.5},
    "pi": {"color": "#08875b", "dash": "3px,4px", "width": 3},
    "evaluation": {"color": "#7d6bf0", "dash": "solid", "width": 4.5},
    "greedy": {"color": "#08875b", "dash": "3px,4px", "width": 3},
}


def algorithm_name(algorithm: str, run: Run) -> Phrase:
    return Phrase(f"name.{algorithm}", j=run.settings.j)


def with_own_values(runs: Mapping[str, Run]) -> dict[str, Run]:
    """Those worth a curve: the greedy policy's board repeats the evaluation's values."""
    drawn = {name: run for name, run in runs.items() if name != "greedy" and not run.has_no_value}
    return drawn or dict(runs)


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 2},
        "gridcolor": GRID,
        "zeroline": False,
        "ticklabelstandoff": 4,
        "fixedrange": True,
        "automargin": True,
        **options,
    }


def counting_axis(title: str, last: float) -> dict[str, Any]:
    """From 0, with ticks on whole numbers only."""
    margin = max(last, 1) * 0.025
    return axis(title, range=[-margin, max(last, 1) + margin], **({"dtick": 1} if last <= 8 else {}))


def chart(traces: list[dict[str, Any]], xaxis: dict[str, Any], yaxis: dict[str, Any], **more: Any) -> Figure:
    layout = {
        "template": {},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 10, "r": 10, "t": 6, "b": 4},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "showlegend": True,
        "hovermode": "closest",
        "dragmode": False,
        "xaxis": xaxis,
        "yaxis": yaxis,
    }
    return {"data": traces, "layout": layout | more}
