"""Start with `streamlit run app.py`."""

import streamlit as st

from explorer.page.main import page
from explorer.page.server import ROUTES, lifespan

app = st.App(page, routes=ROUTES, lifespan=lifespan)
