"""Find a title that some list names among the lines, and say how much the place stands out."""

from collections.abc import Iterable
from typing import NamedTuple

from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, TOP
from okf_core.model.extraction import Kind
from okf_core.text.scripts import is_ideographic
from okf_core.text.titles import spellings, squash

_MOST_LINES = 7
# A line is compared in full only if a title's first letters are near its start.
_PROBE, _PROBE_REACH = 4, 40

# Points of prominence.
_IMPOSSIBLE = -3
_POINTS_FOR_SIZE = 8  # For twice the body's size.
_MOST_FOR_SIZE = 2.5
_SLIGHT = 0.5
_WIDE_SPACE, _EMPTY_STRETCH = 1.2, 20  # Body sizes above it; the first beyond a paragraph's.


class Match(NamedTuple):
    """The lines from `start` up to `end` begin with a title."""

    start: int
    end: int
    whole: bool  # Whether the title fills its lines, and doesn't just open them.


class Finder:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._squashed: dict[int, str] = {}

    def matches(self, title: str, indexes: Iterable[int]) -> list[Match]:
        """Where the text begins with the title, whatever the labels, case and punctuation."""
        wanted, lines = spellings(title), self.geometry.lines
        if not wanted[0]:
            bare = title.strip()
            return [
                Match(i, i + 1, True) for i in indexes if bare and lines[i].bare.startswith(bare)
            ]
        probe, whole_probe = wanted[-1][:_PROBE], wanted[0][:_PROBE]
        found = []
        for index in indexes:
            text = self._text(index)
            if probe in text[:_PROBE_REACH] or whole_probe.startswith(text[:_PROBE] or "-"):
                found.append(self._match(wanted, index))
        return [match for match in found if match]

    def prominence(self, match: Match) -> float:
        """From 0 for the middle of a paragraph to about 5 for an obvious heading."""
        geometry = self.geometry
        line = geometry.lines[match.start]
        if geometry.aside[match.start] or line.kind == Kind.TABLE:
            return _IMPOSSIBLE
        style, space = line.style, geometry.space[match.start]
        growth = style.size / geometry.size - 1 if style.size else 0
        is_wide = geometry.metrics.paragraph_space + _WIDE_SPACE < space < _EMPTY_STRETCH
        return (
            min(max(growth * _POINTS_FOR_SIZE, -1), _MOST_FOR_SIZE)
            + (style.bold or line.bare.isupper())
            + _SLIGHT * (style not in geometry.text_styles)
            + (space > APART)
            + (is_wide or (space == TOP and line.lead > 0))
            + (1 if match.whole else _SLIGHT if line.lead else -_SLIGHT)
        )

    def _text(self, index: int) -> str:
        if (text := self._squashed.get(index)) is None:
            text = self._squashed[index] = squash(self.geometry.lines[index].bare)
        return text

    def _match(self, wanted: tuple[str, ...], start: int) -> Match | None:
        """Compare each spelling of a title with each of the text from a line on."""
        geometry = self.geometry
        best = None
        for text in spellings(geometry.lines[start].bare.strip()):
            for want in wanted:
                held, last = text, start
                while (
                    len(held) < len(want) and want.startswith(held) and last - start < _MOST_LINES
                ):
                    if (last := geometry.after[last]) < 0:
                        break
                    held += self._text(last)
                if held == want:
                    return Match(start, last + 1, True)
                if (
                    held.startswith(want)
                    and not best
                    and self._ends_a_word(last, len(held) - len(want))
                ):
                    best = Match(start, last + 1, False)
        return best

    def _ends_a_word(self, index: int, left_over: int) -> bool:
        """Whether a word ends before the last `left_over` letters of a line."""
        text = self.geometry.lines[index].bare.casefold()
        letters = [place for place, char in enumerate(text) if char.isalnum()]
        if not 0 < left_over < len(letters):
            return False
        place = letters[-left_over]
        return (
            not text[place - 1].isalpha()
            or not text[place].isalpha()
            or is_ideographic(text[place])
        )
