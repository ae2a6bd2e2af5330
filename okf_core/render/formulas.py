"""A printed formula as Markdown: its signs as they are, with raised and lowered text marked."""

from collections.abc import Sequence

from okf_core.model.block import Formula, FormulaRow, MathScript
from okf_core.model.close_reading import InlineKind
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Line
from okf_core.model.table import Piece
from okf_core.render.body_lines import concatenated, escaped, marked, printed
from okf_core.render.inline import SPACES, BlockMarks, MarkedRange
from okf_core.text.hyphens import LineJoiner

_DOUBTFUL = "> Parts of a formula that could not be read for sure (see page {}): "
_DOUBTFUL_IN_LINE = " (a formula here could not be read for sure: see page {})"
_BETWEEN_ROWS = " ; "
_IN_SCRIPT = {InlineKind.RAISED: "^", InlineKind.LOWERED: "_"}  # Tags are not nested.
_KEPT_MARKS = (InlineKind.CALL, InlineKind.STRUCK)  # A formula's rows say the rest themselves.

Marked = tuple[BodyLine, list[MarkedRange]]


def formula_rows(formula: Formula, lines: Sequence[Line]) -> list[BodyLine]:
    """A paragraph for each row. A doubtful formula is one quotation, which says that it is."""
    rows = [_as_one(formula, _BETWEEN_ROWS)] if formula.is_doubtful else formula.rows
    marked_rows = (_placed(_row(row, lines), lines[formula.line]) for row in rows)
    written = [escaped(text, ranges=ranges) for text, ranges in marked_rows]
    if not formula.is_doubtful:
        return written
    return [marked(_DOUBTFUL.format(lines[formula.line].origin.page), written[0])]


def with_formulas_joined(
    pieces: Sequence[Piece | Formula], lines: Sequence[Line], joiner: LineJoiner, marks: BlockMarks
) -> Marked:
    """The text of a paragraph, some of whose lines were read as formulas are."""
    parts = [_line(piece, lines, marks) for piece in pieces]
    for place, (text, ranges) in enumerate(parts[:-1]):
        ending = joiner.ending(text.text, parts[place + 1][0].text)
        parts[place] = text._replace(text=ending), ranges
    return _concatenated(parts)


def _line(piece: Piece | Formula, lines: Sequence[Line], marks: BlockMarks) -> Marked:
    if isinstance(piece, Piece):
        text = printed(lines[piece.line], piece.start, piece.end)
        text = text._replace(text=SPACES.sub(" ", text.text))
        return text, marks.within(text)
    text, ranges = _placed(_row(_as_one(piece, " "), lines), lines[piece.line])
    kept = [one for one in marks.within(text) if one.kind in _KEPT_MARKS]
    calls = [one for one in kept if one.kind is InlineKind.CALL]
    ranges = [r for r in ranges if not any(c.start < r.end and r.start < c.end for c in calls)]
    if piece.is_doubtful:
        text = marked("", text, _DOUBTFUL_IN_LINE.format(lines[piece.line].origin.page))
    return text, ranges + kept


def _placed(row: Marked, first: Line) -> Marked:
    """A row that has only signs which were put together takes its origin from the first line."""
    text, ranges = row
    return (text if text.units else printed(first)._replace(text=text.text)), ranges


def _as_one(formula: Formula, between: str) -> FormulaRow:
    return tuple(piece for row in formula.rows for piece in (between, *row))[1:]


def _row(row: FormulaRow, lines: Sequence[Line], is_script: bool = False) -> Marked:
    parts: list[Marked] = []
    for piece in _merged(row, lines):
        if isinstance(piece, str):
            parts.append((BodyLine(piece), []))
        elif isinstance(piece, Piece):
            parts.append((printed(lines[piece.line], piece.start, piece.end), []))
        elif not is_script:
            text, _ = _row(piece.row, lines, is_script=True)
            parts.append((text, [MarkedRange(0, len(text.text), piece.kind)]))
        else:
            text, _ = _row(piece.row, lines, is_script=True)
            is_bare = len(text.text) == 1 and piece is row[-1]
            opening, closing = ("", "") if is_bare else ("{", "}")
            parts.append((marked(_IN_SCRIPT[piece.kind] + opening, text, closing), []))
    return _concatenated(parts)


def _merged(row: FormulaRow, lines: Sequence[Line]) -> list[Piece | MathScript | str]:
    """The row with one piece for characters that follow one another in their line."""
    whole: list[Piece | MathScript | str] = []
    for piece in row:
        back = 2 if whole[-1:] == [" "] and len(whole) > 1 else 1
        last = whole[-back] if whole else None
        if isinstance(piece, Piece) and isinstance(last, Piece) and last.line == piece.line:
            between = lines[piece.line].text[last.end : piece.start]
            if last.end <= piece.start and between == " " * (back - 1):
                whole[-back:] = [last._replace(end=piece.end)]
                continue
        whole.append(piece)
    return whole


def _concatenated(parts: Sequence[Marked]) -> Marked:
    ranges: list[MarkedRange] = []
    length = 0
    for text, own in parts:
        ranges += (one._replace(start=one.start + length, end=one.end + length) for one in own)
        length += len(text.text)
    return concatenated(text for text, _ in parts), ranges
