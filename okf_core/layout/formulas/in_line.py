"""Lines of prose that a formula has broken up, since PDFium starts a line at each step down.

Add 1 | 4 cups        the denominator opens the rest of the line
4 | Add 1 cups        or is a line of its own, which is read before or after
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.formulas.bands import bands, is_in_math_font, stacked_lines
from okf_core.layout.formulas.page import FormulaPage, formula_page
from okf_core.layout.formulas.reading import read
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, Formula, FormulaRow, MathScript
from okf_core.model.close_reading import CloseReading, InlineKind, LineMarks
from okf_core.model.extraction import Box, bounds
from okf_core.model.table import Piece
from okf_core.text.mathematics import ACCENTS, PIECES, RELATION, ROOT
from okf_core.text.sentences import ends_sentence

_HALVES = (InlineKind.NUMERATOR, InlineKind.DENOMINATOR)
_SCRIPTS = (InlineKind.RAISED, InlineKind.LOWERED, *_HALVES)
_OVER = re.compile(f"[{ROOT}{PIECES}{''.join(ACCENTS)}]")  # They may reach over a level line.
_CALCULATION = re.compile(f"{RELATION.pattern}|[×−±÷]")
_MOST_ROWS = 4  # More are lines of prose whose sizes mislead.

# Type sizes.
_WIDEST_GAP = 0.9  # Between two lines of a paragraph.
_FULL = 4  # By which a wrapped line may fall short of the margin.
_INDENT = 0.5

_Bands = Mapping[int, tuple[Sequence[int], Formula, Box]]  # By each of their lines.


def with_formulas_in_line(
    geometry: Geometry, blocks: list[Block], marks: LineMarks, reading: CloseReading
) -> list[Block]:
    """The blocks, joined where a formula parted them, and with each such line read as a whole."""
    prose = sorted(index for block in blocks if block.kind in PROSE for index in block.lines)
    found: dict[int, tuple[Sequence[int], Formula, Box]] = {}
    for number, indexes in groupby(prose, geometry.page):
        page = formula_page(geometry, reading, number)
        for band, formula in _broken_lines(page, list(indexes), marks):
            area = bounds([page.extent(index) for index in band])
            found |= dict.fromkeys(band, (band, formula, area))
    if not found:
        return blocks
    whole: list[Block] = []
    home: dict[int, int] = {}  # For the first line of each band, the place of its block.
    for block in blocks:
        own = [found[index][0][0] for index in block.lines if index in found]
        at = min((home[first] for first in own if first in home), default=None)
        if at is None and whole and _goes_on(geometry, whole[-1], block, found):
            at = len(whole) - 1
        if at is None:
            at = len(whole)
            whole.append(block)
        else:
            first, second = whole[at], block
            is_scrap = not first.marker and all(index in found for index in first.lines)
            if is_scrap and _opens_band(geometry, block, first, found):
                first, second = second, first
            whole[at] = first._replace(lines=first.lines + second.lines)
        home |= {first: at for first in own if first not in home}
    return [_with_pieces(geometry, block, found, home, at) for at, block in enumerate(whole)]


def _broken_lines(
    page: FormulaPage, indexes: Sequence[int], marks: LineMarks
) -> Iterator[tuple[Sequence[int], Formula]]:
    """Where the reading is in doubt the lines stay as they are, and mathematics says so."""
    halves = [i for i in indexes if i in marks and any(m.kind in _HALVES for m in marks[i])]
    for band in bands(page, sorted({*halves, *stacked_lines(page, indexes)}), indexes):
        is_plain = not (page.is_uneven(band[0]) or _OVER.search(page.lines[band[0]].text))
        if len(band) == 1 and is_plain:
            continue
        formula, text, is_stacked = read(page, band, is_display=False)
        is_broken = len(band) > 1 or page.is_scrambled(band[0])
        has_piece = any(char in PIECES for index in band for char in page.lines[index].text)
        if not formula.is_doubtful:
            if (is_stacked or is_broken) and len(formula.rows) == 1:
                yield band, formula
        elif (
            has_piece
            or any(is_in_math_font(page.lines[index]) for index in band)
            or (is_broken and len(formula.rows) <= _MOST_ROWS and _CALCULATION.search(text))
        ):
            yield band, formula._replace(rows=tuple(_as_printed(page, i, marks) for i in band))


def _as_printed(page: FormulaPage, index: int, marks: LineMarks) -> FormulaRow:
    row: list[Piece | MathScript] = []
    rest = page.whole_line(index)
    for piece, kind, _ in marks.get(index, ()):
        if kind in _SCRIPTS and piece.start >= rest.start:
            row += rest._replace(end=piece.start), MathScript(kind, (piece,))
            rest = rest._replace(start=piece.end)
    return tuple(one for one in (*row, rest) if isinstance(one, MathScript) or one.start < one.end)


def _opens_band(geometry: Geometry, block: Block, scraps: Block, found: _Bands) -> bool:
    """Whether a block begins the line that some scraps before it belong to."""
    first = block.lines[0]
    is_same = all(found[index] == found.get(first) for index in scraps.lines)
    return is_same and geometry.boxes[first].left < found[first][2].left + _INDENT * geometry.size


def _goes_on(geometry: Geometry, before: Block, block: Block, found: _Bands) -> bool:
    """Whether two blocks are one paragraph, which a line that is taller than others has parted."""
    last, first = before.lines[-1], block.lines[0]
    if (last not in found and first not in found) or block.marker:
        return False
    if before.kind not in PROSE or block.kind not in PROSE:
        return False
    upper, lower = (found[i][2] if i in found else geometry.boxes[i] for i in (last, first))
    size = geometry.size
    ending = max(found[last][0], key=lambda i: geometry.boxes[i].right) if last in found else last
    is_open = not ends_sentence(geometry.lines[ending].text)
    margin = max(lower.right, geometry.margins(first)[1])
    is_full = (
        upper.right > margin - _FULL * size if last in found else geometry.is_full(last, first)
    )
    return (
        geometry.page(last) == geometry.page(first)
        and is_open
        and is_full
        and -size < lower.top - upper.bottom < _WIDEST_GAP * size
        and (lower.left < upper.left + _INDENT * size or before.marker is not None)
    )


def _with_pieces(
    geometry: Geometry, block: Block, found: _Bands, home: Mapping[int, int], place: int
) -> Block:
    if found.keys().isdisjoint(block.lines):
        return block
    pieces: list[Piece | Formula] = []
    for index in block.lines:
        if index not in found:
            pieces.append(Piece(index, 0, len(geometry.lines[index].text)))
        elif home[found[index][0][0]] == place and found[index][1] not in pieces:
            pieces.append(found[index][1])
    opening = pieces[0].rows[0][0] if pieces and isinstance(pieces[0], Formula) else None
    if opening and opening[:2] != (block.lines[0], 0):  # What was taken for a bullet is not first.
        block = block._replace(marker=None)
    return block._replace(pieces=tuple(pieces))
