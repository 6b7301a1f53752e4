"""The script that Streamlit runs. It only lays out controls: solving happens behind the stage's routes."""

import json
from pathlib import Path

import streamlit as st

from explorer.page import component
from explorer.page.controls import Controls
from explorer.page.sidebar import sidebar
from explorer.stage.desk import Desk
from explorer.text import LANGUAGES, Phrase

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z" fill="#b9e2b1"/>'
    '<path d="M1 0h1v1H1z" fill="#f59a23"/><path d="M1 1h1v1H1z" fill="#19c8e6"/></svg>'
)


def page() -> None:
    st.set_page_config("Gridworld Explorer", _ICON, layout="wide")
    if "desk" not in st.session_state:
        preferred = (st.context.locale or "").split("-")[0].lower()
        desk = Desk(preferred if preferred in LANGUAGES else "en")
        st.session_state.update(controls=Controls(desk), desk=desk)
    desk, controls = st.session_state["desk"], st.session_state["controls"]
    controls.exchange(desk, st.session_state.to_dict())

    # Streamlit's uploader has English built in, which the style sheet replaces with these.
    words = "".join(
        f"--gx-{name}: {json.dumps(Phrase(f'page.{name}').text(desk.language), ensure_ascii=False)};"
        for name in ("choose_file", "file_hint")
    )
    st.html(f"<style>:root {{{words}}}\n{_STYLE}</style>")
    component.stage(desk)
    with st.sidebar:
        sidebar(desk, controls)
