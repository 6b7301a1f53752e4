"""Turns the page's address into a link for others, with a QR code if their devices can use it."""

import socket
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import psutil
import segno

from explorer.files.links import SHAREABLE_LENGTH, to_token
from explorer.text import Phrase
from explorer.workspace.desk import Desk

ALL_INTERFACES = ("0.0.0.0", "::")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first: 172.x is usually a virtual machine's bridge."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not _is_local(entry.address)
    ]
    return sorted(found, key=lambda address: (address.startswith("172."), not address.startswith("192.168.")))


def share(desk: Desk, page: str, view: str, listening_on: str) -> dict[str, Any]:
    """``page`` is the address up to the #, and ``view`` the view and k as they go after it."""
    parts = urlsplit(page)
    reachable = not _is_local(parts.hostname or "localhost")
    if not reachable and listening_on in ALL_INTERFACES and (addresses := network_addresses()):
        port = f":{parts.port}" if parts.port else ""
        page, reachable = parts._replace(netloc=addresses[0] + port).geturl(), True
    link = f"{page}#experiment={to_token(desk.experiment)}&{view}"

    def advice(key: str) -> str:
        return Phrase(key, length=len(link), limit=SHAREABLE_LENGTH).text(desk.language)

    if len(link) > SHAREABLE_LENGTH:
        return {"link": "", "qr": "", "advice": advice("page.link_too_long")}
    if not reachable:
        return {"link": link, "qr": "", "advice": advice("page.link_local")}
    try:
        code = segno.make_qr(link, error="L").svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        return {"link": link, "qr": "", "advice": advice("page.link_no_qr")}
    return {"link": link, "qr": code, "advice": advice("page.link_scan")}


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified or address.is_link_local
