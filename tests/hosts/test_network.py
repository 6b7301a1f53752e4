"""Which address the QR code gives."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from explorer.hosts.streamlit.network import for_others


@pytest.mark.parametrize(
    "virtual",
    [
        {"vboxnet0": "192.168.56.1"},
        {"Ethernet 2": "192.168.56.1"},
        {"docker0": "172.17.0.1"},
        {"utun3": "10.0.0.9"},
    ],
)
def test_the_wifi_comes_before_a_virtual_adapter(monkeypatch, virtual):
    adapters = {"lo": "127.0.0.1", **virtual, "Wi-Fi": "10.31.4.77"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    assert for_others("http://localhost:8501/", "0.0.0.0") == "http://10.31.4.77:8501/"
    assert for_others("http://localhost:8501/", "127.0.0.1") == "http://localhost:8501/"
