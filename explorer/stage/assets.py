"""The files that the browser loads. All come from this package and Plotly's, none from the internet."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from explorer.text import CATALOG, typeset

WEB = Path(__file__).parent / "web"
PLOTLY = "plotly.min.js"


@cache
def sources() -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(WEB.iterdir()) if path.is_file()}


@cache
def stamp() -> str:
    """Part of every asset's address, so that browsers may cache for ever and still see an upgrade."""
    return hashlib.sha256(repr((sources(), version("plotly"))).encode()).hexdigest()[:12]


def plotly_script() -> str:
    spec = find_spec("plotly")
    assert spec and spec.origin
    return (Path(spec.origin).parent / "package_data" / PLOTLY).read_text(encoding="utf-8")


@cache
def compressed(name: str) -> bytes:
    return gzip.compress((plotly_script() if name == PLOTLY else sources()[name]).encode(), 4)


@cache
def words(language: str) -> dict[str, str]:
    """The stage's own wording, as HTML."""
    group = "stage."
    return {
        key.removeprefix(group): typeset(texts[language])
        for key, texts in CATALOG.items()
        if key.startswith(group)
    }
