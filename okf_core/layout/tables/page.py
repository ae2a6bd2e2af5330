"""One page as the reading of tables sees it: its free text as phrases, its rules and shading."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf
from operator import sub
from typing import NamedTuple

from okf_core.layout.formulas.page import FormulaPage
from okf_core.layout.spacing import NOWHERE
from okf_core.layout.tables.phrases import (
    AT_TAB,
    Level,
    Phrase,
    is_one_phrase,
    levels_of,
    parted_at_tab,
    phrases_of,
    with_signs_attached,
)
from okf_core.layout.tables.rules import RuledLine, drawn_ruling, shaded_ruling
from okf_core.layout.tables.wording import may_have_leader
from okf_core.layout.tables.words import words_of
from okf_core.model.close_reading import Places
from okf_core.model.extraction import Box, Kind, Line, Page
from okf_core.model.table import Piece

_LEAST_STEP = 0.36  # Type sizes between two characters: a gutter, less the space that stands in it.


class Printed(NamedTuple):
    """What is known of a page before its tables are read."""

    number: int
    page: Page
    lines: Mapping[int, Line]  # Without those that are set aside.
    places: Places
    body_size: float
    goes_on: bool = False  # Whether a line that is set aside at its top says "continued".


class TablePage:
    """Text is free until a table claims it. Words are measured only when they are asked for."""

    def __init__(self, printed: Printed, formulas: FormulaPage | None = None) -> None:
        self.formulas = formulas  # None for turned text.
        self.number, self.page, self.lines = printed.number, printed.page, printed.lines
        self.body_size, self.goes_on = printed.body_size, printed.goes_on
        self.boxes = {index: line.origin.box or NOWHERE for index, line in self.lines.items()}
        self.free = dict(self.boxes)  # The lines that have text left.
        self.drawn = drawn_ruling(self.page.drawings)
        self.shaded = shaded_ruling(self.page.drawings)
        self._listed = {i for i, line in self.lines.items() if line.kind and line.kind is Kind.CODE}
        self._places = printed.places
        self._phrases: dict[int, list[Phrase]] = {}
        self._claimed: set[Piece] = set()  # Those of words.

    @cached_property
    def level_rules(self) -> list[RuledLine]:
        """The level rules and the edges of shading, from the top down."""
        return sorted([*self.drawn.level, *self.shaded.level])

    def is_listed(self, index: int) -> bool:
        """Whether a line is surely part of a listing."""
        return index in self._listed

    def may_have_cells(self, index: int) -> bool:
        """Whether a line has a gap or leaders. It takes a tenth of the time that its words do."""
        if index in self._phrases:
            return True
        line, places = self.lines[index], self._places
        start = places.starts[index - self.page.start]
        end = start + len(line.text)
        if may_have_leader(line.text):
            return True
        lefts, rights = places.lefts[start:end], places.rights[start:end]
        widest = max(map(sub, lefts[1:], rights)) if len(lefts) > 1 else 0
        if widest <= _LEAST_STEP * line.style.size:
            return False
        box = self.boxes[index]
        is_walled = _through(box, self.drawn.upright) or _through(box, self.shaded.upright)
        return bool(is_walled) or not is_one_phrase(line, lefts, rights, widest)

    def phrases(self, index: int) -> list[Phrase]:
        if index not in self._phrases:
            box = self.boxes[index]
            walls, seams = _through(box, self.drawn.upright), _through(box, self.shaded.upright)
            words = words_of(index, self.lines[index], self._places, index - self.page.start, walls)
            self._phrases[index] = phrases_of(words, self.lines[index], walls, seams)
        return self._phrases[index]

    def part_at(self, index: int, x: float) -> bool:
        """Part a line at a tab stop, if a word begins just there. Say whether one did."""
        start = self._places.starts[index - self.page.start]
        lefts = self._places.lefts[start : start + len(self.lines[index].text)]
        if not any(abs(left - x) < AT_TAB for left in lefts):
            return False
        whole = self.phrases(index)
        parts = [part for phrase in whole for part in parted_at_tab(phrase, x, self.lines[index])]
        self._phrases[index] = parts
        return len(parts) > len(whole)

    def levels(self, indexes: Iterable[int]) -> list[Level]:
        """The phrases of some lines, from the top down."""
        levels = levels_of(phrase for index in indexes for phrase in self.phrases(index))
        return [with_signs_attached(level, self.drawn.upright) for level in levels]

    def lines_in(self, box: Box) -> list[int]:
        """The free lines that reach into a box."""
        top, bottom, left, right = 2 * box.top, 2 * box.bottom, box.left, box.right
        return [
            index
            for index, own in self.free.items()
            if top < own.top + own.bottom < bottom and own.left < right and left < own.right
        ]

    def is_free(self, phrases: Iterable[Phrase]) -> bool:
        return not self._claimed or self._claimed.isdisjoint(p.words[0].piece for p in phrases)

    def claim(self, phrases: Iterable[Phrase]) -> None:
        pieces = [word.piece for phrase in phrases for word in phrase.words]
        self._claimed.update(pieces)
        for index in {piece.line for piece in pieces}:
            own = self._phrases[index]
            self._phrases[index] = [p for p in own if p.words[0].piece not in self._claimed]
            if not self._phrases[index]:
                del self.free[index]

    def left_over(self) -> list[Phrase]:
        """What no table has claimed of the lines that tables have."""
        shared = {piece.line for piece in self._claimed} & self.free.keys()
        return [phrase for index in sorted(shared) for phrase in self._phrases[index]]


def _through(box: Box, upright: list[RuledLine]) -> list[float]:
    """Where upright rules run through the box of a line."""
    if not upright:
        return []
    middle = (box.top + box.bottom) / 2
    within = upright[bisect_left(upright, (box.left, inf)) : bisect_left(upright, (box.right,))]
    return [rule.at for rule in within if rule.start < middle < rule.end] if within else []
