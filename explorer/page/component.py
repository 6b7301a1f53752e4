"""Mounts the stage's JavaScript as a Streamlit component."""

from typing import Any

import streamlit as st

from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.stage import assets
from explorer.stage.desk import Desk
from explorer.stage.scene import outline

_NOT_PRELOADED = ("loader.js", "replay.js", "preview.js")


def stage(desk: Desk) -> None:
    preload = [name for name in assets.sources() if name not in _NOT_PRELOADED]
    _mount("stage", module="live.js", name="LiveStage", preload=preload, desk=desk.key, version=desk.version)


def preview(problem: World | MDP, label: str) -> None:
    _mount("preview", module="preview.js", name="Preview", preload=[], outline=outline(problem), label=label)


def _mount(key: str, **data: Any) -> None:
    component = st.components.v2.component(
        "gridworld", js=assets.sources()["loader.js"], isolate_styles=False
    )
    component(key=key, data={"stamp": assets.stamp(), **data}, on_refresh_change=lambda: None)
