"""Text on the Streamlit page. Streamlit reads strings as Markdown, which users' text must never be."""

import re
from html import escape

import streamlit as st


def note(text: str) -> None:
    st.html(f'<p class="gx-note">{escape(text)}</p>')


def alert(text: str) -> None:
    st.html(f'<p class="gx-alert" role="alert">{escape(text)}</p>')


def literal(text: str) -> str:
    """For a widget's label."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
