"""What tall brackets hold: one row, a matrix as `[a, b; c, d]`, or cases as `{a if x; b if y}`."""

from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.formulas.parts import LEFT, MathPart, Stance, combined, replaced
from okf_core.layout.formulas.rows import MathTerm, are_piled, rows_of, written, written_apart
from okf_core.model.block import FormulaRow
from okf_core.text.mathematics import CLOSING, OPENING

_BARS = tuple("|∣‖∥")

# Type sizes.
_SAME_END = 0.35  # By which the tops and the bottoms of a pair may differ.
_GUTTER = 0.55  # An operator has less white at its sides.
_GUTTER_IN_ONE_ROW = 0.8
_ON_AXIS = 0.2


def with_fences(parts: list[MathPart]) -> list[MathPart]:
    """The parts, with each pair of tall brackets and what it holds as one."""
    parts = sorted(parts, key=LEFT)
    waiting: list[MathPart] = []
    for sign in [part for part in parts if part.stance is Stance.TALL]:
        opening = next((one for one in reversed(waiting) if _are_pair(one, sign)), None)
        if opening:
            waiting.remove(opening)
            parts = _fenced(_with_cases(parts, waiting, opening, sign), opening, sign)
        elif sign.text in (*OPENING, *_BARS):
            waiting.append(sign)
    return _with_cases(parts, waiting)


def _are_pair(opening: MathPart, closing: MathPart) -> bool:
    fits = opening.text == closing.text if opening.text in _BARS else closing.text in CLOSING
    off = max(abs(opening.top - closing.top), abs(opening.bottom - closing.bottom))
    return fits and off < _SAME_END * opening.size


def _held(parts: Sequence[MathPart], opening: MathPart, right: float) -> list[MathPart]:
    top, bottom = opening.top, opening.bottom
    return [p for p in parts if opening.centre < p.centre < right and top < p.middle < bottom]


def _fenced(parts: list[MathPart], opening: MathPart, closing: MathPart) -> list[MathPart]:
    if not (held := _held(parts, opening, closing.centre)):
        return parts
    rows = rows_of(held)
    gutter = _GUTTER if len(rows) > 1 else _GUTTER_IN_ONE_ROW
    inner = _grid(rows, _column_starts(held, gutter * opening.size))
    row, text = (*opening.row, *inner.row, *closing.row), opening.text + inner.text + closing.text
    main = inner if len(rows) == 1 else opening
    main = main if main.stance is Stance.PLAIN else main._replace(stance=Stance.GROUP)
    whole = combined(main, [opening, inner, closing], row, text)
    whole = whole._replace(size=opening.size)
    if len(rows) > 1 and opening.text in _BARS and ", " not in inner.row:
        whole = whole._replace(is_doubtful=True)  # No determinant, so each row has its own bars.
    return replaced(parts, [opening, *held, closing], whole)


def _with_cases(
    parts: list[MathPart],
    waiting: list[MathPart],
    opening: MathPart | None = None,
    closing: MathPart | None = None,
) -> list[MathPart]:
    """The parts with the rows after each brace that has no partner, between these two if given."""
    braces = [sign for sign in waiting if sign.text == "{"]
    if opening and closing:
        braces = [brace for brace in braces if brace in _held(parts, opening, closing.centre)]
    for brace in reversed(braces):
        waiting.remove(brace)
        held = _held(parts, brace, closing.centre if closing else float("inf"))
        # What follows on the axis, such as a full stop, belongs to none of the cases.
        beside = [p for p in held if abs(p.baseline - brace.baseline) > _ON_AXIS * brace.size]
        right = max((part.right for part in beside if part.size >= brace.size), default=0)
        for own in (held, [part for part in held if part in beside or part.left < right]):
            if len(rows := rows_of(own)) > 1 and not (inner := _grid(rows, ())).is_doubtful:
                main, row = brace._replace(stance=Stance.GROUP), (*brace.row, *inner.row, "}")
                whole = combined(main, [brace, inner], row, f"{{{inner.text}}}")
                parts = replaced(parts, [brace, *own], whole)
                break
    return parts


def _column_starts(parts: Sequence[MathPart], gutter: float) -> list[float]:
    """The middles of the gaps that run through all rows."""
    starts, right = [], parts[0].right
    for part in parts[1:]:
        if part.left - right > gutter:
            starts.append((part.left + right) / 2)
        right = max(right, part.right)
    return starts


def _grid(rows: Sequence[Sequence[MathTerm]], starts: Sequence[float]) -> MathPart:
    """Rows as one part. An empty cell keeps its comma, so that the others keep their columns."""
    whole = [written(terms) for terms in rows]
    row: FormulaRow = ()
    is_doubtful = are_piled(whole)
    for terms in rows:
        cells: list[list[MathTerm]] = [[] for _ in range(len(starts) + 1)]
        for term in terms:
            cells[sum(start < term.base.left for start in starts)].append(term)
        row += ("; ",) if row else ()
        for place, cell in enumerate(cells):
            is_parted = place and cells[place - 1] and cells[place - 1][-1].base.text == ","
            row += (" " if is_parted else ", ",) if place else ()
            row += written_apart(cell).row if cell else ()
            is_doubtful |= bool(starts) and _has_gutter(cell)
    grid = combined(whole[0], whole, row, "; ".join(one.text for one in whole))
    return grid._replace(is_doubtful=grid.is_doubtful or is_doubtful)


def _has_gutter(cell: Sequence[MathTerm]) -> bool:
    """Whether a cell may be two, whose gap something in another row crosses."""
    return any(b.base.left - a.right > _GUTTER_IN_ONE_ROW * a.base.size for a, b in pairwise(cell))
