"""Places that look as if they had a table, though none was read there."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.geometry import Geometry
from okf_core.layout.tables.wording import CURRENCIES, is_amount, is_sentence_long
from okf_core.model.extraction import THIN
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import TABLE_WORD

_FEWEST_ROWS = 3
_FEWEST_VALUES = 2  # At the end of a row.
_NEAR = 12  # Lines from a caption to a table on the page before or after.
_WIDE_GAP = 2.5  # Type sizes. So much white ends the lines that a caption may be about.
_CLOSING_BRACKET = re.compile(r"[^({\[]*[)}\]]")  # As in the end of "(see Table 3)".


class MissedRows(NamedTuple):
    lines: range


class LoneCaption(NamedTuple):
    line: int
    sides: tuple[range, ...]  # The lines below and above that may be its table, likeliest first.


def missed_tables(geometry: Geometry, taken: Container[int]) -> Iterator[MissedRows | LoneCaption]:
    """Those on a PDF's pages. `taken` are the lines that are known to be something else."""
    lines = geometry.lines
    for page in geometry.extraction.pages:
        shown = [index for index in range(page.start, page.end) if not geometry.aside[index]]
        free = [index for index in shown if index not in taken]
        rows = list(_rows_of_figures(geometry, free))
        yield from map(MissedRows, rows)
        if rows or len(free) < len(shown):
            continue
        for place, index in enumerate(shown):
            if TABLE_WORD.match(lines[index].text) and _is_lone_caption(geometry, index, taken):
                yield LoneCaption(index, _sides(geometry, shown, place))


def _rows_of_figures(geometry: Geometry, indexes: Sequence[int]) -> Iterator[range]:
    """Lines one below the other that end in figures, at the same place."""
    lines, boxes = geometry.lines, geometry.boxes
    for are_rows, group in groupby(indexes, lambda index: _is_row(lines[index].text)):
        own = list(group) if are_rows else []
        if len(own) < _FEWEST_ROWS or lines[own[0]].style.mono:
            continue
        ends = sorted(boxes[index].right for index in own)
        middle = ends[len(ends) // 2]
        if 2 * sum(abs(end - middle) < 2 * THIN for end in ends) > len(own):
            yield range(own[0], own[-1] + 1)


def _is_row(text: str) -> bool:
    """Whether a line ends in several figures, and has no comma among its words as prose does."""
    if not (text[-1:].isdecimal() or text.endswith((")", "%"))):
        return False
    words = [word for word in text.split() if word not in CURRENCIES and word != "%"]
    has_values = len(words) > _FEWEST_VALUES and all(map(is_amount, words[-_FEWEST_VALUES:]))
    return has_values and ", " not in text


def _is_lone_caption(geometry: Geometry, index: int, taken: Container[int]) -> bool:
    text = geometry.lines[index].text
    if not is_caption(text) or text[-1].isdecimal() or _CLOSING_BRACKET.match(text):
        return False
    if any(other in taken for other in range(index - _NEAR, index + _NEAR)):
        return False
    before = geometry.before[index]
    if before < 0 or geometry.lines[before].style != geometry.lines[index].style:
        return True
    above = geometry.lines[before].text
    return ends_sentence(above) or not is_sentence_long(above)


def _sides(geometry: Geometry, shown: Sequence[int], place: int) -> tuple[range, ...]:
    """The side with less prose comes first."""
    below, above = _until_gap(geometry, shown[place:]), _until_gap(geometry, shown[place::-1])
    sides = [own for own in (below, above) if len(own) >= _FEWEST_ROWS]

    def prose_share(own: list[int]) -> float:
        lines = (geometry.lines[index] for index in own)
        is_prose = (line.style == geometry.body and is_sentence_long(line.text) for line in lines)
        return sum(is_prose) / len(own)

    return tuple(range(min(own), max(own) + 1) for own in sorted(sides, key=prose_share))


def _until_gap(geometry: Geometry, indexes: Sequence[int]) -> list[int]:
    """The lines after the first of these, as far as no wide white parts them from those so far."""
    first = geometry.boxes[indexes[0]]
    top, bottom, found = first.top, first.bottom, []
    for index in indexes[1:]:
        box = geometry.boxes[index]
        if max(box.top - bottom, top - box.bottom) > _WIDE_GAP * geometry.size:
            break
        top, bottom = min(top, box.top), max(bottom, box.bottom)
        found.append(index)
    return found
