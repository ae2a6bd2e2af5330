"""The cells of tables that have level rules only, and white space between their columns."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.spacing import NOWHERE
from okf_core.layout.tables.regions import MOST_HEADER_LINES, OVERHANG
from okf_core.layout.tables.rules import LEAST_RULES, Ruling, Span, stacks
from okf_core.layout.tables.words import PageWords, baselines, columns_of, inked
from okf_core.model.extraction import THIN, Box
from okf_core.model.table import Word

_FEWEST_COLUMNS = 2
_PARTED_SHARE = 0.25  # Of the body's baselines, which must have a gutter.

# Prose between the frames of two listings has a sentence where the header would be.
_MOST_WORDS_OF_A_NAME = 7
_FEWEST_COLUMNS_WITH_SENTENCE = 3

# Columns of prose stand between the rules of a running head and a foot.
_MOST_COLUMNS_OF_PROSE = 3
_WORDS_A_LINE_OF_PROSE = 6
_WORDS_A_PAGE_OF_PROSE = 150


class _Band(NamedTuple):
    """The words between two rules."""

    box: Box
    words: list[Word]


def open_grids(ruling: Ruling, words: PageWords) -> Iterator[list[Box]]:
    """The boxes of each table's cells. Claim a table's words before asking for the next."""
    for span, heights in stacks(ruling.level).items():
        bands: list[_Band] = []
        for top, bottom in [*pairwise(heights), (0.0, 0.0)]:
            box = Box(span.start, top, span.end, bottom)
            lines = words.lines_in(box).values()
            boxes = (line.origin.box or NOWHERE for line in lines)
            inside = all(
                box.left - 2 * THIN < own.left and own.right < box.right + OVERHANG for own in boxes
            )
            # The frames of listings stack up like a table's rules, and their letters line up.
            is_listing = not bands and all(line.style.mono for line in lines)
            held = words.within(box) if inside and not is_listing else []
            if held and _keeps_columns(held, [word for band in bands[1:] for word in band.words]):
                bands.append(_Band(box, held))
            elif lines or not 0 < box.height < 2 * THIN:
                if grid := _grid(span, bands):
                    yield grid
                bands = []


def _keeps_columns(band: list[Word], earlier: list[Word]) -> bool:
    """Whether a band has columns, or leaves those of the bands above it open."""
    if not earlier:
        return len(columns_of(band)) >= _FEWEST_COLUMNS
    return len(columns_of(earlier + band)) >= max(_FEWEST_COLUMNS, len(columns_of(earlier)) - 1)


def _grid(span: Span, bands: list[_Band]) -> list[Box]:
    """The cells of a header and the bands below it; none if they are no table."""
    if len(bands) < LEAST_RULES - 1 or len(baselines(bands[0].words)) > MOST_HEADER_LINES:
        return []
    header, body = bands[0].words, [word for band in bands[1:] for word in band.words]
    levels = baselines(body)
    parted = sum(len(inked(level)) > 1 for level in levels)
    if _is_prose(header) or parted < _PARTED_SHARE * len(levels):
        return []
    columns = max(columns_of(header + body), columns_of(body), key=len)
    as_prose = _WORDS_A_LINE_OF_PROSE * len(columns) * len(levels)
    if len(columns) <= _MOST_COLUMNS_OF_PROSE and len(body) > as_prose > _WORDS_A_PAGE_OF_PROSE:
        return []
    ink = [stretch for level in baselines(header + body) for stretch in inked(level)]
    gutters = (_gutter(Span(one.end, other.start), ink) for one, other in pairwise(columns))
    edges = [span.start, *gutters, span.end]
    return [
        band.box._replace(left=left, right=right)
        for band in bands
        for left, right in pairwise(edges)
    ]


def _is_prose(header: list[Word]) -> bool:
    has_sentence = any(
        sum(span.start <= word.left < span.end for word in level) > _MOST_WORDS_OF_A_NAME
        for level in baselines(header)
        for span in inked(level)
    )
    is_item = header[0].text in "•–"
    return is_item or (has_sentence and len(columns_of(header)) < _FEWEST_COLUMNS_WITH_SENTENCE)


def _gutter(between: Span, ink: list[Span]) -> float:
    """The place between two columns that cuts the fewest lines."""
    starts = (span.start for span in ink if between.start < span.start < between.end)
    places = [start - 1 for start in (between.end, *starts)]
    return min(places, key=lambda x: sum(span.start < x < span.end for span in ink))
