"""The script that Streamlit runs. It only lays out controls: solving happens behind the stage's endpoints."""

import json

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.hosts.streamlit import scripts, visitors
from explorer.hosts.streamlit.sidebar import Sidebar
from explorer.views import assets


def page() -> None:
    st.set_page_config("Gridworld Explorer", assets.ICON, layout="wide")
    # The stage calls for a run whenever the sidebar is out of date. The first call names its workspace,
    # so the boards appear without queueing behind the downloads for Streamlit's widgets.
    call = st.session_state.get("stage", {}).get("call") or {}
    sidebar, reply = st.session_state.setdefault("sidebar", Sidebar()), {}
    if (key := str(call.get("key", ""))[:64]) and (context := get_script_run_ctx()):
        visitors.visitor(key).session = context.session_id
        reply = visitors.ask(key, {"action": "form", "edits": sidebar.edits}).next().result()
        if not reply.get("lost"):
            sidebar.edits.clear()

    stage = st.components.v2.component(
        "gridworld", js=assets.modules()["hosts/loader.js"], isolate_styles=False
    )
    # As text, or Streamlit would load pandas and Arrow, 70 MB, to see whether the form is a table.
    data = {"script": scripts.entry_address(), "json": json.dumps({"answered": call.get("number"), **reply})}
    stage(key="stage", data=data, on_call_change=lambda: None)
    with st.sidebar:
        st.text("Gridworld Explorer")
        sidebar.draw(reply.get("form"))
