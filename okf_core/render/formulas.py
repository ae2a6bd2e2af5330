"""A printed formula as Markdown: its signs as they are, with raised and lowered text marked."""

from collections.abc import Sequence

from okf_core.model.block import Formula, FormulaRow
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Line
from okf_core.render.body_lines import concatenated, escaped, marked, printed
from okf_core.render.inline import SPACES, BlockMarks, MarkedRange

_DOUBTFUL = "> Parts of a formula, to be checked on the page: "
_BETWEEN_ROWS = " ; "


def formula_rows(formula: Formula, lines: Sequence[Line], marks: BlockMarks) -> list[BodyLine]:
    """A paragraph for each row. A doubtful formula is one quotation, which says that it is."""
    if not formula.is_doubtful:
        return [_row(row, lines, marks) for row in formula.rows]
    pieces = tuple(piece for row in formula.rows for piece in (_BETWEEN_ROWS, *row))
    return [marked(_DOUBTFUL, _row(pieces[1:], lines, marks))]


def _row(row: FormulaRow, lines: Sequence[Line], marks: BlockMarks) -> BodyLine:
    parts: list[BodyLine] = []
    ranges: list[MarkedRange] = []
    length = 0
    for piece in row:
        if isinstance(piece, str):
            part = BodyLine(piece)
        else:
            part = printed(lines[piece.line], piece.start, piece.end)
            part = part._replace(text=SPACES.sub(" ", part.text))
            ranges += (
                one._replace(start=one.start + length, end=one.end + length)
                for one in marks.within(part)
            )
        parts.append(part)
        length += len(part.text)
    return escaped(concatenated(parts), ranges=ranges)
