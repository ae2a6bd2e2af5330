"""The rows of a page as an extraction's lines."""

from collections.abc import Iterable, Sequence
from math import floor

from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.extraction import Box, Kind, Line, Origin, Style, new_record


class LineMaker:
    """Numbers the lines of one page after another.

    Rows are three times as large as lines, so those of a page go as soon as it has been read.
    """

    def __init__(self) -> None:
        self._styles: dict[Style, Style] = {}
        self._count = 0

    def lines(
        self, rows: Sequence[PrintedLine], page: int, listed: Iterable[int] = ()
    ) -> tuple[Line, ...]:
        """`listed` are the places of the rows of listings."""
        lines: list[Line] = []
        kind = Kind.TEXT
        style = own_style = None
        for at, row in enumerate(rows, self._count + 1):
            if row.style is not own_style:
                own_style = row.style
                style = self._styles.setdefault(own_style, own_style)
            edges = (  # To a tenth of a point.
                floor(row.left * 10.0) / 10.0,
                floor(row.top * 10.0) / 10.0,
                floor(row.right * 10.0) / 10.0,
                floor(row.bottom * 10.0) / 10.0,
            )
            text, box = row.text, new_record(Box, edges)
            origin = new_record(Origin, (at, 1, at, len(text), page, box, None))
            lines.append(new_record(Line, (text, origin, kind, style, row.lead, None, row.tab)))
        for place in listed:
            lines[place] = lines[place]._replace(kind=Kind.CODE)
        self._count += len(lines)
        return tuple(lines)


def renumbered(lines: Sequence[Line], first: int, page: int) -> Sequence[Line]:
    """A page's lines, counted from `first`. Pages that were read apart have counted otherwise."""
    if not lines or (lines[0].origin.line, lines[0].origin.page) == (first, page):
        return lines
    origins = (
        new_record(Origin, (at, 1, at, len(line.text), page, line.origin.box, None))
        for at, line in enumerate(lines, first)
    )
    return [
        new_record(Line, (line.text, origin, *line[2:]))
        for line, origin in zip(lines, origins, strict=True)
    ]
