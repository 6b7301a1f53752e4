"""Paragraphs, tables and formulas, read from the panels' HTML, so that paper shows what the page shows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape, unescape
from html.parser import HTMLParser
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder

import numpy as np
from numpy.typing import NDArray

Rich = str  # HTML in which only these tags have a meaning:
STYLES = ("b", "i", "sub", "sup")
_VOID = ("br", "hr", "img", "input", "wbr")


class Span(NamedTuple):
    text: str
    styles: tuple[str, ...] = ()  # outermost first


class Paragraph(NamedTuple):
    text: Rich


class Table(NamedTuple):
    caption: Rich
    headings: list[Rich]  # of the columns, or none
    rows: list[list[Rich]]  # each begins with its own heading


class Equation(NamedTuple):
    pieces: list[Rich | list[list[Rich]]]  # text and matrices


Block = Paragraph | Table | Equation


def spans(text: Rich) -> list[Span]:
    # Parsing is slow, and the cells of a large table differ mostly in what follows their last tag.
    end = text.rfind(">") + 1
    rest = [Span(unescape(text[end:]))] if end < len(text) else []
    return [*_tagged_spans(text[:end]), *rest] if end else rest


@lru_cache(256)
def _tagged_spans(text: Rich) -> tuple[Span, ...]:
    return tuple(_spans(_parsed(text), ()))


def plain(text: Rich) -> str:
    return "".join(span.text for span in spans(text))


def each_as(spell: Callable[[Any], str], numbers: NDArray[Any]) -> list[str]:
    """Spelling a number takes most of an export's time, and on a grid few of them differ."""
    distinct, which = np.unique(numbers, return_inverse=True)
    spelled: list[str] = np.array(list(map(spell, distinct.tolist())), object)[which].tolist()
    return spelled


def blocks(panel: str) -> list[Block]:
    root = _parsed(panel)
    is_text = root.text or any(child.tag in (*STYLES, "span") for child in root)
    return [Paragraph(_rich(root))] if is_text else list(_blocks(root))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _VOID:
            self.tree.data(" ")
        else:
            self.tree.start(tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def _parsed(markup: str) -> Element:
    reader = _Reader()
    reader.feed(f"<div>{markup}</div>")
    return reader.tree.close()


def _spans(element: Element, styles: tuple[str, ...]) -> Iterator[Span]:
    styles += (element.tag,) if element.tag in STYLES else ()
    if element.text:
        yield Span(element.text, styles)
    for child in element:
        yield from _spans(child, styles)
        if child.tail:
            yield Span(child.tail, styles)


def _blocks(parent: Element) -> Iterator[Block]:
    for element in parent:
        if _has(element, "equation"):
            yield Equation([_cells(piece) if piece.tag == "table" else _rich(piece) for piece in element])
        elif element.tag == "table":
            caption, head = element.find("caption"), element.find("thead")
            rows = _cells(element)
            rows = [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]
            headings = [] if head is None else rows.pop(0)
            yield Table("" if caption is None else _rich(caption), headings, rows)
        elif element.tag == "li":
            yield Paragraph("▸ " * _has(element, "current") + " ".join(map(_rich, element)))
        elif element.tag in ("p", "h3"):
            yield Paragraph(_rich(element, element.tag == "h3"))
        else:
            yield from _blocks(element)


def _cells(table: Element) -> list[list[Rich]]:
    """What the page highlights is bold on paper."""
    return [
        [_rich(cell, _has(cell, "best") or _has(row, "best")) for cell in row] for row in table.iter("tr")
    ]


def _has(element: Element, style: str) -> bool:
    return f"gx-{style}" in element.get("class", "").split()


def _rich(element: Element, bold: bool = False) -> Rich:
    return marked_up(list(_spans(element, ("b",) * bold)))


def marked_up(text: list[Span]) -> Rich:
    def tagged(span: Span) -> str:
        inner = escape(span.text, quote=False)
        for style in reversed(span.styles):
            inner = f"<{style}>{inner}</{style}>"
        return inner

    return "".join(map(tagged, text))
