"""The script that Streamlit runs. It only lays out controls: solving happens behind the stage's routes."""

from pathlib import Path

import streamlit as st

from explorer.hosts.streamlit import component
from explorer.hosts.streamlit.controls import Controls
from explorer.hosts.streamlit.sidebar import sidebar
from explorer.text import LANGUAGES
from explorer.workspace.desk import Desk

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z" fill="#b9e2b1"/>'
    '<path d="M1 0h1v1H1z" fill="#f59a23"/><path d="M1 1h1v1H1z" fill="#19c8e6"/></svg>'
)


def page() -> None:
    st.set_page_config("Gridworld Explorer", _ICON, layout="wide")
    if "desk" not in st.session_state:
        preferred = (st.context.locale or "").split("-")[0].lower()
        st.session_state["desk"] = Desk(preferred if preferred in LANGUAGES else "en")
    desk = st.session_state["desk"]
    # The sidebar waits for the stage's first request. That brings the experiment from the address,
    # and the boards appear without queueing behind the downloads for Streamlit's widgets.
    if desk.applied and "controls" not in st.session_state:
        st.session_state["controls"] = Controls(desk)
    if controls := st.session_state.get("controls"):
        controls.exchange(desk, st.session_state.to_dict())

    component.stage(desk, _STYLE)
    with st.sidebar:
        st.text("Gridworld Explorer")
        if controls:
            sidebar(desk, controls)
