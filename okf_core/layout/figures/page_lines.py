"""The lines of a page as the search for figures sees them: captions, prose, and what may label."""

import re
from functools import cached_property

from okf_core.layout import sizes
from okf_core.layout.figures.axes import upright_axes
from okf_core.layout.figures.shapes import around
from okf_core.layout.flow.captions import is_caption
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import letter_width
from okf_core.model.extraction import Box, Line
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.scripts import FIRST_IDEOGRAPH, width_in_letters
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import CAPTION, FIGURE_WORD

_SMALL_WORD = re.compile(r"(?<!\S)[^\W\dA-Z_]{2,}(?=[\s,.;:)]|$)")
_CJK_STOP = lazy_pattern("[，。；、]")
# How a caption opens that has an unusual word, such as "Screenshot 6: ", and a remark at a figure.
_NAMED = re.compile(r"(?:[^\W\d]{3,} \d+[.:]|(?i:source|note)s?:) +\w+ ")
_CODE_SIGN = re.compile(r"[(=;{<]")
_FEWEST_WORDS, _FEWEST_IN_SENTENCE = 5, 3  # In small letters.
_SHORTEST_PROSE = 30  # Letters.
_SPREAD = 0.66  # Of their size. Letters that take more room are several labels in a row.
_FAR_SPREAD = 1.2  # More than a number and a tab give a title.
_NEXT_LINE = 0.6  # Type sizes of white between two lines of a paragraph.
_FEWEST_STACKED, _STACKED_SHARE = 2, 0.75  # Of the lines after the first.
_SAME_MARGIN = 1.5  # Points.


class PageLines:
    def __init__(self, geometry: Geometry, number: int) -> None:
        self.geometry, self.number = geometry, number
        self.lines, self.boxes = geometry.lines, geometry.boxes
        page = geometry.extraction.pages[number - 1]
        self.indexes = [i for i in range(page.start, page.end) if not geometry.aside[i]]
        worded = [i for i in self.indexes if FIGURE_WORD.match(self.lines[i].text)]
        self.figure_captions = list(filter(self._is_caption, worded))

    @cached_property
    def captions(self) -> list[int]:
        labelled = [i for i in self.indexes if CAPTION.match(self.lines[i].text)]
        return list(filter(self._is_caption, labelled))

    def _is_caption(self, index: int) -> bool:
        return is_caption(self.lines[index].text) and not self._is_mid_paragraph(index)

    @cached_property
    def axes(self) -> list[Box]:
        return list(upright_axes(self.geometry, self.indexes))

    def inside(self, box: Box, among: list[int] | None = None) -> list[int]:
        """The lines that have their middle in a box."""
        left, top, right, bottom = (2 * side for side in box)
        return [
            index
            for index in (self.indexes if among is None else among)
            if top < (own := self.boxes[index]).top + own.bottom < bottom
            and left < own.left + own.right < right
        ]

    @cached_property
    def prose(self) -> set[int]:
        """The lines that read as sentences or code or open a caption, and those they run into."""
        found = set(self.captions)
        for index in self.indexes:
            line = self.lines[index]
            if (index - 1 in found and self.carries_on(index)) or _is_wordy(line):
                found.add(index)
        return found

    @cached_property
    def running(self) -> set[int]:
        """The prose that is no label even in a figure: captions, and legible paragraphs."""
        least = sizes.TINY * self.geometry.size
        found = set(self.captions)
        for index in sorted(self.prose):
            if index - 1 in self.prose and self.carries_on(index):
                is_legible = self.lines[index].style.size >= least
                if index - 1 in found or (is_legible and _is_wordy(self.lines[index - 1])):
                    found.update((index - 1, index))
        return found

    @cached_property
    def margins(self) -> set[float]:
        """Where the lines of prose start."""
        return {self.boxes[index].left for index in self.prose}

    def has_paragraph(self, indexes: list[int]) -> bool:
        """Whether some of these lines are a paragraph of the running text."""
        styles = self.geometry.text_styles
        own = [index for index in indexes if self.lines[index].style in styles]
        return len(own) > 1 and len(self.running.intersection(own) - self._captioning) > 1

    def is_column(self, indexes: list[int]) -> bool:
        """Whether these lines mostly stand right below each other, as a listing on a panel does."""
        stacked = sum(map(self._is_next_row, indexes[1:]))
        return stacked >= max(_FEWEST_STACKED, _STACKED_SHARE * (len(indexes) - 1))

    @cached_property
    def narrow_prose(self) -> set[int]:
        """The paragraphs whose lines are too short to read as prose, as beside an icon."""
        runs: list[list[int]] = []
        for index in self.indexes:
            if runs and runs[-1][-1] == index - 1 and self.carries_on(index):
                runs[-1].append(index)
            else:
                runs.append([index])
        return {index for run in runs if self._is_sentences(run) for index in run}

    def _is_sentences(self, run: list[int]) -> bool:
        if len(run) <= _FEWEST_STACKED or not ends_sentence(self.lines[run[-1]].text):
            return False
        text = " ".join(self.lines[index].text for index in run)
        return len(_SMALL_WORD.findall(text)) >= 2 * _FEWEST_WORDS

    def is_at_margin(self, index: int) -> bool:
        return any(abs(self.boxes[index].left - left) < _SAME_MARGIN for left in self.margins)

    def is_small(self, index: int) -> bool:
        return self.lines[index].style.size < sizes.SMALL * self.geometry.size

    def is_spread(self, index: int) -> bool:
        """Whether a line is a few labels with much white between them."""
        return letter_width(self.lines[index]) > _FAR_SPREAD

    def is_prominent(self, index: int) -> bool:
        return self.lines[index].style.size > sizes.PROMINENT * self.geometry.size

    def opens_prose(self, index: int) -> bool:
        following = index + 1
        return (
            following in self.prose
            and following not in self.captions
            and self.carries_on(following)
        )

    @cached_property
    def barriers(self) -> list[int]:
        """The prose, captions and titles, past which no figure reaches."""
        return list(filter(self._is_barrier, self.indexes))

    def _is_barrier(self, index: int) -> bool:
        if index in self.running or self.is_prominent(index):
            return True
        is_title = self.lines[index].style.bold and self.is_at_margin(index)
        return (is_title or index in self.prose) and not self.is_small(index)

    def whole_caption(self, first: int) -> Box:
        """The box of all lines of the caption that opens with this one."""
        return around([self.boxes[index] for index in self._caption_lines(first)])

    def _caption_lines(self, first: int) -> range:
        end = first + 1
        while end in self.running and end not in self.captions and self.carries_on(end):
            end += 1
        return range(first, end)

    @cached_property
    def _captioning(self) -> set[int]:
        return {index for first in self.captions for index in self._caption_lines(first)}

    def _is_mid_paragraph(self, index: int) -> bool:
        above = self.lines[index - 1]
        is_alike = index - 1 in self.indexes and above.style == self.lines[index].style
        return (
            is_alike
            and self.carries_on(index)
            and _is_wordy(above)
            and not ends_sentence(above.text)
        )

    def barriers_between(self, box: Box, other: Box) -> list[int]:
        """The barriers in the white that parts an upper box from a lower one."""
        top, bottom = min(box.bottom, other.bottom), max(box.top, other.top)
        return self.inside(around([box, other])._replace(top=top, bottom=bottom), self.barriers)

    def carries_on(self, index: int) -> bool:
        """Whether a line stands right below the one before it, in type of that size."""
        above, box = self.boxes[index - 1], self.boxes[index]
        return box.left < above.right and above.left < box.right and self._is_next_row(index)

    def _is_next_row(self, index: int) -> bool:
        size = self.lines[index].style.size
        is_next = (
            -size / 2 < self.boxes[index].top - self.boxes[index - 1].bottom < _NEXT_LINE * size
        )
        return is_next and sizes.is_same_size(size, self.lines[index - 1].style.size)

    def share(self, some: set[int], indexes: list[int]) -> float:
        """The share of the letters of these lines that `some` have."""
        lengths = {index: len(self.lines[index].text) for index in indexes}
        return sum(lengths[index] for index in some & lengths.keys()) / (sum(lengths.values()) or 1)


def _is_wordy(line: Line) -> bool:
    text = line.text
    if _NAMED.match(text):
        return True
    if not text.isascii() and max(text) >= FIRST_IDEOGRAPH and _CJK_STOP.search(text):
        return width_in_letters(text) >= _SHORTEST_PROSE
    if len(text) < _SHORTEST_PROSE or letter_width(line) > _SPREAD:
        return False
    if line.style.mono and _CODE_SIGN.search(text):
        return True
    fewest = _FEWEST_IN_SENTENCE if ends_sentence(text) else _FEWEST_WORDS
    return len(_SMALL_WORD.findall(text)) >= fewest
