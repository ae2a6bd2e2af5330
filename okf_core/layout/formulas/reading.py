"""Read the characters of some lines, and the strokes among them, into the rows of a formula.

A PDF has a fraction's halves, a sum's limits and a matrix's cells as unrelated scraps of text. The
reading is sure only if every character and every stroke has found a place.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.formulas.fences import with_fences
from okf_core.layout.formulas.page import FormulaPage
from okf_core.layout.formulas.parts import AXIS, LEFT, MathPart, Stance, extent, main_size
from okf_core.layout.formulas.rows import are_piled, as_one_row, rows_of, written, written_apart
from okf_core.layout.formulas.signs import with_signs_whole
from okf_core.layout.formulas.stacks import is_hook, with_bars, with_limits, without_typed_bars
from okf_core.layout.formulas.strokes import strokes_among
from okf_core.model.block import Formula, FormulaRow
from okf_core.model.extraction import Box
from okf_core.text.mathematics import CLOSING, OPENING, PIECES

NUMBER = re.compile(r"\((?:Eq\w*\.? ?)?(?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3}){0,2}[a-z]?\)")

# An unknown sign, or a letter of one of the scripts that a font's own glyph numbers pass for.
_UNKNOWN = re.compile(f"[\ufffd\ue000-\uf8ff\u0700-\u139f{PIECES}]")
_MOST_CHARACTERS = 3000

# Type sizes.
_BEFORE_NUMBER = 0.9  # The least white before an equation's number.
_UNDERLINE = 0.35  # From a character to its underline.


class Reading(NamedTuple):
    formula: Formula
    text: str  # Without indexes and exponents.
    is_stacked: bool  # Whether it has a fraction, a root, an accent or a tall sign.


def read(page: FormulaPage, indexes: Sequence[int], is_display: bool = True) -> Reading:
    """Lines in a sentence are no `display`: they have no number, and may begin or end anywhere."""
    parts = sorted((part for index in indexes for part in page.characters(index)), key=LEFT)
    if not parts or len(parts) > _MOST_CHARACTERS:
        as_printed = tuple((piece,) for piece in map(page.whole_line, indexes))
        return Reading(Formula(indexes[0], as_printed, bool(parts)), "", False)
    size = main_size(parts)
    parts = [_at_most(size, part) for part in parts]
    parts, numbers = _without_numbers(page, parts, size) if is_display else (parts, [])
    area, count = extent(parts), len(parts)
    bars, uprights, hooks, has_drawn_sign = strokes_among(page.drawings, parts, size)
    parts, typed = without_typed_bars(with_signs_whole(parts, size))
    has_signs = len(parts) < count or any(part.stance is not Stance.PLAIN for part in parts)
    roots = {*typed, *(bar for bar in bars if any(is_hook(hook, bar, size) for hook in hooks))}
    # A root may be no wider than the fraction that it holds.
    bars = sorted([*bars, *typed], key=lambda bar: bar.width + (bar in roots) * AXIS * size)
    parts = with_limits(sorted([*parts, *uprights], key=LEFT), bars)
    parts, left_over = with_bars(parts, bars, hooks, size)
    has_stray_bar = any(area.top < bar.top and _divides(bar, parts, size) for bar in left_over)
    is_stacked = has_signs or has_stray_bar or len(left_over) < len(bars)
    write = written_apart if is_display else written
    rows = [write(terms) for terms in rows_of(with_fences(parts))]
    text = " ".join(row.text for row in rows)
    is_doubtful = (
        any(row.is_doubtful for row in rows)
        or are_piled(rows)
        or page.has_others_in(area, indexes)
        or any(_UNKNOWN.search(part.text) for part in parts)
        or has_stray_bar
        or (is_display and text.endswith("="))
        or (has_drawn_sign and (is_display or len(indexes) > 1))
    )
    return Reading(Formula(indexes[0], _numbered(rows, numbers), is_doubtful), text, is_stacked)


def _at_most(size: float, part: MathPart) -> MathPart:
    """A sign that was enlarged counts as one of the formula's size."""
    if part.size > sizes.PROMINENT * size and part.text in (*OPENING, *CLOSING):
        part = part._replace(stance=Stance.TALL)
    if part.stance is Stance.PLAIN and not part.text.isalnum():
        return part._replace(size=min(part.size, size))
    if part.stance is Stance.PLAIN or part.size < size:
        return part
    return part._replace(size=size, baseline=part.middle + AXIS * size)


def _without_numbers(
    page: FormulaPage, parts: list[MathPart], size: float
) -> tuple[list[MathPart], list[MathPart]]:
    """The characters of the equations, and each one's number, which may stand between two rows."""
    numbers = []
    for last in [part for part in parts if part.text == ")"]:
        level = [part for part in parts if abs(part.baseline - last.baseline) < AXIS * size]
        if not level or level[-1] is not last:
            continue
        own = level[len(level) - 1 - len([*takewhile(lambda p: p.text != "(", level[::-1])]) :]
        before = max((part.right for part in level if part not in own), default=0)
        is_apart = own[0].left - before > _BEFORE_NUMBER * size and len(own) < len(parts)
        if is_apart and NUMBER.fullmatch("".join(part.text for part in own)):
            numbers.append(as_one_row(own))
            parts = [part for part in parts if part not in own]
    return parts, numbers


def _numbered(rows: Sequence[MathPart], numbers: Sequence[MathPart]) -> tuple[FormulaRow, ...]:
    whole = [row.row for row in rows]
    for number in numbers:
        at = min(range(len(rows)), key=lambda at: abs(rows[at].baseline - number.baseline - 1))
        whole[at] += (" ", *number.row)
    return tuple(whole)


def _divides(bar: Box, parts: Sequence[MathPart], size: float) -> bool:
    """Whether a bar that was not explained is more than an underline."""
    near = [p for p in parts if p.left < bar.right - 1 and p.right > bar.left + 1]
    return not any(abs(bar.top - part.bottom) < _UNDERLINE * size for part in near) or any(
        0 < part.middle - bar.top < size for part in near
    )
