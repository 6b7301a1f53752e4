"""The gridworld-explorer command."""

import argparse
import socket
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="gridworld-explorer", description="See how value iteration and policy iteration work."
    )
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--host", help="default: this computer only; 0.0.0.0 serves the room, with no login")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    config = dict(_flattened(_configuration()))
    if arguments.host:
        config["server.address"] = arguments.host
    if arguments.port is not None:
        config["server.port"] = arguments.port
    if arguments.no_browser:
        config["server.headless"] = True
    host, port = config["server.address"], arguments.port or 0
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {host}{f', port {port}' if port else ''}: {error}")
    _serve(config)


def _serve(config: Mapping[str, Any]) -> None:
    # Imported late, so that --help and mistakes are answered at once.
    import streamlit as st

    from explorer.hosts.streamlit.page import page
    from explorer.hosts.streamlit.server import APP_OPTIONS

    with suppress(KeyboardInterrupt):
        st.App(page, **APP_OPTIONS).run(config=config)


def _configuration() -> dict[str, Any]:
    """From within an installed package, or from the checkout around it."""
    places = (folder / ".streamlit" / "config.toml" for folder in (_PACKAGE, _PACKAGE.parent))
    return tomllib.loads(next(filter(Path.exists, places)).read_text(encoding="utf-8"))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
