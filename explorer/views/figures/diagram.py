"""A small MDP's boards: its states on a ring, with an arrow for the outcomes between each pair."""

import cmath
from collections import defaultdict
from functools import partial
from html import escape
from itertools import permutations

import numpy as np

from explorer.model.mdp import MDP
from explorer.text import Phrase, significant
from explorer.views.figures.board import Board, Key, Style
from explorer.views.figures.drawing import GREY, INK, Drawing, Font, Pen, text_width
from explorer.views.figures.shading import WRONG, Shading, wrong_key

_MOST_STATES, _MOST_OUTCOMES, _LONGEST_NAME = 6, 12, 14
_LABEL, _LINE = 13, 17

Track = tuple[list[complex], list[complex]]  # an arrow's points, and places for its label, best first


def suits_a_diagram(mdp: MDP) -> bool:
    names = [*mdp.states, *(name for names in mdp.actions for name in names)]
    is_small = mdp.size <= _MOST_STATES and int(np.count_nonzero(mdp.chance)) <= _MOST_OUTCOMES
    return is_small and max(map(len, names)) <= _LONGEST_NAME


class DiagramPainter:
    """Points are complex numbers, so that turning is a product."""

    def __init__(self, mdp: MDP, boards: list[Board], style: Style, language: str) -> None:
        self.style, self.language, self.size = style, language, mdp.size
        self.shading = Shading(boards) if "colours" in style.layers and not style.blank else None
        edges: defaultdict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
        for s, a, o in np.argwhere(mdp.chance).tolist():
            chance = "" if mdp.chance[s, a, o] == 1 else f"{significant(mdp.chance[s, a, o], 3)}, "
            name = mdp.action_name(s, a).html(language)
            edges[s, int(mdp.successor[s, a, o])].append(
                (a, f"{name}: {chance}<i>r</i> = {significant(mdp.payoff[s, a, o])}")
            )
        self.names = [str(mdp.state_name(s).html(language)) for s in range(mdp.size)]
        self.names += [escape(Phrase("name.end").text(language))] * any(to == mdp.size for _, to in edges)
        written = [*self.names, *(text for board in boards for text in style.numbers(board))]
        self.radius = max(36, 8 + max(text_width(text, 16) for text in written) / 2)
        count = len(self.names)
        widest = max(text_width(text, _LABEL) for labels in edges.values() for _, text in labels)
        spacing = (2 * self.radius + widest + 50) * (1.15 if count > 3 else 1)
        ring = spacing / 2 / np.sin(np.pi / count) if count > 1 else 0
        seats = _seating(count, list(edges))
        self.outward = [-cmath.exp(2j * cmath.pi * (seat + 0.5 * (count > 2)) / count) for seat in seats]
        self.centres = [ring * way for way in self.outward]
        tracks = [self._track(s, to, (to, s) in edges, labels) for (s, to), labels in edges.items()]
        middles = _label_places(tracks, [_half_size(labels) for labels in edges.values()])
        self.edges = [
            (s, labels, curve, middle)
            for ((s, _), labels), (curve, _), middle in zip(edges.items(), tracks, middles, strict=True)
        ]

        extent = [centre + self.radius * corner for centre in self.centres for corner in (1 + 1j, -1 - 1j)]
        for _, labels, curve, middle in self.edges:
            extent += [*curve, middle - _half_size(labels), middle + _half_size(labels)]
        points = np.array(extent)
        self.corner = complex(points.real.min() - 4, points.imag.min() - 4)
        self.width, self.height = float(np.ptp(points.real)) + 8, float(np.ptp(points.imag)) + 8

    def _track(self, s: int, to: int, two_way: bool, labels: list[tuple[int, str]]) -> Track:
        start, end, t = self.centres[s], self.centres[to], np.linspace(0, 1, 61)
        if s == to:
            away, half = self.outward[s] if len(self.centres) > 2 else -1j, _half_size(labels)
            curve = start + away * (self.radius + 10 - 24 * np.exp(2j * np.pi * t))
            beyond = (
                1j * np.sign(away.imag) * (28 + half.imag)
                if abs(away.imag) > 0.3
                else away * (28 + half.real)
            )
            places = [start + away * (self.radius + 10) + beyond]
        else:
            aside = -1j * (end - start) / abs(end - start)
            curve = start + (end - start) * t + aside * 130 * two_way * t * (1 - t)
            places = [curve[n] for n in sorted(range(18, 43), key=lambda n: abs(n - 30))]
        outside = [p for p in curve.tolist() if min(abs(p - start), abs(p - end)) > self.radius]
        return outside, [complex(place) for place in places]

    def paint(self, drawing: Drawing, left: float, top: float, board: Board) -> None:
        def at(point: complex) -> tuple[float, float]:
            return left + (point - self.corner).real, top + (point - self.corner).imag

        for s, labels, curve, middle in self.edges:
            taken = [board.taken is not None and bool(board.taken[s, a]) for a, _ in labels]
            colour = INK if any(taken) else GREY
            shaft = [point for point in curve if abs(point - curve[-1]) > 9 or point in curve[:4]]
            drawing.line(map(at, shaft), Pen(1, line=colour, width=2.5 if any(taken) else 1))
            drawing.arrow(at(shaft[-1]), at(curve[-1]), 12, Pen(1, colour), 0.04)
            half = _half_size(labels)
            drawing.box(*at(middle - half), 2 * half.real, 2 * half.imag, Pen(2, "white"))
            for n, (a, text) in enumerate(labels):
                is_tied = board.tied is not None and board.tied[s, a]
                text = f"<b>{text}</b>" if taken[n] or is_tied else text
                font = Font(_LABEL, INK if taken[n] or board.taken is None else GREY)
                drawing.text(*at(middle + 1j * (_LINE * (n + 0.5) - half.imag)), text, font)
        numbers, has_room = self.style.numbers(board), self.style.blank or bool(self.style.numbers(board))
        for s, (name, centre) in enumerate(zip(self.names, self.centres, strict=True)):
            is_state = s < self.size
            fill = "white" if is_state else "#eceef2"
            if is_state and self.shading and board.values is not None:
                fill = self.shading.colour(board.values[s])
            drawing.circle(*at(centre), self.radius, Pen(3, fill, INK if is_state else GREY, 1.5))
            if is_state and board.wrong is not None and board.wrong[s]:
                drawing.circle(*at(centre), self.radius, WRONG)
            drawing.text(
                *at(centre - 12j * (has_room and is_state)), name, Font(14, INK if is_state else GREY)
            )
            if numbers and is_state:
                drawing.text(*at(centre + 10j), f"<b>{numbers[s]}</b>", Font(16))

    def keys(self, boards: list[Board]) -> list[Key]:
        names = ["outcomes"] + ["bold"] * any(board.taken is not None for board in boards)
        keys = [Key(None, Phrase(f"figure.key_{name}").html(self.language)) for name in names]
        return keys + wrong_key(boards, self.language) + (self.shading.keys() if self.shading else [])


def _seating(count: int, edges: list[tuple[int, int]]) -> tuple[int, ...]:
    """Each state's place on the ring, such that arrows are as short as they can be."""

    def length(seats: tuple[int, ...]) -> int:
        return sum(min((seats[s] - seats[to]) % count, (seats[to] - seats[s]) % count) for s, to in edges)

    return min(((0, *rest) for rest in permutations(range(1, count))), key=length)


def _label_places(tracks: list[Track], halves: list[complex]) -> list[complex]:
    """Each label slides along its arrow, to hide no other label, and as little of the arrows as it can."""
    middles = [places[0] for _, places in tracks]

    def hidden(n: int, place: complex) -> int:
        def covers(point: complex, half: complex = 0j) -> bool:
            gap, reach = point - place, halves[n] + half
            return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag

        others = [m for m in range(len(tracks)) if m != n]
        points = [*tracks[n][0][:3], *tracks[n][0][-4:], *(point for m in others for point in tracks[m][0])]
        return 100 * sum(covers(middles[m], halves[m]) for m in others) + sum(map(covers, points))

    for n in [*range(len(tracks))] * 2:
        middles[n] = min(tracks[n][1], key=partial(hidden, n))
    return middles


def _half_size(labels: list[tuple[int, str]]) -> complex:
    return complex(max(text_width(text, _LABEL) for _, text in labels) + 10, _LINE * len(labels)) / 2
