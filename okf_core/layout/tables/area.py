"""A part of a page that may hold a table, with the rules that run through it."""

from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter, sub
from typing import NamedTuple

from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.rules import RuledLine, Ruling
from okf_core.model.extraction import THIN, Box
from okf_core.model.middle import median

_RULE_REACH = 2.5  # Type sizes from the first or the last line to the rule that closes the table.
DOUBLE_RULE = 5.0  # Points. Upright rules that are nearer are one.
_MOSTLY = 0.8  # Of the width, which the pieces of a rule must cover.


class Lattice(NamedTuple):
    """A grid of rules that all hang together."""

    box: Box
    ruling: Ruling


class Area:
    """Some levels of a page. It has a `lattice` if it was found by its grid of rules."""

    def __init__(
        self, page: TablePage, levels: list[Level], lattice: Lattice | None = None
    ) -> None:
        self.page, self.levels, self.lattice = page, levels, lattice
        self.phrases = [phrase for level in levels for phrase in level]
        self.size: float = median(map(attrgetter("size"), self.phrases))
        self.left = min(level[0].left for level in levels)
        self.right: float = max(map(attrgetter("right"), self.phrases))
        self.top, self.bottom = levels[0][0].middle, levels[-1][0].middle
        self._walls: dict[float, list[float]] = {}
        self._shades: dict[float, list[Box]] = {}  # The fills at each height that was asked about.

    def with_levels(self, levels: list[Level]) -> "Area":
        return Area(self.page, levels, self.lattice)

    @cached_property
    def lines(self) -> set[int]:
        return {word.piece.line for phrase in self.phrases for word in phrase.words}

    @cached_property
    def upright(self) -> list[RuledLine]:
        """The upright rules that have text of the area on both sides."""
        middles = [level[0].middle for level in self.levels]
        return [
            rule
            for rule in (self.lattice.ruling if self.lattice else self.page.drawn).upright
            if self.left + 1 < rule.at < self.right - 1
            and any(rule.start < middle < rule.end for middle in middles)
        ]

    @cached_property
    def wall_places(self) -> list[float]:
        """Where upright rules stand at any height. A double rule counts once."""
        places = sorted(rule.at for rule in self.upright)
        return places[:1] + [x for before, x in pairwise(places) if x > before + DOUBLE_RULE]

    @cached_property
    def level(self) -> list[RuledLine]:
        """The level rules and the edges of shading, from the top down."""
        if self.lattice:
            return self.lattice.ruling.level
        top, bottom = self.top - _RULE_REACH * self.size, self.bottom + _RULE_REACH * self.size
        return [
            rule
            for rule in self.page.level_rules
            if top < rule.at < bottom and rule.start < self.right and self.left < rule.end
        ]

    @cached_property
    def across(self) -> list[float]:
        """The heights at which rules, in one piece or in several, cross nearly the whole area."""
        heights = []
        left, right = self.left, self.right
        if self.lattice and self.level:  # Row names may stand outside a grid, and text overflow it.
            right = min(right, self.lattice.box.right) if len(self.levels) > 1 else right
            left = max(left, min(rule.start for rule in self.level if rule.at in self._outer))
        for at, group in groupby(self.level, attrgetter("at")):
            _, starts, ends = zip(*group, strict=True)
            if min(starts) < left + self.size and max(ends) > right - self.size:
                inked = sum(map(sub, ends, starts))
                heights += [at] * (inked > _MOSTLY * (right - left))
        return [
            at for place, at in enumerate(heights) if not place or at - heights[place - 1] > THIN
        ]

    @property
    def inner_rules(self) -> int:
        """How many rules cross the area between its first line and its last."""
        return sum(self.top < at < self.bottom for at in self.across)

    @property
    def _outer(self) -> tuple[float, float]:
        return self.level[0].at, self.level[-1].at

    def is_crossed(self, top: float, bottom: float) -> bool:
        """Whether a rule crosses the whole area between two heights."""
        return any(top < at < bottom for at in self.across)

    def is_ruled(self, x: float, top: float, bottom: float) -> bool:
        """Whether a level rule lies between two heights at this place."""
        return any(top < rule.at < bottom and rule.start < x < rule.end for rule in self.level)

    def walls(self, height: float) -> list[float]:
        """Where upright rules stand at this height. Each step of reading a row asks again."""
        if height not in self._walls:
            self._walls[height] = [r.at for r in self.upright if r.start < height < r.end]
        return self._walls[height]

    def is_shaded(self, phrase: Phrase) -> bool:
        return self.is_shaded_at(phrase.centre, phrase.middle)

    def is_shaded_at(self, x: float, y: float) -> bool:
        if y not in self._shades:
            fills = self.page.page.drawings.fills
            self._shades[y] = [box for fill in fills if (box := fill.box).top < y < box.bottom]
        return any(box.left < x < box.right for box in self._shades[y])
