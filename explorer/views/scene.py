"""What is the same at every k: the problem's picture, the milestones, the colour scale and the charts."""

from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.analysis.inside import denoised
from explorer.solver.progress import Work, in_turn
from explorer.solver.run import Run
from explorer.text import InputError, Phrase
from explorer.views.charts.errors import error_chart
from explorer.views.charts.states import settling_chart, value_chart
from explorer.views.charts.study import study_costs, study_curves
from explorer.views.charts.style import LINES, Figure, algorithm_name
from explorer.views.panels.settling import settling_sentence
from explorer.views.scale import colour_scale
from explorer.views.solution import Solution
from explorer.views.view import View


def scene(solution: Solution, view: View, language: str) -> Work[dict[str, Any]]:
    mdp, state = solution.mdp, solution.state_at(view.cell)
    try:
        figures, caption = yield from _charts(solution, view, language)
    except InputError as error:
        figures, caption = [], error.phrase.html(language)
    shown = [solution.runs[algorithm] for algorithm in view.algorithms]
    reads = mdp.successor[state][mdp.chance[state] > 0]
    replaced = [k for run in shown for k in run.replaced]
    return {
        "view": asdict(view),
        "mode": view.shading,
        "layers": view.shown_layers,
        "followsTheBook": solution.follows_the_book,
        "last": solution.last(view),
        "arrowsChangeUntil": max(run.policy_optimal_at or run.iterations for run in shown),
        "stride": 1,
        "cells": mdp.cells.astype(np.int32),
        "actions": mdp.available.shape[1],
        "bestBytes": (mdp.available.shape[1] + 7) // 8,
        "unresolved": solution.optimum.unresolved,
        "boards": {
            algorithm: _milestones(algorithm, run, language) for algorithm, run in solution.runs.items()
        },
        "scale": colour_scale(solution, view),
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


def _charts(solution: Solution, view: View, language: str) -> Work[tuple[list[Figure], str]]:
    runs, log = solution.runs, view.y == "log"
    match view.panel:
        case "errors":
            sweeps = {}
            for algorithm, run in runs.items() if view.x == "sweeps" else ():
                sweeps[algorithm] = (yield from solution.trial(run.j)).sweeps
            lead, book_stop = None if view.show == "all" else view.show, "book_stop" in view.shown_layers
            chart = error_chart(runs, log, language, sweeps=sweeps, lead=lead, book_stop=book_stop)
            return [chart], Phrase("panel.work").html(language) if sweeps else ""
        case "settling":
            charts = [settling_chart(runs, language)] if solution.mdp.targets.size else []
            return charts, settling_sentence(runs, language)
        case "cell":
            state = solution.state_at(view.cell)
            histories = yield from solution.histories(state)
            return [value_chart(histories, float(denoised(solution.optimum.values[state])), language)], ""
        case "j":
            trials = yield from in_turn([solution.trial(j) for j in view.j_values])
            curves = study_curves(trials, solution.settings, log, view.x, language)
            return [curves, study_costs(trials, language)], Phrase("panel.work").html(language)
    return [], ""
