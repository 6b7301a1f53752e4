"""All iterations as CSV: a column for each state, and a row of values and a row of actions for each k."""

import csv
import io
from collections.abc import Mapping

from explorer.model.mdp import MDP
from explorer.solver.bellman import UNIFORM
from explorer.solver.progress import report
from explorer.solver.run import Run

MOST_VALUES = 5_000_000


def kept_iterations(last: int, stride: int) -> list[int]:
    """Every stride-th iteration, and always the last."""
    return [*range(0, last, stride), last]


def csv_stride(runs: Mapping[str, Run]) -> int:
    return -(-sum((run.iterations + 1) * run.mdp.size for run in runs.values()) // MOST_VALUES)


def iterations_csv(runs: Mapping[str, Run]) -> bytes:
    mdp, stride = runs["vi"].mdp, csv_stride(runs)
    actions = [[_as_text(name) for name in names] for names in mdp.actions]
    output = io.BytesIO()
    # Excel takes a file without the byte-order mark for the local code page.
    text = io.TextIOWrapper(output, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(["algorithm", "k", "error", "quantity", *_headings(mdp)])
    for algorithm, run in runs.items():
        for k in kept_iterations(run.iterations, stride):
            report("export", k)
            iterate, label = run.iterate(k), [algorithm, k, float(run.errors[k])]
            writer.writerow([*label, "value", *iterate.values[:-1, 0].tolist()])
            policy = zip(actions, iterate.policy.tolist(), strict=True)
            writer.writerow(
                [*label, "action", *("uniform" if a == UNIFORM else names[a] for names, a in policy)]
            )
    text.flush()
    return output.getvalue()


def _headings(mdp: MDP) -> list[str]:
    if not mdp.is_grid:
        return [_as_text(name) for name in mdp.states]
    width = mdp.shape[1]
    return [f"r{cell // width + 1}c{cell % width + 1}" for cell in mdp.cells.tolist()]


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name[0] in "=+-@" else name
