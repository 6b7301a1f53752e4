"""A checked answer with its wrong cells marked, beside the right one."""

import numpy as np

from explorer.analysis.answers import Values
from explorer.analysis.checking import Verdict
from explorer.model.mdp import Floats
from explorer.text import Phrase
from explorer.views.figures.board import MOST_DECIMALS, Board, Style, usual_layers
from explorer.views.figures.drawing import Drawing
from explorer.views.figures.strip import strip


def marked_answer(verdict: Verdict, language: str) -> Drawing:
    key, answer = verdict.key, verdict.answer
    mdp, wrong = key.mdp, verdict.wrong.ravel()[key.mdp.cells]
    given, expected = (Board(Phrase(f"figure.{name}").html(language)) for name in ("given", "expected"))
    if isinstance(answer, Values):
        numbers = answer.numbers[mdp.cells]
        given, expected = given._replace(values=numbers), expected._replace(values=key.values)
        layer = "values" if "values" in usual_layers(mdp.shape) else "colours"
        style = Style((layer,), _telling_decimals(numbers[wrong], key.values[wrong]))
    else:
        chooses = ~np.isin(np.arange(mdp.size), mdp.exits)[:, None]
        given = given._replace(taken=answer.chosen[mdp.cells] & chooses)
        expected, style = expected._replace(taken=key.best & chooses), Style(("arrows",))
    return strip(mdp, [given._replace(wrong=wrong), *[expected] * (not verdict.correct)], style, language)


def _telling_decimals(given: Floats, expected: Floats) -> int:
    """Enough that no wrong value reads like the right one."""
    enough = (n for n in range(2, MOST_DECIMALS) if (given.round(n) != expected.round(n)).all())
    return next(enough, MOST_DECIMALS)
