"""A PDF's tables as Markdown."""

import re
from collections.abc import Sequence
from functools import cache

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.model.table import Cell, DoubtKind, Piece, Row, Table
from okf_core.render.body_lines import (
    BLANK,
    concatenated,
    escaped,
    marked,
    printed,
    with_backslashes,
)
from okf_core.render.inline import BlockMarks
from okf_core.render.joining import joined
from okf_core.text.hyphens import LineJoiner

_DOUBTFUL = "> Some cells of this table could not be read for sure (see page {})."


def table_rows(
    table: Table, lines: Sequence[Line], joiner: LineJoiner, marks: BlockMarks
) -> list[BodyLine]:
    """The rows of a table, and of those beside it.

    Markdown has one header row, so further ones are bold. It is empty if the table has none.
    """

    def text(pieces: Sequence[Piece]) -> BodyLine:
        parts = [printed(lines[piece.line], piece.start, piece.end) for piece in pieces]
        plain = joined(joiner, parts, narrow=True)
        own = escaped(plain, opens_block=False, ranges=marks.within(plain))
        if "|" not in own.text:
            return own
        return with_backslashes(own, [bar.start() for bar in re.finditer(r"\|", own.text)])

    @cache  # A merged cell stands in each place that it spans.
    def cell(pieces: Cell, is_bold: bool) -> BodyLine:
        if not pieces:
            return BLANK
        if len(pieces) == 1:  # As in most cells.
            whole = text(pieces)
        else:
            texts = list(map(text, _paragraphs(pieces, table)))
            whole = concatenated(texts, "<br>") if texts[1:] else texts[0]
        return _in_bold(whole) if is_bold else whole

    def row(cells: Row, is_bold: bool = False) -> BodyLine:
        return marked("| ", concatenated([cell(own, is_bold) for own in cells], " | "), " |")

    rows = [row(cells, place > 0) for place, cells in enumerate(table.header)]
    rows += map(row, table.rows)
    if rows:
        count, origin = len((table.header or table.rows)[0]), rows[0].units[-1].origin
        if not table.header:
            origin = rows[0].units[0].origin
            rows.insert(0, BodyLine("|" + "  |" * count, (Unit(0, origin),)))
        rows.insert(1, BodyLine("|" + " --- |" * count, (Unit(0, origin),)))
        rows += _remark(table, lines)
    for other in table.beside:
        rows += [BLANK, *table_rows(other, lines, joiner, marks)]
    return rows


def _remark(table: Table, lines: Sequence[Line]) -> list[BodyLine]:
    """Whoever is given the concept sees no findings, so its text tells of a doubt about cells."""
    doubts = (doubt for doubt in table.doubts if doubt.kind is not DoubtKind.NO_HEADER)
    origin = next((lines[doubt.cell[0].line].origin for doubt in doubts), None)
    if not (origin and origin.page):
        return []
    return [BLANK, BodyLine(_DOUBTFUL.format(origin.page), (Unit(0, origin),))]


def _paragraphs(pieces: Cell, table: Table) -> list[list[Piece]]:
    """A cell's pieces, parted where a line doesn't run on from the one before."""
    paragraphs = [[pieces[0]]]
    for piece in pieces[1:]:
        if (piece.line, piece.start, piece.start) in table.breaks:
            paragraphs.append([])
        paragraphs[-1].append(piece)
    return paragraphs


def _in_bold(text: BodyLine) -> BodyLine:
    stars = [star.start() for star in re.finditer(r"(?<!\\)\*", text.text)]
    return marked("**", with_backslashes(text, stars), "**")
