"""One HTML file that replays a run with the stage's own code, offline and without Python."""

import base64
import gzip
from dataclasses import replace

from explorer.files.experiment import Experiment
from explorer.solver.progress import report
from explorer.text import Phrase, figure
from explorer.views.description import rules_in_force
from explorer.views.frames import frames
from explorer.views.scene import outline, scene
from explorer.views.solution import Solution
from explorer.views.view import CHOICES, Position, View
from explorer.workspace.assets import joined, plotly_script, styles, words
from explorer.workspace.packet import pack

MOST_VALUES = 6_000_000
_FRAME_OVERHEAD = 100  # a frame's JSON, counted in values

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; \
style-src 'unsafe-inline'; img-src data: blob:">
<title>Gridworld Explorer</title>
<link rel="icon" href="data:,">
<style>{css}</style>
<script type="text/plain" id="recording">{recording}</script>
</head>
<body class="gx-replay">
<script>{plotly}</script>
<script type="module">{stage}</script>
</body>
</html>
"""


def replay_stride(solution: Solution, view: View) -> int:
    per_state: int = {"q": 1 + solution.mdp.available.shape[1], "error": 2, "change": 2}.get(view.mode, 1)
    return -(-3 * (solution.last + 1) * (solution.mdp.size * per_state + _FRAME_OVERHEAD) // MOST_VALUES)


def replay_page(experiment: Experiment, solution: Solution, view: View, language: str) -> bytes:
    stride = replay_stride(solution, view)
    recorded = View(mode=view.mode, colours=view.colours)
    film = []
    for frame in frames(solution, recorded, language, Position(0), stride):
        report("export", frame["at"]["k"])
        film.append(frame)
    # With no sidebar beside it, the replay has to say for itself what was solved.
    rules = rules_in_force(experiment)
    about = {
        "stride": stride,
        "remark": Phrase("page.replay_of", gamma=figure(solution.mdp.gamma), rules=rules).html(language),
    }
    recording = {
        "words": words(language),
        "language": language,
        "outline": outline(experiment.problem),
        "view": vars(replace(recorded, show=view.show, y=view.y)),
        "scenes": {y: scene(solution, replace(recorded, y=y), language) | about for y in CHOICES["y"]},
        "frames": film,
    }
    return _PAGE.format(
        language=language,
        css=styles(),
        recording=base64.b64encode(gzip.compress(pack(recording), 2)).decode(),
        plotly=_inline(plotly_script()),
        stage=_inline(joined("replay.js")),
    ).encode()


def _inline(script: str) -> str:
    return script.replace("</script", r"<\/script")
