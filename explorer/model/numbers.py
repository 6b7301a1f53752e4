"""The one reader of numbers that people type."""

import re
import unicodedata
from math import isfinite
from numbers import Real

from explorer.text import InputError, Phrase, quoted

_LONGEST = 64
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
# A thousand in English, and one in German.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)
_LOOKALIKES = str.maketrans("−–—。⁄", "---./")
# Folding these into plain digits would turn 10³ into 103, and 1½ into 11/2.
_RAISED = re.compile(r"[²³¹⁰-₉]|\d[¼-¾⅐-⅞]")


def read_number(name: str | Phrase, text: object) -> float:
    """Takes ``2.5``, ``2,5``, ``1/3``, ``1e3``, ``−2`` and full-width digits, and numbers as they are."""
    if text is None or (isinstance(text, str) and not text.strip()):
        raise InputError("error.blank_number", name=name)
    try:
        if isinstance(text, str) and len(text) <= _LONGEST and not _RAISED.search(text):
            value = _fraction(name, text)
        else:
            value = float(text) if isinstance(text, Real) and not isinstance(text, bool) else None
    except OverflowError:
        value = None
    if value is None or not isfinite(value):
        raise InputError("error.not_a_number", name=name, value=quoted(text))
    return value + 0.0


def _fraction(name: str | Phrase, text: str) -> float | None:
    parts = [part.strip() for part in unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).split("/")]
    if len(parts) > 2 or not all(map(_DECIMAL.fullmatch, parts)):
        return None
    if any(map(_AMBIGUOUS.fullmatch, parts)):
        raise InputError("error.ambiguous_number", name=name, value=quoted(text))
    above, below, *_ = (float(part.replace(",", ".")) for part in [*parts, "1"])
    if not below:
        raise InputError("error.zero_divisor", name=name, value=quoted(text))
    return above / below
