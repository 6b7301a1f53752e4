"""Every way of changing an experiment, as pure functions. None leaves π_0 at odds with the problem."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from explorer.files.experiment import Experiment
from explorer.model import limits
from explorer.model.mdp import MDP
from explorer.model.rules import ARROWS, KINDS, RULE_NAMES, TEXTBOOKS
from explorer.model.world import World, fitted, overwritten
from explorer.solver.settings import NAMED_POLICIES, initial_policy
from explorer.text import InputError

BRUSHES = (*KINDS, "reward", "arrow")


def scalars(experiment: Experiment) -> dict[str, Any]:
    """The rules and settings, apart from π_0, by name."""
    problem, settings = experiment.problem, dict(vars(experiment.settings))
    del settings["initial_policy"]
    return (asdict(problem.rules) if isinstance(problem, World) else {"gamma": problem.gamma}) | settings


def configure(experiment: Experiment, **changes: Any) -> Experiment:
    limits.known_names(changes, scalars(experiment))
    rules = {name: changes.pop(name) for name in RULE_NAMES if name in changes}
    problem = experiment.problem
    if isinstance(problem, World):
        problem = problem.with_rules(**rules)
    elif rules:
        problem = replace(problem, gamma=limits.discount(rules["gamma"]))
    return Experiment(problem, replace(experiment.settings, **changes))


def paint(experiment: Experiment, brush: str, cells: Sequence[int], value: Any = None) -> Experiment:
    """``cells`` are flat positions. ``value`` is the reward, or the arrow, for those two brushes."""
    limits.choice("brush", brush, BRUSHES)
    problem = experiment.problem
    if isinstance(problem, MDP):
        return _next_actions(experiment, problem, cells) if brush == "arrow" else experiment
    height, width = problem.shape
    places = [divmod(limits.whole("cell", cell, 0, height * width - 1), width) for cell in cells]
    if brush == "arrow":
        arrow = limits.choice("arrow", value, tuple(ARROWS)).replace("o", ".")
        return _starting_from(experiment, "\n".join(overwritten(_arrows(experiment, problem), places, arrow)))
    if brush == "reward":
        own = {(r, c): value for r, c in places if problem.rows[r][c] != "#"}
        return replace(experiment, problem=replace(problem, rewards={**problem.rewards, **own}))
    return replace(experiment, problem=problem.painted(places, KINDS[brush]))


def clear(experiment: Experiment) -> Experiment:
    world = grid_of(experiment)
    return load(experiment, World(fitted((), *world.shape), world.rules))


def resize(experiment: Experiment, rows: int, columns: int) -> Experiment:
    world = grid_of(experiment).resized(rows, columns)
    settings = experiment.settings
    if experiment.arrows:
        settings = replace(settings, initial_policy="\n".join(fitted(experiment.arrows, *world.shape)))
    return Experiment(world, settings)


def load(experiment: Experiment, problem: World | MDP) -> Experiment:
    """Another problem under the same settings. A painted π_0 belonged to the old one."""
    settings = experiment.settings
    if settings.initial_policy not in NAMED_POLICIES:
        settings = replace(settings, initial_policy="stay")
    return Experiment(problem, settings)


def revise(experiment: Experiment, problem: World | MDP) -> Experiment:
    """The same problem, edited as text. Own rewards and π_0 stay wherever they still fit."""
    old, policy = experiment.problem, experiment.settings.initial_policy
    if isinstance(old, World) and isinstance(problem, World):
        kept = resize(experiment, *problem.shape)
        resized = grid_of(kept)
        own = {(r, c): pay for (r, c), pay in resized.rewards.items() if old.rows[r][c] == problem.rows[r][c]}
        return replace(kept, problem=replace(problem, rewards={**own, **problem.rewards}))
    if isinstance(problem, MDP) and isinstance(policy, Mapping):
        actions = dict(zip(problem.states, problem.actions, strict=True))
        policy = {state: action for state, action in policy.items() if action in actions.get(state, ())}
        return Experiment(problem, replace(experiment.settings, initial_policy=policy))
    return load(experiment, problem)


def adopt_textbook(experiment: Experiment, name: str) -> Experiment:
    """Without discounting a target must end the episode, so there targets become goals."""
    world, rules = grid_of(experiment), TEXTBOOKS[name]
    rows = tuple(row.replace("T", "G") for row in world.rows) if rules.gamma == 1 else world.rows
    return replace(experiment, problem=World(rows, rules, world.rewards))


def choose_policy(experiment: Experiment, name: str) -> Experiment:
    """π_0 by name, or "painted" to begin painting from the present one."""
    problem = experiment.problem
    if name != "painted":
        return _starting_from(experiment, limits.choice("initial_policy", name, NAMED_POLICIES))
    if isinstance(problem, MDP):
        return _next_actions(experiment, problem, [])
    return _starting_from(experiment, "\n".join(_arrows(experiment, problem)))


def carry_over(target: Experiment, since: Experiment, now: Experiment) -> Experiment:
    """``target``, with every rule and setting that was changed between ``since`` and ``now``.

    Undoing a stroke must not also undo a slider that was moved after it.
    """
    then, known = scalars(since), scalars(target)
    changed = {
        name: value for name, value in scalars(now).items() if name in known and then.get(name) != value
    }
    return configure(target, **changed)


def grid_of(experiment: Experiment) -> World:
    if not isinstance(experiment.problem, World):
        raise InputError("error.not_a_grid")
    return experiment.problem


def _starting_from(experiment: Experiment, policy: str | Mapping[str, str]) -> Experiment:
    """From v_0 = 0 a π_0 only breaks ties, so choosing one moves to the start that evaluates it."""
    start = "policy_first" if experiment.settings.start == "zero" else experiment.settings.start
    return replace(experiment, settings=replace(experiment.settings, initial_policy=policy, start=start))


def _arrows(experiment: Experiment, world: World) -> tuple[str, ...]:
    if experiment.settings.initial_policy != "random":
        return experiment.arrows or fitted((), *world.shape)
    policy = initial_policy(World(fitted((), *world.shape), world.rules).to_mdp(), experiment.settings)
    return tuple(map("".join, np.array(list(ARROWS.replace("o", ".")))[policy].reshape(world.shape)))


def _next_actions(experiment: Experiment, mdp: MDP, states: Sequence[int]) -> Experiment:
    """On a diagram the arrow brush moves a state on to its next action."""
    policy = initial_policy(mdp, experiment.settings).clip(0).tolist()
    for state in states:
        policy[limits.whole("cell", state, 0, mdp.size - 1)] += 1
    chosen = {
        name: names[a % len(names)] for name, names, a in zip(mdp.states, mdp.actions, policy, strict=True)
    }
    return _starting_from(experiment, chosen)
