"""Figures in a body: the text inside them, and the links to their pictures."""

import posixpath
from collections.abc import Sequence

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.model.figure import Picture
from okf_core.render.body_lines import concatenated, escaped, marked, printed
from okf_core.render.inline import SPACES, BlockMarks

OPENING = "> Text in the figure: "
BETWEEN_LABELS = "; "  # No space alone, so that two labels are never read as one value.


def figure_row(labels: Sequence[Line], marks: BlockMarks) -> BodyLine:
    """The labels of a figure as one quotation, which says what they are."""
    parts = [part._replace(text=SPACES.sub(" ", part.text)) for part in map(printed, labels)]
    plain = concatenated(parts, BETWEEN_LABELS)
    ranges = [
        one._replace(start=one.start + unit.offset, end=one.end + unit.offset)
        for unit, part in zip(plain.units, parts, strict=True)
        for one in marks.within(part)
    ]
    return marked(OPENING, escaped(plain, opens_block=False, ranges=ranges))


def picture_row(picture: Picture, lines: Sequence[Line], indent: str) -> BodyLine:
    """The link to a picture beside the concept. Its origin has the figure's own page and box."""
    origin = lines[picture.line].origin._replace(page=picture.page, box=picture.box)
    return BodyLine(f"{indent}![Figure]({posixpath.basename(picture.name)})", (Unit(0, origin),))
