"""Start with `streamlit run app.py`."""

import streamlit as st

from explorer.page.main import page
from explorer.page.server import APP_OPTIONS

app = st.App(page, **APP_OPTIONS)
