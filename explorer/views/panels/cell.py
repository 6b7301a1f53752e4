"""Inside a cell: each action's q with the numbers filled in, and what the cell's value means."""

from explorer.analysis.inside import Backup, Inside, denoised
from explorer.model.mdp import MDP
from explorer.text import Phrase, figure
from explorer.views.charts.style import algorithm_name
from explorer.views.moment import Moment
from explorer.views.panels.arithmetic import Outcome, q_figures, worked_sum
from explorer.views.panels.markup import action_label, row, state_label, tag


def cell_panel(moment: Moment, state: int, route: tuple[list[int], str] | None, language: str) -> str:
    inside = moment.inside
    run, mdp = inside.run, inside.run.mdp
    title = state_label(mdp, state)
    if mdp.is_grid:
        title += f" · {mdp.place(state).html(language)}"
    title += f" · {algorithm_name(run.algorithm, run).html(language)}"
    if state in mdp.exits:
        working = tag("p", Phrase("panel.exit_cell", value=figure(mdp.reward[state, 0])).html(language))
    else:
        working = tag("p", backup_heading(inside, inside.backup).html(language), "aside")
        working += _working(inside, state, language)
    facts = " ".join(fact.html(language) for fact in _facts(moment, state, route))
    return tag("section", [tag("h3", title), working, tag("p", facts, "facts")])


def backup_heading(inside: Inside, backup: Backup) -> Phrase:
    """Says which values these q-values read, and which policy they choose."""
    if backup.chose_arrow:
        key = "panel.q_behind"
    elif inside.k == 0 and inside.run.settings.start == "policy_first":
        key = "panel.q_unused"
    else:
        key = "panel.q_ahead"
    source = "panel.read_in_place" if inside.run.settings.in_place else "panel.read"
    return Phrase(key, source=Phrase(source, k=backup.k), k=backup.k, next=backup.k + 1)


def _working(inside: Inside, state: int, language: str) -> str:
    mdp, backup = inside.run.mdp, inside.backup
    best = backup.best[state]
    results = q_figures(backup.q[state, : len(mdp.actions[state])].tolist(), best)
    rows = []
    for a, result in enumerate(results):
        terms, sign = worked_sum(_outcomes(mdp, backup, state, a), mdp.gamma, result, backup.size[state, a])
        if not best >> a & 1:
            verdict = ""
        elif not backup.chose_arrow:
            verdict = Phrase("panel.best_next").html(language)
        else:
            verdict = Phrase("panel.taken" if a == inside.current.policy[state] else "panel.tied").html(
                language
            )
        cells = [
            tag("td", " + ".join(tag("span", term, "term") for term in terms), "sum"),
            tag("td", f"{sign}&nbsp;{result}", "result"),
            tag("td", verdict, "verdict"),
        ]
        rows.append(row(action_label(mdp, state, a, language), cells, "best" if verdict else ""))
    return tag("table", tag("tbody", rows), "working")


def _outcomes(mdp: MDP, backup: Backup, state: int, action: int) -> list[Outcome]:
    columns = (array[state, action].tolist() for array in (mdp.chance, mdp.payoff, backup.read))
    return [Outcome(*outcome) for outcome in zip(*columns, strict=True) if outcome[0] > 0]


def _facts(moment: Moment, state: int, route: tuple[list[int], str] | None) -> list[Phrase]:
    inside = moment.inside
    run, k, true = inside.run, inside.k, inside.policy_values
    numbers = {
        "k": k,
        "value": figure(float(denoised(inside.current.values[state]))),
        "optimal": figure(float(denoised(run.optimum.values[state]))),
    }
    facts = [Phrase("panel.run_stopped", k=k)] if moment.stopped else []
    if true is None:
        facts.append(Phrase("panel.value_endless", **numbers))
    elif run.algorithm == "pi" and k:
        facts.append(Phrase("panel.value_exact", **numbers))
    else:
        key = "panel.value_swept" if k and inside.sweeps > 1 else "panel.value_estimate"
        facts.append(Phrase(key, true=figure(float(denoised(true[state]))), j=run.settings.j, **numbers))
    if run.optimum.unresolved[state]:
        facts.append(Phrase("panel.unresolved_cell"))
    if route and state not in run.mdp.exits and state not in run.mdp.targets:
        states, ending = route
        steps = len(states) - (ending == "target" or states[-1] in run.mdp.exits)
        likeliest = Phrase("panel.likeliest_route" if run.mdp.chance.shape[2] > 1 else "panel.route")
        facts.append(Phrase(f"panel.route_{ending}", route=likeliest, steps=steps))
    return facts
