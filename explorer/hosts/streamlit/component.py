"""Mounts the stage's JavaScript as a Streamlit component."""

from typing import Any

import streamlit as st

from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.views.scene import outline
from explorer.workspace import assets
from explorer.workspace.desk import Desk


def stage(desk: Desk, page_style: str) -> None:
    _mount("stage", page_style + assets.styles(), desk=desk.key, version=desk.version)


def preview(problem: World | MDP, label: str) -> None:
    _mount("preview", None, outline=outline(problem), label=label)


def _mount(kind: str, css: str | None, **data: Any) -> None:
    loader = assets.source("loader.js")
    component = st.components.v2.component(f"gridworld_{kind}", js=loader, css=css, isolate_styles=False)
    script = assets.stage_address()
    component(key=kind, data={"kind": kind, "script": script, **data}, on_refresh_change=lambda: None)
