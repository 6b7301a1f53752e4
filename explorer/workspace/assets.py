"""The files that the browser loads. All come from this package and Plotly's, none from the internet."""

import gzip
import hashlib
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from explorer.text import CATALOG, typeset

WEB = Path(__file__).parents[1] / "web"
STAGE, PLOTLY = "component.js", "plotly.min.js"

# Asks Chromium to compile a script in the background as it arrives. Else plotly.js stalls the first playback.
_COMPILE_AHEAD = "//# allFunctionsCalledOnLoad\n"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)


@cache
def source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def styles() -> str:
    return "\n".join(source(path.name) for path in sorted(WEB.glob("*.css")))


@cache
def joined(entry: str) -> str:
    """A module and all that it imports as one script, each in a scope of its own.

    One request opens the page a third of a second sooner than thirty-five, and one script can be
    written into an exported page. The modules keep to named imports and `export` declarations.
    """
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in imports:
            imports[name] = [imported for _, imported in _IMPORT.findall(source(name))]
            waiting += imports[name]
    parts = ["const modules = {};"]
    for name in TopologicalSorter(imports).static_order():
        code = _IMPORT.sub(r'const \1 = modules["\2"];', source(name))
        if name != entry:
            exported = ", ".join(_EXPORT.findall(code))
            code = f'modules["{name}"] = (() => {{\n{_EXPORT.sub("", code)}\nreturn {{ {exported} }};\n}})();'
        parts.append(code)
    return "\n".join(parts)


@cache
def stage_address() -> str:
    """Relative to the page. It changes with the code, so a browser's cache cannot hide an upgrade."""
    stamp = hashlib.sha256((joined(STAGE) + version("plotly")).encode()).hexdigest()[:12]
    return f"gridworld/web/{stamp}/{STAGE}"


def plotly_script() -> str:
    spec = find_spec("plotly")
    assert spec and spec.origin
    return (Path(spec.origin).parent / "package_data" / PLOTLY).read_text(encoding="utf-8")


@cache
def compressed(name: str) -> bytes:
    script = plotly_script() if name == PLOTLY else joined(STAGE)
    return gzip.compress((_COMPILE_AHEAD + script).encode(), 4)


@cache
def words(language: str) -> dict[str, str]:
    """The stage's own wording, as HTML."""
    group = "stage."
    own = {key.removeprefix(group): texts for key, texts in CATALOG.items() if key.startswith(group)}
    return {key: typeset(texts[language]) for key, texts in own.items()}
