"""Inside a cell: each action's q with the numbers filled in, and what the cell's value means."""

from markupsafe import Markup

from explorer.analysis.inside import Backup, Inside, denoised
from explorer.analysis.routes import Route
from explorer.model.mdp import MDP
from explorer.text import Phrase, figure
from explorer.views.charts.style import algorithm_name
from explorer.views.moment import Moment
from explorer.views.panels.arithmetic import Outcome, q_figures, worked_sum
from explorer.views.panels.markup import action_label, joined, row, state_label, tag


def cell_panel(moment: Moment, state: int, route: Route | None, language: str) -> Markup:
    inside = moment.inside
    run, mdp = inside.run, inside.run.mdp
    place = [mdp.place(state).text(language)] if mdp.is_grid else []
    title = joined(
        [state_label(mdp, state), *place, algorithm_name(run.algorithm, run).text(language)], " · "
    )
    if state in mdp.exits:
        working = tag("p", Phrase("panel.exit_cell", value=figure(mdp.reward[state, 0])).html(language))
    else:
        working = tag("p", backup_heading(inside, inside.backup).html(language), "aside")
        working += _working(inside, state, language)
    facts = joined((fact.html(language) for fact in _facts(moment, state, route)), " ")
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


def _working(inside: Inside, state: int, language: str) -> Markup:
    mdp, backup = inside.run.mdp, inside.backup
    best = backup.best[state].tolist()
    results = q_figures(backup.q[state, : len(mdp.actions[state])].tolist(), best)
    rows = []
    for a, result in enumerate(results):
        terms, sign = worked_sum(_outcomes(mdp, backup, state, a), mdp.gamma, result, backup.size[state, a])
        if not best[a]:
            verdict = ""
        elif not backup.chose_arrow:
            verdict = Phrase("panel.best_next").html(language)
        else:
            verdict = Phrase("panel.taken" if a == inside.current.policy[state] else "panel.tied").html(
                language
            )
        cells = [
            tag("td", joined((tag("span", term, "term") for term in terms), " + "), "sum"),
            tag("td", f"{sign}\u00a0{result}", "result"),
            tag("td", verdict, "verdict"),
        ]
        rows.append(row(action_label(mdp, state, a, language), cells, "best" if verdict else ""))
    return tag("table", tag("tbody", rows), "working")


def _outcomes(mdp: MDP, backup: Backup, state: int, action: int) -> list[Outcome]:
    columns = (array[state, action].tolist() for array in (mdp.chance, mdp.payoff, backup.read))
    return [Outcome(*outcome) for outcome in zip(*columns, strict=True) if outcome[0] > 0]


def _facts(moment: Moment, state: int, route: Route | None) -> list[Phrase]:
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
        key = "panel.value_swept" if k and run.j > 1 else "panel.value_estimate"
        facts.append(Phrase(key, true=figure(float(denoised(true[state]))), j=run.settings.j, **numbers))
    if run.optimum.unresolved[state]:
        facts.append(Phrase("panel.unresolved_cell"))
    if route and state not in run.mdp.exits and state not in run.mdp.targets:
        outcome = Phrase(f"panel.route_{route.ending}", steps=route.moves)
        key = "panel.route" if route.chance == 1 else "panel.likeliest_route"
        facts.append(Phrase(key, outcome=outcome, chance=figure(route.chance, 2)))
    return facts
