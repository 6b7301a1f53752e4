"""Starts the Streamlit page for the gridworld-explorer command."""

import socket
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from explorer.text import InputError

_PACKAGE = Path(__file__).parents[2]


def launch(host: str | None, port: int | None, opens_browser: bool) -> None:
    config = dict(_flattened(_configuration()))
    if host:
        config["server.address"] = host
    if port is not None:
        config["server.port"] = port
    if not opens_browser:
        config["server.headless"] = True
    host = str(config["server.address"])
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except (OSError, OverflowError) as error:
        key = "command.cannot_listen_at" if port else "command.cannot_listen"
        raise InputError(key, host=host, port=port, reason=error) from None
    _serve(config)


def _serve(config: Mapping[str, Any]) -> None:
    # Imported late, so that mistakes are answered at once.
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
