"""Start with `streamlit run app.py`."""

import streamlit as st

from explorer.hosts.streamlit.page import page
from explorer.hosts.streamlit.server import APP_OPTIONS

app = st.App(page, **APP_OPTIONS)
