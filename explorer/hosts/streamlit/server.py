"""What the server needs besides the page: the stage's routes, and a warm start."""

import gc
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from explorer.files.experiment import Experiment
from explorer.hosts.streamlit.preloading import preloading
from explorer.hosts.streamlit.routes import routes
from explorer.model.presets import PRESETS
from explorer.views.solution import solved
from explorer.workspace import assets
from explorer.workspace.sharing import ALL_INTERFACES, network_addresses


def _listening_on() -> str:
    return str(st.get_option("server.address") or ALL_INTERFACES[0])


@asynccontextmanager
async def _lifespan(_app: st.App) -> AsyncIterator[None]:
    # The solver compiles on its first use after an install. Better now than on the first visitor.
    print("Starting Gridworld Explorer…", flush=True)
    solved(Experiment(PRESETS["book_5x5"]))
    Thread(target=_compile_the_rest, daemon=True).start()
    for name in (assets.STAGE, assets.PLOTLY):
        assets.compressed(name)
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


def _compile_the_rest() -> None:
    for name in ("book_5x5_slip", "aima3"):
        _ = solved(Experiment(PRESETS[name])).optimum.steps


def _address(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"


# The arguments of st.App, for both ways of starting.
APP_OPTIONS: dict[str, Any] = {
    "routes": routes(_listening_on),
    "middleware": [Middleware(preloading)],
    "lifespan": _lifespan,
}
