"""Every LaTeX export compiles with the program that it names, and fits its page."""

import re
import subprocess

import pytest

from explorer import MDP, Experiment
from explorer.files.links import to_token
from explorer.model.presets import PRESETS
from explorer.views.view import CHOICES, PANELS
from tests.workspace.client import Client
from tests.worlds import maze

VIEWS = [{"panel": panel} for panel in PANELS] + [
    {"panel": "tables", "table": name} for name in CHOICES["table"]
]
NAMES = ["α", "家", "café Ж", "한 🙂", r"[*] \input{x} 5% $_#~^&", '<"a">|`', "W" * 40]


def compiled(source, folder):
    """Gives the program that it named."""
    program = re.match(r"% !TEX program = (pdflatex|xelatex)\n", source)[1]
    (folder / "export.tex").write_text(source, encoding="utf-8")
    done = subprocess.run(
        [program, "-interaction=nonstopmode", "export.tex"], cwd=folder, capture_output=True
    )
    log = (folder / "export.log").read_text(errors="replace")
    assert done.returncode == 0, log[-2000:]
    assert re.findall(r"Overfull.*|Missing character.*", log) == []
    return program


def every_view(user):
    sources = []
    for view in VIEWS:
        user.look(2, **view, focus="pi", js="1, 3")
        sources.append(user.export("tex").decode())
    for blank in (False, True):
        choices = {"ks": "1, last", "layers": ["values", "ties", "names"], "decimals": 3, "blank": blank}
        sources.append(user.export("tex", boards=choices).decode())
    return sources


def opened(problem):
    return Client(f"experiment={to_token(Experiment(problem))}")


@pytest.mark.parametrize("preset", PRESETS)
def test_preset(preset, tmp_path):
    user = Client()
    user.set(preset=preset)
    first, *others = every_view(user)
    # They share a preamble, so one run of TeX serves for all.
    assert {source.split(r"\begin{document}")[0] for source in others} == {
        first.split(r"\begin{document}")[0]
    }
    bodies = "".join(re.split(r"\\(?:begin|end)\{document\}", source)[1] for source in others)
    assert compiled(first.replace(r"\end{document}", bodies + r"\end{document}"), tmp_path) == "pdflatex"


def test_any_names(tmp_path):
    user = opened(MDP.from_rows([(state, action, None, 1, -2e-7) for state in NAMES for action in NAMES]))
    for view in ({"panel": "errors"}, {"panel": "tables"}, {"panel": "cell"}):
        user.look(**view)
        source = user.export("tex").decode()
        assert r"\input{x}" not in source
        assert compiled(source, tmp_path) == "xelatex"


def test_greek_and_accents_need_only_pdflatex(tmp_path):
    assert (
        compiled(opened(MDP.from_rows([("α₁", "café", None, 1, 1)])).export("tex").decode(), tmp_path)
        == "pdflatex"
    )


def test_chinese(tmp_path):
    user = Client()
    user.edit("language", value="zh")
    user.look(2, panel="iteration", focus="pi")
    assert compiled(user.export("tex").decode(), tmp_path) == "xelatex"


def test_the_largest_world(tmp_path):
    user = opened(maze(100, 100, 1))
    user.look(show="pi")
    assert compiled(user.export("tex").decode(), tmp_path) == "pdflatex"
