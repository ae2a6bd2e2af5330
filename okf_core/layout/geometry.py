"""Where each line stands: among its neighbours, and in its column."""

import copy
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, pairwise
from operator import not_
from typing import Self

from okf_core.layout.loose_lines import loosely_wrapped
from okf_core.layout.metrics import LONG_LINE
from okf_core.layout.spacing import BESIDE, NOWHERE, TOP, gap_between
from okf_core.model.block import Block
from okf_core.model.extraction import Aside, Box, Extraction, Flow, Style
from okf_core.model.metrics import Metrics
from okf_core.text.scripts import FIRST_IDEOGRAPH, IDEOGRAPH

# Values of `Geometry.aside`.
FURNITURE = 1
CONTENTS = 2

_MOST_BLANK_LINES = 2  # More say no more.
_LOCAL_BODY_LINES = 20  # So many lines of a page in another text style make that its body.
_EDGE_SHARE = 0.12  # Of a page's height, which a rule's words `top` and `bottom` stand for.

# The margins near a line.
_LINES_BEFORE, _LINES_AFTER = 8, 14  # Those after a heading are its own text.
_NARROWEST_GUTTER = 20  # Points.
_OFF_CENTRE = 0.35  # Type sizes by which a centred line may miss the middle.
_LEAST_INDENT = 0.5  # Type sizes.
_SAMPLED_PAGES, _MARGIN_SHARE = 60, 0.5  # The margin of a side has this share of their prose.

# The right margin of a column.
_ACROSS_COLUMNS = 1.2  # Times the width of prose.
_WITHIN_COLUMN = 1.25
_COLUMN_STEP = 4  # Points; lines that start this near each other share a margin.
_COLUMN_REACH = 3  # Body sizes to the right of a line's start, where its column must have ink.
_OVERLONG_SHARE = 12  # One line in so many may run into the margin, as an address does.
_SURE_MARGIN = 6  # Lines. With fewer, the column is taken to be nearly as wide as prose.
_NEARLY_FULL = 0.9
_CHANCE_ENDS = 2  # So many lines of a page may end together without a margin there.

# A justified column. Its short paragraphs leave many lines that don't reach the margin.
FLUSH = 0.8  # Points by which the ends of justified lines differ.
_FEWEST_FLUSH, _FLUSH_SHARE = 4, 0.3  # Of its long lines.
_SHORT_OF_MARGIN = 0.5  # Type sizes.

# The room that a word needs at the end of a line, taken generously.
_WORD_SLACK = 1.15
_SPACE_SLACK = 0.6  # Type sizes.
_IDEOGRAPHS_A_WORD = 2
_RAGGED_CHARACTERS = 8  # By which a hand-wrapped line may fall short.
WIDEST_WRAP = 132  # Characters. Text with longer lines has a paragraph on each.


class Geometry:
    """Answers where each line of a document stands.

    Lists here have an entry for each line. Neighbours pass over blank lines and furniture.
    """

    def __init__(
        self, extraction: Extraction, metrics: Metrics, furniture: Iterable[Aside]
    ) -> None:
        self.extraction = extraction
        self.lines = lines = extraction.lines
        self.typeset = extraction.flow is Flow.TYPESET
        self.plain = extraction.flow is Flow.PLAIN
        self.boxes: list[Box] = [line.origin.box or NOWHERE for line in lines]
        self.aside = bytearray(len(lines))
        self.in_table = bytearray(len(lines))
        for aside in furniture:
            self.aside[aside.start : aside.end] = bytes([FURNITURE]) * (aside.end - aside.start)
        self.order = list(compress(range(len(lines)), map(not_, self.aside)))
        if not self.typeset:
            self.order = [index for index in self.order if lines[index].bare.strip()]
        self.before = [-1] * len(lines)
        self.after = [-1] * len(lines)
        before, after = self.before, self.after
        for first, second in pairwise(self.order):
            after[first], before[second] = second, first
        self.metrics = metrics
        self.body, self.text_styles, self.size = metrics.body, metrics.text_styles, metrics.size
        self._local_bodies = {s.size: s for s in sorted(self.text_styles) if not s.mono}
        self._page_bodies: dict[int, Style] = {}
        self._loose: set[int] = set()
        self._leftmost: dict[int, float] = {}
        self._long_lines: dict[int, list[Box]] = {}
        self._right_margins: dict[tuple[int, int, bool], float] = {}

    @cached_property
    def space(self) -> list[float]:
        """The space above each line, as `spacing` defines it. A loosely wrapped one has none."""
        lines, boxes, leading = self.lines, self.boxes, self.metrics.leading
        space = [TOP] * len(lines)
        for first, second in pairwise(self.order):
            if not self.typeset:
                space[second] = min(second - first - 1, _MOST_BLANK_LINES)
            elif (gap := gap_between(lines[first], lines[second])) is not None:
                space[second] = (gap - leading) / self.size
            elif (
                boxes[second].bottom > boxes[first].top + 1
                and boxes[second].left > boxes[first].right - 1
                and self.page(first) == self.page(second)
            ):
                space[second] = BESIDE
        if self.typeset:
            self._loose = set(loosely_wrapped(lines, self.order, space, self.copy().is_full))
        for index in self._loose:
            space[index] = 0.0
        return space

    def is_loosely_wrapped(self, index: int) -> bool:
        """Whether the white above a line is only that of a passage in double spacing."""
        return not self.space[index] and index in self._loose

    def copy(self) -> Self:
        """A geometry that later questions to this one leave alone.

        The margin of a column is measured from the first of its lines that is asked about.
        """
        other = copy.copy(self)
        other._right_margins = dict(self._right_margins)
        return other

    def mark_tables(self, tables: Iterable[Block]) -> None:
        for table in tables:
            for index in table.lines:
                self.in_table[index] = True

    def set_aside_contents(self, start: int, end: int) -> None:
        self.aside[start:end] = bytes(flag or CONTENTS for flag in self.aside[start:end])

    def page(self, index: int) -> int:
        return self.lines[index].origin.page or 0

    def body_at(self, index: int) -> Style:
        """The body style of a line's page. An annex may be set smaller than the rest."""
        if len(self._local_bodies) <= 1 or not self.typeset:
            return self.body
        if (number := self.page(index)) not in self._page_bodies:
            page = self.extraction.pages[number - 1]
            counts = Counter(line.style for line in self.lines[page.start : page.end])
            local = max(self._local_bodies.values(), key=counts.__getitem__)
            is_usual = counts[self.body] > 1 or counts[local] < _LOCAL_BODY_LINES
            self._page_bodies[number] = self.body if is_usual else local
        return self._page_bodies[number]

    def pitch(self, size: float) -> float:
        """The distance from one line of a paragraph to the next, in type of this size."""
        return self.metrics.pitches.get(size) or size * self.metrics.line_spacing

    def indent(self, index: int) -> float:
        """Points from the left edge of the page, or leading spaces."""
        line = self.lines[index]
        return line.origin.box.left if line.origin.box else len(line.bare) - len(line.bare.lstrip())

    def page_edge(self, index: int) -> str | None:
        """ "top" or "bottom", if a printed line is near that edge of its page."""
        if not self.typeset:
            return None
        box, height = self.boxes[index], self.extraction.pages[self.page(index) - 1].height
        if box.bottom < _EDGE_SHARE * height:
            return "top"
        return "bottom" if box.top > (1 - _EDGE_SHARE) * height else None

    def leftmost(self, number: int) -> float:
        """Where the leftmost line of a page starts."""
        if number not in self._leftmost:
            page = self.extraction.pages[number - 1]
            self._leftmost[number] = min(self.boxes[page.start : page.end]).left
        return self._leftmost[number]

    def page_margin(self, number: int) -> float:
        """Where prose starts on the pages of this side, since facing pages may be shifted."""
        return self._side_margins[number % 2]

    @cached_property
    def _side_margins(self) -> tuple[float, float]:
        """For even and odd pages. They differ only if most lines agree on both margins."""
        prose: tuple[Counter[int], Counter[int]] = Counter(), Counter()
        leftmost: tuple[Counter[int], Counter[int]] = Counter(), Counter()  # Where lists abound.
        for number in range(1, min(len(self.extraction.pages), _SAMPLED_PAGES) + 1):
            prose[number % 2].update(round(box.left) for box in self._prose_boxes(number))
            page = self.extraction.pages[number - 1]
            leftmost[number % 2].update(
                [round(self.leftmost(number))] if page.end > page.start else ()
            )
        for sides in (prose, leftmost):
            usual = [(x, n, side.total()) for side in sides for x, n in side.most_common(1)]
            agreed = [x for x, n, total in usual if n > max(_MARGIN_SHARE * total, _CHANCE_ENDS)]
            if len(agreed) == len(sides):
                return agreed[0], agreed[1]
        return 0, 0

    def margins(self, index: int, furniture: bool = True) -> tuple[float, float]:
        """The left and right edges of the lines around a printed one.

        A running head shows the width of a page of short lines, but may overhang a column.
        """
        own, page = self.boxes[index], self.extraction.pages[self.page(index) - 1]
        left, right, reach = own.left, own.right, own.right + _NARROWEST_GUTTER
        near = slice(max(page.start, index - _LINES_BEFORE), min(page.end, index + _LINES_AFTER))
        for box, aside in zip(self.boxes[near], self.aside[near], strict=True):
            if box.left < reach and own.left < box.right and (furniture or aside != FURNITURE):
                if box.left < left:
                    left = box.left
                if box.right > right:
                    right = box.right
        return left, right

    def is_centred(self, index: int) -> bool:
        """Whether a line stands in the middle of its column, clear of both edges."""
        box, size = self.boxes[index], self.lines[index].style.size
        if box.left - self.leftmost(self.page(index)) <= size:
            return False
        left, right = self.margins(index, furniture=False)
        return (
            box.left - left > size and abs(box.left - left - right + box.right) < _OFF_CENTRE * size
        )

    def is_indented(self, index: int) -> bool:
        """Whether an indent opens a paragraph here, after one that has ended."""
        before = self.before[index]
        if before < 0 or self.lines[before].text[-1] not in ".:”’)":
            return False
        left, _ = self.margins(index)
        return self.boxes[index].left - left > _LEAST_INDENT * self.lines[index].style.size

    def is_full(self, index: int, following: int | None = None) -> bool:
        """Whether the first word of the following line would not have fitted on this one."""
        line = self.lines[index]
        following = self.after[index] if following is None else following
        if following < 0:
            return False
        if self.typeset:
            word = self.first_word(following)
            return self.room(index) < word and not self._is_outrun(index, word)
        length = len(line.bare.expandtabs().rstrip()) + len(self.lines[following].bare.split()[0])
        return length >= min(self.metrics.width, WIDEST_WRAP) - _RAGGED_CHARACTERS

    def _is_outrun(self, index: int, word: float) -> bool:
        """Whether a line of ideographs, which may break anywhere, ends short of longer ones.

        Text with few wrapped paragraphs makes the width of prose come out too small.
        """
        line, own = self.lines[index], self.boxes[index]
        if line.text.isascii() or not IDEOGRAPH.search(line.text):
            return False
        size, boxes = line.style.size, self._prose_boxes(self.page(index))
        ends = [box.right for box in boxes if abs(box.left - own.left) < _COLUMN_REACH * size]
        is_flush = sum(abs(end - own.right) < size / 2 for end in ends) > _CHANCE_ENDS
        return max(ends, default=0) > own.right + word + _COLUMN_REACH * size and not is_flush

    def first_word(self, index: int) -> float:
        """The room that a printed line's first word would take at the end of another."""
        line, box = self.lines[index], self.boxes[index]
        text = line.text
        letters = _IDEOGRAPHS_A_WORD if text[0] >= FIRST_IDEOGRAPH else text.find(" ")
        if not text.isascii() and (ideograph := IDEOGRAPH.search(text, 1, letters % len(text) + 1)):
            letters = min(letters % len(text), ideograph.start() + (text[0] >= FIRST_IDEOGRAPH))
        if text[0] == "§":  # It is tied to its number.
            letters = text.find(" ", letters + 1)
        share = ((len(text) if letters < 0 else letters) + 1) / len(text)
        return _WORD_SLACK * (box.right - box.left) * share + _SPACE_SLACK * line.style.size

    def room(self, index: int) -> float:
        """The white between a printed line's end and the right margin of its column."""
        box, page = self.boxes[index], self.lines[index].origin.page or 1
        across = box.right - box.left > _ACROSS_COLUMNS * self.metrics.width
        key = page, int(box.left / _COLUMN_STEP), across
        if (margin := self._right_margins.get(key)) is None:
            margin = self._right_margins[key] = self._right_margin(page, box.left, across)
        return margin - box.right

    def falls_short(self, index: int) -> bool:
        """Whether a line of body text misses the margin of a justified column, as last lines do."""
        room, size = self.room(index), self.lines[index].style.size
        least = size if self.lines[index].text[-1] >= FIRST_IDEOGRAPH else _SHORT_OF_MARGIN * size
        if room <= least or size != self.size:
            return False
        own = self.boxes[index]
        ends = [b.right for b in self._prose_boxes(self.page(index)) if b.left < own.right]
        ends = [end for end in ends if end > own.left]
        flush = sum(abs(end - own.right - room) < FLUSH for end in ends)
        return flush >= max(_FEWEST_FLUSH, _FLUSH_SHARE * len(ends))

    def _right_margin(self, page: int, left: float, across: bool) -> float:
        boxes, width = self._prose_boxes(page), self.metrics.width
        inside, widest = left + _COLUMN_REACH * self.size, _WITHIN_COLUMN * width
        ends = [
            box.right
            for box in boxes
            if box.left < inside < box.right and (across or box.right - box.left < widest)
        ]
        ends.sort()
        margin = ends[-1 - len(ends) // _OVERLONG_SHARE] if ends else 0.0
        if len(ends) >= _SURE_MARGIN or across:
            return margin
        start = min((box.left for box in boxes if box.right > left), default=left)
        return max(margin, min(start, left) + _NEARLY_FULL * (width or 2 * LONG_LINE * self.size))

    def _prose_boxes(self, number: int) -> list[Box]:
        """The boxes of a page's long lines of prose."""
        if number not in self._long_lines:
            page, least = self.extraction.pages[number - 1], LONG_LINE * self.size
            is_typewritten = self.metrics.typewritten
            self._long_lines[number] = [
                box
                for index, box in enumerate(self.boxes[page.start : page.end], page.start)
                if box.right - box.left > least
                and not (self.aside[index] or self.in_table[index])
                and (is_typewritten or not self.lines[index].style.mono)
            ]
        return self._long_lines[number]
