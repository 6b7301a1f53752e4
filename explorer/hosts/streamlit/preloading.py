"""Tells the browser, along with the page itself, which scripts the stage will need."""

from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.workspace import assets

# What Streamlit loads before it can mount a component. If it renames these, opening is only slower.
_COMPONENT_CHUNKS = ("BidiComponent", "serialization", "recordbatch", "_arrayReduce")


@cache
def _hints() -> str:
    folder = Path(st.__file__).parent / "static" / "static" / "js"
    chunks = [f"static/js/{path.name}" for name in _COMPONENT_CHUNKS for path in folder.glob(f"{name}.*.js")]
    return ", ".join(f"<./{address}>; rel=modulepreload" for address in (assets.stage_address(), *chunks))


def preloading(app: ASGIApp) -> ASGIApp:
    async def with_hints(scope: Scope, receive: Receive, send: Send) -> None:
        async def hinted(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Link", _hints())
            await send(message)

        is_page = scope["type"] == "http" and scope["path"].endswith("/")
        await app(scope, receive, hinted if is_page else send)

    return with_hints
