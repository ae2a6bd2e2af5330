"""One page as the reading of formulas sees it: where each character and each level rule stands."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter, sub

from okf_core.layout.formulas.parts import AXIS, DEPTH, HEIGHT, MathPart, Stance, extent
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import NOWHERE
from okf_core.model.close_reading import CloseReading, Places
from okf_core.model.extraction import ASCENT, Box, Line, Page
from okf_core.model.table import Piece
from okf_core.text.mathematics import ACCENTS, LARGE_OPERATORS, PIECES, ROOT
from okf_core.text.scripts import RIGHT_TO_LEFT

_CHARACTER = re.compile(r"\S")
_START = attrgetter("start")
_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_STEP_BACK = 0.6  # Type sizes. Kerning and accents go back less.
_TALL = 1.12  # Type sizes. An ordinary bracket is a little shorter.


class FormulaPage:
    def __init__(self, lines: Sequence[Line], page: Page, places: Places, body_size: float) -> None:
        self.lines, self.drawings, self.body_size = lines, page.drawings, body_size
        self._start, self._end, self._places = page.start, page.end, places
        self._extents: dict[int, Box] = {}

    def characters(self, index: int) -> Iterator[MathPart]:
        """The characters of a line. Those of a ligature are one."""
        text, places, row = self.lines[index].text, self._places, index - self._start
        start, inks = places.starts[row], places.inks.get(row, {})
        lefts, rights = (side[start : start + len(text)] for side in (places.lefts, places.rights))
        end = 0
        for at in map(re.Match.start, _CHARACTER.finditer(text)):
            if at < end:
                continue
            end = at + 1
            while end < len(text) and lefts[end] == lefts[at] and text[at : end + 1].isalpha():
                if at in inks or end in inks or rights[end] != rights[at]:
                    break
                end += 1
            baseline, size = self._height(index, at)
            box = lefts[at], baseline - HEIGHT * size, rights[at], baseline + DEPTH * size
            part = MathPart(*box, baseline, size, text[at:end], (Piece(index, at, end),))
            yield _with_ink(part, inks[at]) if at in inks else part

    def extent(self, index: int) -> Box:
        """The room that a line takes. Its own box speaks only for its first letter's height."""
        if index not in self._extents:
            self._extents[index] = self._measured(index)
        return self._extents[index]

    def _measured(self, index: int) -> Box:
        row, line, places = index - self._start, self.lines[index], self._places
        if row in places.inks:
            return extent(list(self.characters(index)))
        left, _, right, _ = line.origin.box or NOWHERE
        levels = [self._height(index, 0)]
        if self.is_uneven(index) and self.is_upright(index):
            own = slice(places.starts[row], places.starts[row] + len(line.text))
            left, right = min(places.lefts[own]), max(places.rights[own])
            levels = [(one.own_baseline, one.own_size) for one in places.heights[row]]
        top = min(baseline - HEIGHT * size for baseline, size in levels)
        return Box(left, top, right, max(baseline + DEPTH * size for baseline, size in levels))

    def top(self, index: int) -> float:
        """Roughly, and quickly."""
        return (self.lines[index].origin.box or NOWHERE).top

    def whole_line(self, index: int) -> Piece:
        return Piece(index, 0, len(self.lines[index].text))

    def has_others_in(self, area: Box, own: Collection[int]) -> bool:
        """Whether a line that is not one of these reaches into an area."""
        for index in range(self._start, self._end):
            line = self.lines[index]
            box, size = line.origin.box or NOWHERE, line.style.size
            is_near = area.top - 2 * size < box.top < area.bottom and box.height < _TALL * size
            if is_near and index not in own:
                box = self.extent(index)
                is_level = area.top < (box.top + box.bottom) / 2 < area.bottom
                gap = max(box.left - area.right, area.left - box.right)
                if is_level and gap < size / 2:
                    return True
        return False

    def has_built_sign(self, index: int) -> bool:
        """Whether a line has a sign that reaches over or around others, or may."""
        text, inks = self.lines[index].text, self._places.inks.get(index - self._start, {})
        stances = (_stance(text[at], ink, self._height(index, at)[1]) for at, ink in inks.items())
        return any(text[at] in ACCENTS for at in inks) or any(
            r is not Stance.PLAIN for r in stances
        )

    def inked_lines(self) -> Iterator[int]:
        """The lines for which `has_built_sign` may hold."""
        return (self._start + row for row in self._places.inks)

    def is_scrambled(self, index: int) -> bool:
        """Whether a line's text goes back and forth, as an equation editor writes font by font."""
        line, places = self.lines[index], self._places
        start = places.starts[index - self._start]
        lefts = places.lefts[start : start + len(line.text)]
        reach = _STEP_BACK * line.style.size
        if max(map(sub, lefts, lefts[1:]), default=0) < reach or not self.is_upright(index):
            return False
        inked = [left for left, char in zip(lefts, line.text, strict=True) if char != " "]
        goes_back = max(map(sub, inked, inked[1:]), default=0) > reach
        return goes_back and not _RIGHT_TO_LEFT.search(line.text)

    def uneven_lines(self) -> Iterator[int]:
        return (self._start + row for row in self._places.heights)

    def is_uneven(self, index: int) -> bool:
        return index - self._start in self._places.heights

    def is_upright(self, index: int) -> bool:
        heights = self._places.heights.get(index - self._start)
        return not heights or heights[0].own_size > 0

    def _height(self, index: int, at: int) -> tuple[float, float]:
        """The baseline and the size of a character."""
        heights = self._places.heights.get(index - self._start)
        if heights and heights[0].own_size:
            height = heights[bisect_right(heights, at, key=_START) - 1]
            return height.own_baseline, height.own_size
        size = self.lines[index].style.size
        return self.top(index) + ASCENT * size, size


def formula_page(geometry: Geometry, reading: CloseReading, number: int) -> FormulaPage:
    page, places = geometry.extraction.pages[number - 1], reading[number - 1].places
    return FormulaPage(geometry.lines, page, places, geometry.size)


def _stance(char: str, ink: Box, size: float) -> Stance:
    if char in LARGE_OPERATORS:
        return Stance.OPERATOR
    return (
        Stance.TALL if char in PIECES or char == ROOT or ink.height > _TALL * size else Stance.PLAIN
    )


def _with_ink(part: MathPart, ink: Box) -> MathPart:
    if part.text in ACCENTS:
        return MathPart(*ink, part.baseline, part.size, part.text, part.row)
    stance = _stance(part.text, ink, part.size)
    if stance is Stance.PLAIN or not ink.height:
        return part
    baseline = (ink.top + ink.bottom) / 2 + AXIS * part.size
    return part._replace(top=ink.top, bottom=ink.bottom, baseline=baseline, stance=stance)
