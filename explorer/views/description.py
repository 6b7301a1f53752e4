"""One plain sentence that says which rules are in force."""

from explorer.files.experiment import Experiment
from explorer.model.mdp import MDP
from explorer.text import Phrase, figure


def rules_in_force(experiment: Experiment) -> Phrase:
    problem = experiment.problem
    sweeps = Phrase("page.sequential" if experiment.settings.in_place else "page.synchronous")
    if isinstance(problem, MDP):
        return Phrase("page.in_force_table", sweeps=sweeps)
    rules, letters = problem.rules, problem.to_text()
    if "G" in letters or "H" in letters:
        ending = "page.only_exits_end" if "T" in letters else "page.exits_end"
    else:
        ending = "page.never_ends"
    return Phrase(
        "page.in_force",
        actions=Phrase("page.five_actions" if rules.stay else "page.four_actions"),
        moves=Phrase("page.slippery" if rules.slip else "page.certain", chance=figure(rules.slip / 2, 3)),
        paid=Phrase(f"page.paid_{rules.reward_on}", bump=figure(rules.r_boundary)),
        ending=Phrase(ending),
        sweeps=sweeps,
    )
