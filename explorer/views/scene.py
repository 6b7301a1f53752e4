"""What is the same at every k: the problem's picture, the milestones, the colour scale and the charts."""

from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.solver.run import Run
from explorer.text import InputError, Phrase, figure
from explorer.views.charts.errors import error_chart
from explorer.views.charts.states import settling_chart, value_chart
from explorer.views.charts.study import study_costs, study_curves
from explorer.views.charts.style import LINES, Figure, algorithm_name
from explorer.views.panels.settling import settling_sentence
from explorer.views.solution import Solution
from explorer.views.view import View


def outline(problem: World | MDP) -> dict[str, Any]:
    """Enough to draw the problem before it is solved, or when it cannot be."""
    if isinstance(problem, World):
        height, width = problem.shape
        rewards = [[r * width + c, own] for (r, c), own in problem.rewards.items()]
        return {
            "rows": height,
            "columns": width,
            "map": problem.to_text(),
            "rewards": rewards,
            "stay": problem.rules.stay,
        }
    edges = [
        {
            "from": s,
            "action": a,
            "to": int(problem.successor[s, a, o]),
            "name": problem.actions[s][a],
            "detail": ("" if problem.chance[s, a, o] == 1 else f"p = {figure(problem.chance[s, a, o], 3)}, ")
            + f"r = {figure(problem.payoff[s, a, o])}",
        }
        for s, a, o in np.argwhere(problem.chance).tolist()
    ]
    return {"states": problem.states, "edges": edges, "map": ""}


def scene(solution: Solution, view: View, language: str) -> dict[str, Any]:
    mdp, state = solution.mdp, solution.state_at(view.cell)
    try:
        figures, caption = _charts(solution, view, language)
    except InputError as error:
        figures, caption = [], error.phrase.html(language)
    reads = mdp.successor[state][mdp.chance[state] > 0]
    replaced = [k for algorithm in view.algorithms for k in solution.runs[algorithm].replaced]
    return {
        "view": asdict(view),
        "last": solution.last,
        "stride": 1,
        "cells": mdp.cells.astype(np.int32),
        "actions": mdp.available.shape[1],
        "unresolved": solution.optimum.unresolved,
        "boards": {
            algorithm: _milestones(algorithm, run, language) for algorithm, run in solution.runs.items()
        },
        "scale": _scale(solution, view),
        "inspected": state if view.panel == "cell" else -1,
        "reads": np.unique(reads[reads < mdp.size]).tolist(),
        "figures": figures,
        "caption": caption,
        "remark": Phrase("panel.replaced_at", k=min(replaced)).html(language) if replaced else "",
    }


def _milestones(algorithm: str, run: Run, language: str) -> dict[str, Any]:
    optimal = "resolved_at" if run.optimum.unresolved.any() else "optimal_at"
    return {
        "title": algorithm_name(algorithm, run).text(language),
        "line": LINES[algorithm],
        "settled": run.settled_by_state.astype(np.float32),
        "milestones": [
            {
                "k": run.policy_optimal_at,
                "text": Phrase(
                    f"panel.{optimal if run.policy_optimal_at else 'never_optimal'}", k=run.policy_optimal_at
                ).text(language),
            },
            {
                "k": run.iterations if run.converged else None,
                "text": Phrase(
                    "panel.converged_at" if run.converged else "panel.limit_at", k=run.iterations
                ).text(language),
            },
        ],
    }


def _scale(solution: Solution, view: View) -> dict[str, Any]:
    """One scale for all boards and iterations. ``least`` is the smallest size that a log scale shows."""
    if view.mode == "settled":
        latest = max(np.nanmax(run.settled_by_state, initial=1) for run in solution.runs.values())
        return {"kind": "order", "limit": float(latest), "least": 0}
    sizes = np.abs(denoised(solution.optimum.values))
    limit = float(sizes.max()) or 1.0
    least = 0.0
    if view.mode in ("error", "change"):
        least = min(solution.settings.tolerance / 10, limit / 1000)
    elif view.colours == "log":
        least = max(min(float(sizes[sizes > 0].min(initial=limit)), limit / 10), 1e-300)
    return {"kind": "size" if view.mode == "error" else "signed", "limit": limit, "least": least}


def _charts(solution: Solution, view: View, language: str) -> tuple[list[Figure], str]:
    runs, log = solution.runs, view.y == "log"

    def errors() -> Figure:
        return error_chart(runs, log, view.x, None if view.show == "all" else view.show, language)

    match view.panel:
        case "errors":
            return [errors()], Phrase("panel.work").html(language) if view.x == "sweeps" else ""
        case "settling":
            charts = [settling_chart(runs, language)] if solution.optimum.mdp.targets.size else []
            return charts, settling_sentence(runs, language)
        case "cell":
            state = solution.state_at(view.cell)
            histories = {algorithm: solution.history(algorithm, state) for algorithm in runs}
            return [value_chart(histories, float(denoised(solution.optimum.values[state])), language)], ""
        case "j":
            trials = [solution.trial(j) for j in view.j_values]
            curves = study_curves(trials, solution.settings, log, view.x, language)
            return [curves, study_costs(trials, language)], Phrase("panel.work").html(language)
    return [], ""
