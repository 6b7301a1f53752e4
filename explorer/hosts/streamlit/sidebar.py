"""The sidebar's widgets. Rare settings stay folded away."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from explorer.hosts.streamlit import dialogs
from explorer.hosts.streamlit.controls import MAZE, Controls
from explorer.hosts.streamlit.prose import note
from explorer.model.presets import PRESETS
from explorer.model.rules import REWARD_TIMES, REWARDS, TEXTBOOKS
from explorer.solver.settings import NAMED_POLICIES, STARTS
from explorer.text import LANGUAGES, Phrase
from explorer.workspace.desk import Desk

_PRESETS = list(PRESETS)
_PRESETS.insert(_PRESETS.index("spiral") + 1, MAZE)


class _Widgets:
    """Makes the widget for a control from its name: label, value and key all follow from that."""

    def __init__(self, controls: Controls) -> None:
        self.key, self.values = controls.key, controls.values

    def say(self, name: str) -> str:
        return Phrase(f"page.{name}").text(self.values["language"])

    def number(self, name: str, step: float) -> None:
        # The desk checks the limits, so that its message comes in the visitor's language.
        shown_as = "%d" if isinstance(step, int) else "%g"
        st.number_input(
            self.say(name), value=self.values[name], step=step, format=shown_as, key=self.key(name)
        )

    def switch(self, name: str) -> None:
        st.checkbox(self.say(name), self.values[name], key=self.key(name))

    def choice(self, name: str, options: Iterable[str]) -> None:
        # The browser holds the chosen label, so an option must keep its label while its key lasts.
        value, labels = self.values[name], {each: self.say(f"{name}_{each}") for each in options}
        st.selectbox(
            self.say(name),
            labels,
            None if value is None else list(labels).index(value),
            format_func=labels.__getitem__,
            placeholder=self.say("preset_own"),
            key=self.key(name),
        )

    def fold(self, name: str) -> Any:
        return st.expander(self.say(name), key=f"fold_{name}")


def sidebar(desk: Desk, controls: Controls) -> None:
    widgets = _Widgets(controls)
    values, say = controls.values, widgets.say
    is_grid = "rows" in values

    widgets.choice("preset", _PRESETS)
    with st.container(key="size"):
        if is_grid:
            for column, name in zip(st.columns(2), ("rows", "columns"), strict=True):
                with column:
                    widgets.number(name, 1)
        if "maze_seed" in values:
            widgets.number("maze_seed", 1)
    st.slider(say("gamma"), 0.0, 1.0, values["gamma"], 0.01, "%g", key=controls.key("gamma"))
    widgets.number("j", 1)
    note(values["in_force"])

    with st.container(key="rewards"):
        if is_grid:
            with widgets.fold("rewards"):
                for name in REWARDS:
                    widgets.number(name, 1.0)
    with widgets.fold("rules"):
        if is_grid:
            widgets.choice("textbook", TEXTBOOKS)
            widgets.number("slip", 0.05)
            widgets.choice("reward_on", REWARD_TIMES)
            widgets.switch("stay")
        widgets.switch("in_place")
        widgets.number("exact_gamma", 0.001)
    with widgets.fold("start_and_stop"):
        widgets.choice("start", STARTS)
        widgets.choice("policy", (*NAMED_POLICIES, "painted"))
        if values["policy"] == "random":
            widgets.number("seed", 1)
        widgets.number("tolerance", 0.001)

    with st.container(horizontal=True, gap="xsmall"):
        opening = st.button(say("open"), key="open", width="stretch")
        editing = st.button(say("edit"), key="edit", width="stretch")
        st.download_button(
            say("save"),
            lambda: desk.experiment.to_text(),
            "gridworld.json",
            "application/json",
            key="save",
            on_click="ignore",
            width="stretch",
        )
    st.radio(
        say("language"),
        LANGUAGES,
        list(LANGUAGES).index(values["language"]),
        format_func=LANGUAGES.__getitem__,
        key=controls.key("language"),
        horizontal=True,
        label_visibility="collapsed",
    )
    if values["preset"] == "book_5x5":
        note(say("book_note"))

    if opening:
        dialogs.show(desk, "open_title", dialogs.open_file)
    elif editing:
        dialogs.show(
            desk, *(("edit_title", dialogs.edit_map) if is_grid else ("table_title", dialogs.edit_table))
        )
