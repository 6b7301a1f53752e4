"""What the server needs besides the page: the stage's routes, and a warm start."""

import gc
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st

from explorer.files.experiment import Experiment
from explorer.model.presets import PRESETS
from explorer.stage import assets
from explorer.stage.routes import routes
from explorer.stage.sharing import ALL_INTERFACES, network_addresses
from explorer.stage.solution import solved


def _listening_on() -> str:
    return str(st.get_option("server.address") or ALL_INTERFACES[0])


ROUTES = routes(_listening_on)


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # The solver compiles on its first use after an install. Better now than on the first visitor.
    print("Starting Gridworld Explorer…", flush=True)
    optimum = solved(Experiment(PRESETS["book_5x5"])).optimum
    _ = optimum.steps
    assets.compressed(assets.PLOTLY)
    # What is loaded by now stays, and need not be scanned in every collection.
    gc.freeze()

    host = _listening_on()
    here, *others = ["localhost", *network_addresses()] if host in ALL_INTERFACES else [host]
    print(f"Open {_address(here)}", flush=True)
    for other in others:
        print(f"On other devices, with no login: {_address(other)}", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=(_address(here),), daemon=True).start()
    yield


def _address(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"
