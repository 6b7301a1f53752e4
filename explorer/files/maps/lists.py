"""Maps in brackets: a Python or JSON list, or an array as NumPy prints it."""

import re

from explorer.files.maps.symbols import Grid
from explorer.text import InputError

# A line that opens a list, perhaps after `name =` and `np.array(`.
_OPENING = re.compile(
    r"""^(?:[^#\n]*?[=:])?[ \t]*(?:[\w.]+\()?
    (?=[\[(][ \t]*(?:$|\#|['"\[(]) | \[[ \t]*(?:[-+\d.]+|None|nan)[\s,\]])""",
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|#.*|[^\s,\[\]()'"#]+|[^\s,]""")
_ANOTHER = re.compile(r"[\s,]*[\[(]")
_CLOSING = {"[": "]", "(": ")"}
_DEEPEST = 3


def innermost_lists(text: str) -> Grid | None:
    """The items of every list that holds no other, with their quotes. None if the text opens no list."""
    opening = _OPENING.search(text)
    if not opening:
        return None
    lists: Grid = []
    brackets: list[str] = []
    items: list[str] | None = None  # None between lists, where no item may stand
    for found in _TOKEN.finditer(text, opening.end()):
        token = found[0]
        if token in _CLOSING and not items and len(brackets) < _DEEPEST:
            brackets.append(_CLOSING[token])
            items = []
        elif brackets and token == brackets[-1]:
            brackets.pop()
            lists += [] if items is None else [items]
            items = None
            if not brackets and not _ANOTHER.match(text, found.end()):
                return lists
        elif token.startswith("#"):
            continue
        elif items is None or token in "[]()'\"":
            break
        else:
            items.append(token)
    raise InputError("error.python_list", line=text.count("\n", 0, found.start()) + 1)


def is_string(item: str) -> bool:
    return item[0] in "'\""


def unquoted(item: str) -> str:
    return item[1:-1] if is_string(item) else item
