"""Opening and editing. Each dialog previews its reading, and changes nothing until that is accepted."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.files.experiment import Experiment
from explorer.files.maps.reading import EXIT, Reading, meanings, read_map
from explorer.files.maps.symbols import BLANK
from explorer.hosts.streamlit import component
from explorer.hosts.streamlit.prose import alert, literal, note
from explorer.model import limits, record
from explorer.model.mdp import MDP
from explorer.model.rules import TEXTBOOKS, Rules
from explorer.model.table import Row
from explorer.model.world import World
from explorer.text import InputError, Phrase, quoted
from explorer.workspace import edits
from explorer.workspace.desk import Desk

_MOST_SYMBOLS = 24
_LISTED_NUMBERS = 8
_LEGEND_COLUMNS = 4

Change = Callable[[Experiment, World | MDP], Experiment]


def show(desk: Desk, title: str, content: Callable[[Desk], None]) -> None:
    @st.dialog(_say(desk, title), width="medium")
    def dialog() -> None:
        try:
            content(desk)
        except InputError as error:
            alert(error.phrase.text(desk.language))

    dialog()


def open_file(desk: Desk) -> None:
    # Streamlit's uploader has English built in, which the style sheet replaces with these words.
    words = "".join(f'--gx-{name}: "{_say(desk, name)}";' for name in ("choose_file", "file_hint"))
    st.html(f"<style>:root {{{words}}}</style>")
    upload = st.file_uploader(_say(desk, "file"), label_visibility="collapsed", key="upload")
    if upload is not None:
        text = limits.decoded(upload.getvalue())
    else:
        text = st.text_area(_say(desk, "paste"), placeholder=_say(desk, "forms"), key="pasted")
        _preview_button(desk)
    if text.strip():
        _read(desk, text, edits.load)


def edit_map(desk: Desk) -> None:
    problem = desk.experiment.problem
    if isinstance(problem, World):
        height = min(max(20 * len(problem.rows), 130), 300)
        text = st.text_area(_say(desk, "map_text"), problem.to_text(), height, key="typed")
        with st.container(horizontal=True, vertical_alignment="center"):
            _preview_button(desk)
            note(_say(desk, "letters"))
        _read(desk, text, edits.revise)


def edit_table(desk: Desk) -> None:
    problem = desk.experiment.problem
    if not isinstance(problem, MDP):
        return
    note(_say(desk, "table_hint"))
    columns: dict[str, Any] = {}
    for n, name in enumerate(Row._fields):
        label = Phrase(f"name.column_{name}").text(desk.language)
        columns[name] = st.column_config.TextColumn(label) if n < 3 else st.column_config.NumberColumn(label)
    table = [row._asdict() | {"next_state": row.next_state or ""} for row in problem.rows]
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", placeholder="", key="table")
    # An empty cell comes back as None or as NaN, which is the one value that differs from itself.
    rows = [[None if (cell := row[name]) != cell else cell for name in Row._fields] for row in edited]
    while rows and all(cell in (None, "") for cell in rows[-1]):
        rows.pop()
    _offer(desk, edits.revise(desk.experiment, MDP.from_rows(rows, problem.gamma)))


def _preview_button(desk: Desk) -> None:
    """A text area reports its text when it loses focus, so this needs only to be somewhere to click."""
    st.button(_say(desk, "preview"), key="show_preview")


def _read(desk: Desk, text: str, change: Change) -> None:
    if record.is_saved_file(text):
        saved = Experiment.from_text(text)
        note(_say(desk, "saved_experiment"))
        _offer(desk, saved)
        return
    reading = read_map(text)
    sheet, problem = reading.sheet, desk.experiment.problem
    form = Phrase(f"page.form_{sheet.form}")
    note(_say(desk, "read_as", form=form, rows=len(sheet.grid), columns=len(sheet.grid[0])))
    for line in sheet.skipped[:3]:
        note(_say(desk, "skipped", line=quoted(line)))
    rows, rewards = reading.interpret(_legend(desk, reading))
    world = World(rows, problem.rules if isinstance(problem, World) else Rules(), rewards)
    if textbook := reading.textbook:
        label = _say(desk, "use_rules", textbook=Phrase(f"page.textbook_{textbook}"))
        if st.checkbox(label, value=True, key=f"use_{textbook}"):
            world = replace(world, rules=TEXTBOOKS[textbook])
    _offer(desk, change(desk.experiment, world))


def _legend(desk: Desk, reading: Reading) -> dict[str, str | None]:
    """A choice of meaning for each symbol, starting from the reader's guess."""
    unlisted = set(
        [symbol for symbol, meaning in reading.legend.items() if meaning == EXIT][_LISTED_NUMBERS:]
    )
    listed = [symbol for symbol in reading.legend if symbol not in unlisted]
    if len(listed) > _MOST_SYMBOLS:
        raise InputError("error.many_symbols", count=len(reading.legend))
    chosen, columns = {}, st.columns(_LEGEND_COLUMNS)
    for n, symbol in enumerate(listed):
        guess, labels = (
            reading.legend[symbol],
            {each: _say(desk, f"meaning_{each}") for each in meanings(symbol)},
        )
        chosen[symbol] = columns[n % _LEGEND_COLUMNS].selectbox(
            literal(_say(desk, "blank" if symbol == BLANK else "symbol", symbol=symbol[:12])),
            labels,
            None if guess is None else list(labels).index(guess),
            format_func=labels.__getitem__,
            placeholder=_say(desk, "choose"),
            key=f"meaning_{reading.sheet.form}_{guess}_{symbol.encode(errors='replace').hex()}",
        )
    if unlisted:
        note(_say(desk, "more_numbers"))
    return chosen


def _offer(desk: Desk, experiment: Experiment) -> None:
    component.preview(experiment.problem, _say(desk, "preview"))
    with st.container(horizontal=True, vertical_alignment="center"):
        accepted = st.button(_say(desk, "use"), type="primary", key="use")
        note(_say(desk, "undo_hint"))
    if accepted:
        with desk.changing():
            desk.adopt(experiment)
        st.rerun()


def _say(desk: Desk, name: str, **parameters: object) -> str:
    return Phrase(f"page.{name}", **parameters).text(desk.language)
