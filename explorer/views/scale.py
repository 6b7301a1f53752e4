"""The colour scale that all boards and iterations share."""

from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.views.solution import Solution
from explorer.views.view import View


def colour_scale(solution: Solution, view: View) -> dict[str, Any]:
    """One scale for all boards and iterations. ``least`` is the smallest size that a log scale shows."""
    if view.shading == "settled":
        latest = max(np.nanmax(run.settled_by_state, initial=1) for run in solution.runs.values())
        return {"kind": "order", "limit": float(latest), "least": 0}
    sizes = np.abs(denoised(solution.destination))
    limit = float(sizes.max()) or 1.0
    least = 0.0
    if view.shading in ("error", "change"):
        least = min(solution.settings.tolerance / 10, limit / 1000)
    elif view.colours == "log":
        least = max(min(float(sizes[sizes > 0].min(initial=limit)), limit / 10), 1e-300)
    return {"kind": "size" if view.shading == "error" else "signed", "limit": limit, "least": least}
