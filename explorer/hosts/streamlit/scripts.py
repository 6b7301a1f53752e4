"""The stage's scripts as they are served, and the tags that load them while Streamlit starts."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.views import assets

_ENTRY = "hosts/streamlit.js"
# The entry with all that it imports, as .ci/bundle makes it. Seventy requests would slow a visit by a third.
_BUNDLE = Path(__file__).with_name("bundle.js")
# Asks Chromium to compile a script in the background as it arrives. Else plotly.js stalls the page.
_COMPILE_AHEAD = "//# allFunctionsCalledOnLoad\n"
# What Streamlit loads before it can mount a component. If it renames these, opening is only slower.
_COMPONENT_CHUNKS = ("BidiComponent", "serialization", "recordbatch", "_arrayReduce")


@cache
def names() -> frozenset[str]:
    return frozenset((*assets.modules(), assets.STYLES, assets.PLOTLY))


@cache
def compressed(name: str) -> bytes:
    if name == assets.PLOTLY:
        return gzip.compress((_COMPILE_AHEAD + assets.plotly_script()).encode(), 4)
    if name == _ENTRY and (bundle := current_bundle()):
        return gzip.compress((_COMPILE_AHEAD + bundle).encode())
    return gzip.compress(
        (assets.styles("streamlit") if name == assets.STYLES else assets.modules()[name]).encode()
    )


def bundle_heading() -> str:
    digest = hashlib.sha256(
        "".join(source for _, source in sorted(assets.modules().items())).encode()
    ).hexdigest()
    return f"// Made by .ci/bundle from explorer/web, as of {digest[:16]}."


def current_bundle() -> str | None:
    """None once a module has been edited. The browser then loads the modules themselves."""
    bundle = _BUNDLE.read_text(encoding="utf-8")
    return bundle if bundle.startswith(bundle_heading()) else None


@cache
def entry_address() -> str:
    """Relative to the page. It changes with the code, so a browser's cache cannot hide an upgrade."""
    code = "".join((*assets.modules().values(), assets.styles("streamlit"), version("plotly")))
    return f"gridworld/web/{hashlib.sha256(code.encode()).hexdigest()[:12]}/{_ENTRY}"


@cache
def _tags() -> bytes:
    folder = Path(st.__file__).parent / "static" / "static" / "js"
    chunks = [f"static/js/{path.name}" for name in _COMPONENT_CHUNKS for path in folder.glob(f"{name}.*.js")]
    hints = "".join(f'<link rel="modulepreload" href="./{address}">' for address in chunks)
    # The stage has its own notice of a lost connection. Streamlit's would cover it, and swallow a click.
    quiet = "<script>((window.__streamlit ??= {}).HOST_CONFIG ??= {}).blockErrorDialogs = true</script>"
    return f'{quiet}<script type="module" async src="./{entry_address()}"></script>{hints}</head>'.encode()


def early_start(app: ASGIApp) -> ASGIApp:
    """Adds the tags to Streamlit's page. Without them the component loads the same code, only later."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].endswith("/"):
            return await app(scope, receive, send)

        async def amended(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif message["type"] == "http.response.body":
                message["body"] = message.get("body", b"").replace(b"</head>", _tags(), 1)
            await send(message)

        # The page must come whole and uncompressed.
        unwanted = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")
        headers = [header for header in scope["headers"] if header[0] not in unwanted]
        return await app({**scope, "headers": headers}, receive, amended)

    return serve
