"""What the page shows, for paper: the open view, or boards at chosen iterations."""

import re
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from explorer.files.document import Block, Paragraph, Rich, blocks
from explorer.files.experiment import Experiment
from explorer.model import limits
from explorer.solver.progress import Work, in_turn
from explorer.text import InputError, Phrase, quoted
from explorer.views.charts.style import Figure, algorithm_name
from explorer.views.description import statement
from explorer.views.figures.board import Board, Style
from explorer.views.figures.pages import page
from explorer.views.figures.printed import printed
from explorer.views.figures.strip import check_count, strip
from explorer.views.figures.tabulated import board_table, runs_table, settling_table, trials_table
from explorer.views.frames import window
from explorer.views.moment import Tick, ticks
from explorer.views.panels.tables import table_panel
from explorer.views.scene import scene
from explorer.views.solution import Solution
from explorer.views.view import DONE, Position, View

_WHOLE_TABLE = 1_000  # states, beyond which a table holds the part that the page shows
_LAST = ("last", "end", "-1", "−1", "∞", "inf", "最后")


class Handout:
    def __init__(
        self, experiment: Experiment, solution: Solution, view: View, at: Position, language: str
    ) -> None:
        self.solution, self.view, self.at, self.language = solution, view, at, language
        self.note = statement(experiment).html(language)
        self.view_name = Phrase(f"stage.panel_{view.panel}").html(language)

    def view_figures(self) -> Work[list[Figure]]:
        shown, panel = (yield from scene(self.solution, self.view, self.language)), (yield from self._panel())
        charts = [printed(chart, "" if n else self.view_name) for n, chart in enumerate(shown["figures"])]
        if charts and not panel:
            return charts
        return [page([*panel, *blocks(shown["caption"]), Paragraph(self.note)]).plotly(), *charts]

    def view_blocks(self) -> Work[list[Block]]:
        solution, view, language = self.solution, self.view, self.language
        runs = [solution.runs[algorithm] for algorithm in view.algorithms]
        content = yield from self._panel()
        if view.panel == "j":
            content.append(
                trials_table((yield from in_turn([solution.trial(j) for j in view.j_values])), language)
            )
        elif view.panel == "settling":
            content += [settling_table(run, language) for run in runs]
        elif view.panel in ("errors", "iteration"):
            style = Style(("values", "arrows"), decimals=None)
            content += self._tables((yield from self._current_boards()), style)
            content += [runs_table(runs, language)] * (view.panel == "errors")
        caption = (yield from scene(solution, view, language))["caption"]
        return [Paragraph(self.note), *content, *blocks(caption)]

    def board_figure(self, choices: Mapping[str, Any]) -> Work[Figure]:
        boards, style = yield from self._chosen(choices)
        series = len(boards) // len(self.view.algorithms) if len(boards) > len(self.view.algorithms) else 0
        return strip(self.solution.mdp, boards, style, self.language, note=self.note, series=series).plotly()

    def board_blocks(self, choices: Mapping[str, Any]) -> Work[list[Block]]:
        return [Paragraph(self.note), *self._tables(*(yield from self._chosen(choices)))]

    def _tables(self, boards: list[Board], style: Style) -> list[Block]:
        mdp = self.solution.mdp
        keys = ["key_table"] * mdp.is_grid + ["key_brackets"] * ("ties" in style.layers and not style.blank)
        legend = Markup(" ").join(Phrase(f"figure.{key}").html(self.language) for key in keys)
        return [Paragraph(legend), *(board_table(mdp, board, style, self.language) for board in boards)]

    def _chosen(self, choices: Mapping[str, Any]) -> Work[tuple[list[Board], Style]]:
        mdp, boards = self.solution.mdp, []
        style = Style.parse(mdp.shape, choices["layers"], choices["decimals"], choices["blank"])
        ks = _iterations(str(choices["ks"]))
        check_count(mdp.size, len(ks) * len(self.view.algorithms))
        if not ks:
            return (yield from self._current_boards()), style
        for run in (self.solution.runs[algorithm] for algorithm in self.view.algorithms):
            for k in (run.iterations if k == DONE or run.has_no_value else k for k in ks):
                title = self._title(algorithm_name(run.algorithm, run), k)
                boards.append(Board.of(title, mdp, (yield from run.checkpoints.replay(k))))
        return boards, style

    def _current_boards(self) -> Work[list[Board]]:
        boards = []
        for algorithm, moment in (yield from self._tick()).moments.items():
            inside = moment.inside
            title = self._title(algorithm_name(algorithm, inside.run), inside.k, moment.step)
            boards.append(Board.of(title, self.solution.mdp, inside.current, moment.values))
        return boards

    def _title(self, name: Phrase, k: int, step: int = DONE) -> Rich:
        key = "figure.board" if step == DONE else "figure.board_in_sweep"
        return Phrase(key, name=name, k=k, step=step).html(self.language)

    def _tick(self) -> Work[Tick]:
        moments = ticks(self.solution, self.view, self.at)
        while not isinstance(tick := next(moments), Tick):
            yield tick
        return tick

    def _panel(self) -> Work[list[Block]]:
        solution, view = self.solution, self.view
        if view.panel == "tables" and solution.mdp.size <= _WHOLE_TABLE:
            tick, state = (yield from self._tick()), solution.state_at(view.cell)
            moment = tick.moments[view.explained]
            return blocks(
                table_panel(solution, moment, tick.at.k, view.table, state, self.language, whole=True)
            )
        [frame] = yield from window(solution, view, self.language, self.at)
        return blocks(frame["panel"])


def _iterations(typed: str) -> list[int]:
    """From such as "0, 1, 2, last" or "0-3"."""
    ks: list[int] = []
    for word in re.findall(r"[^\s,;，、]+", typed.lower()[:400]):
        if word in _LAST:
            ks.append(DONE)
        elif (found := re.fullmatch(r"(\d{1,9})(?:[-–](\d{1,9}))?", word)) and int(found[1]) <= int(
            found[2] or found[1]
        ):
            first, last = (
                limits.whole("k", int(end or found[1]), 0, limits.MAX_ITERATIONS) for end in found.groups()
            )
            ks += range(first, last + 1)
        else:
            raise InputError("error.k_list", value=quoted(typed))
    return ks
