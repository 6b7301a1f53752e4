"""Says whether states near a target settled first. It claims only what the run shows."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from explorer.analysis.settling import Pairs, compare_pairs
from explorer.solver.run import Run
from explorer.text import Phrase, significant
from explorer.views.panels.markup import joined, tag


def settling_sentence(runs: Mapping[str, Run], language: str) -> Markup:
    notes = joined((note.html(language) for note in [*_left_out(runs), Phrase("panel.settled_means")]), " ")
    return tag("p", verdict(runs).html(language), "headline") + tag("p", notes, "aside")


def verdict(runs: Mapping[str, Run]) -> Phrase:
    if greedy := runs.get("greedy"):
        if (k := greedy.policy_optimal_at) and not greedy.unbounded:
            return Phrase("panel.greedy_optimal", k=k, error=significant(greedy.errors[k], 3))
        count = int(np.isfinite(greedy.settled_by_state).sum())
        return Phrase("panel.greedy_not_optimal", count=count, all=greedy.mdp.size)
    if not runs["vi"].mdp.targets.size:
        moments = np.concatenate([run.settled_by_state for run in runs.values()])
        last = int(np.nanmax(moments, initial=1))
        first = int(np.nanmin(moments, initial=last))
        return Phrase(
            "panel.no_target_together" if first >= last else "panel.no_target", first=first, last=last
        )
    pairs = Pairs(*map(sum, zip(*(compare_pairs(run) for run in runs.values()), strict=True)))
    if not pairs.total:
        return Phrase("panel.no_distances")
    if not pairs.later:
        return Phrase("panel.near_first" if pairs.sooner else "panel.all_together")
    shares = {"sooner": _percent(pairs.sooner, pairs.total), "later": _percent(pairs.later, pairs.total)}
    return Phrase(
        "panel.mostly_near_first" if 2 * pairs.sooner > pairs.total else "panel.not_near_first", **shares
    )


def _left_out(runs: Mapping[str, Run]) -> list[Phrase]:
    optimum = next(iter(runs.values())).optimum
    unsettled = (
        np.any([np.isnan(run.settled_by_state) for run in runs.values()], axis=0) & ~optimum.unresolved
    )
    counts = {
        "stranded": np.isinf(optimum.steps).sum() if optimum.mdp.targets.size else 0,
        "unresolved": optimum.unresolved.sum(),
        "unsettled": unsettled.sum(),
    }
    return [Phrase(f"panel.left_out_{reason}", count=int(count)) for reason, count in counts.items() if count]


def _percent(part: int, whole: int) -> str:
    """Never rounds some to none, or most to all."""
    share = 100 * part / whole
    return "< 1%" if 0 < share < 1 else "> 99%" if 99 < share < 100 else f"{share:.0f}%"
