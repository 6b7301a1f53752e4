"""Keeps the sidebar's widgets and the desk in agreement, whichever of them changes.

A widget whose value differs from the one it last had was changed by the user. When the desk changes
by other means (an undo, a link), the widget gets a new key, so that an old value still on its way
from the browser cannot pass for an edit.
"""

import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from explorer.files.experiment import Experiment
from explorer.model.mazes import random_maze
from explorer.model.mdp import MDP
from explorer.model.presets import PRESETS
from explorer.model.rules import TEXTBOOKS
from explorer.model.world import World
from explorer.solver.settings import NAMED_POLICIES
from explorer.text import InputError, Phrase
from explorer.views.description import rules_in_force
from explorer.views.view import Position
from explorer.workspace import edits
from explorer.workspace.desk import Desk

MAZE = "maze"
_MAZE_SIDE = 15  # when there is no grid to take the size from


class Controls:
    def __init__(self, desk: Desk) -> None:
        self._maze: tuple[str, ...] = ()
        self._maze_seed = 1
        self._before_resizing = self._after_resizing = desk.experiment
        # After a restart, the browser still has the last session's values.
        self._session = secrets.token_hex(4)
        self._generations: Counter[str] = Counter()
        self.values = self._read(desk)
        desk.sidebar_is_stale = lambda current: self._read(current) != self.values

    def key(self, name: str) -> str:
        language = "" if name == "language" else self.values["language"]
        return f"{name}_{language}_{self._session}_{self._generations[name]}"

    def exchange(self, desk: Desk, widgets: Mapping[Any, Any]) -> None:
        """Applies what the user changed, then takes from the desk what the widgets should show."""
        with desk.lock:
            typed = {name: widgets.get(self.key(name), value) for name, value in self.values.items()}
            for name, value in typed.items():
                if value != self.values[name] and value is not None:
                    with desk.changing(), _named_by_label(name):
                        self._write(desk, name, value)
            self.values = self._read(desk)
            self._generations.update(name for name, value in self.values.items() if value != typed.get(name))

    def _read(self, desk: Desk) -> dict[str, Any]:
        experiment = desk.experiment
        problem, policy = experiment.problem, experiment.settings.initial_policy
        values = edits.scalars(experiment) | {
            "language": desk.language,
            "exact_gamma": problem.gamma,
            "policy": policy if policy in NAMED_POLICIES else "painted",
            "preset": next((name for name, preset in PRESETS.items() if _same(preset, problem)), None),
            "in_force": rules_in_force(experiment).text(desk.language),
        }
        if isinstance(problem, World):
            values["rows"], values["columns"] = problem.shape
            values["textbook"] = next(
                (name for name, rules in TEXTBOOKS.items() if rules == problem.rules), None
            )
            if problem.rows == self._maze:
                values |= {"preset": MAZE, "maze_seed": self._maze_seed}
        return values

    def _write(self, desk: Desk, name: str, value: Any) -> None:
        experiment, record = desk.experiment, desk.history.record
        problem = experiment.problem
        height, width = problem.shape if isinstance(problem, World) else (_MAZE_SIDE, _MAZE_SIDE)
        match name:
            case "language":
                desk.language = value
            case "preset":
                chosen = self._dig(height, width, self._maze_seed) if value == MAZE else PRESETS[value]
                desk.adopt(edits.load(desk.own.current, chosen))
            case "maze_seed":
                record(self._with_maze(experiment, height, width, value))
            case "rows" | "columns":
                height, width = (value, width) if name == "rows" else (height, value)
                if isinstance(problem, World) and problem.rows == self._maze:
                    record(self._with_maze(experiment, height, width, self._maze_seed))
                else:
                    record(self._resized(experiment, height, width))
            case "textbook":
                record(edits.adopt_textbook(experiment, value))
                if isinstance(problem, World) and "T" in problem.to_text() and TEXTBOOKS[value].gamma == 1:
                    desk.notice = Phrase("page.targets_became_goals")
            case "policy":
                record(edits.choose_policy(experiment, value))
                desk.direct(at=Position(0)._asdict(), **({"tool": "arrow"} if value == "painted" else {}))
            case _:
                desk.history.current = edits.configure(experiment, **{name.removeprefix("exact_"): value})

    def _resized(self, experiment: Experiment, height: int, width: int) -> Experiment:
        """A series of resizes all start from one drawing, so growing again brings back what was cropped."""
        if experiment != self._after_resizing:
            self._before_resizing = experiment
        self._after_resizing = edits.resize(self._before_resizing, height, width)
        return self._after_resizing

    def _dig(self, height: int, width: int, seed: int) -> World:
        self._maze, self._maze_seed = random_maze(height, width, seed), seed
        return World(self._maze)

    def _with_maze(self, experiment: Experiment, height: int, width: int, seed: int) -> Experiment:
        """An untouched maze is dug again, under the same rules, when its size or seed changes."""
        rules = edits.grid_of(experiment).rules
        return edits.load(experiment, replace(self._dig(height, width, seed), rules=rules))


@contextmanager
def _named_by_label(control: str) -> Iterator[None]:
    """A message about a field's value calls it what the sidebar does, not what Python does."""
    try:
        yield
    except InputError as error:
        if error.phrase.key in ("error.number", "error.whole"):
            error.phrase.parameters["name"] = Phrase("name.field", name=Phrase(f"page.{control}"))
        raise


def _same(one: World | MDP, other: World | MDP) -> bool:
    if isinstance(one, MDP) and isinstance(other, MDP):
        return (one.rows, one.gamma) == (other.rows, other.gamma)
    return one == other
