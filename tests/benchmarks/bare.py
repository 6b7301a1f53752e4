"""The baselines' page: one line of text and, with ?echo, a component that echoes a value."""

import streamlit as st

ECHO = """
export default function ({ data, parentElement, setStateValue }) {
  const button = parentElement.querySelector("button");
  button.dataset.map = data;
  button.onpointerdown = () => setStateValue("count", data + 1);
}
"""

st.text("ready")
if "echo" in st.query_params:
    echo = st.components.v2.component(
        "echo", html='<button data-testid="stage">echo</button>', js=ECHO, isolate_styles=False
    )
    echo(key="echo", data=st.session_state.get("echo", {}).get("count") or 0, on_count_change=lambda: None)
