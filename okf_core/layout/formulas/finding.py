"""Take the lines of displayed formulas out of the paragraphs that they were grouped with."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from okf_core.layout.formulas.reading import RELATION, fraction_heights, with_rows
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.model.close_reading import LineMarks
from okf_core.model.extraction import bounds
from okf_core.model.table import Measure

REASON = "an equation stands apart from the text"

_MAY_HOLD_FORMULAS = (BlockKind.PARAGRAPH, BlockKind.LIST)
_MATH_FONT = re.compile(r"(?i)math|^(?:cm|[rt]?tx|px)(?:mi|sy|ex)|^msbm|^r?mt(?:mi|sy|ex)")
_NUMBERED = re.compile(r"(?:^| )\((?:Eq\w*\.? )?(?:[A-Z]\.?)?\d{1,2}(?:[.-]\d{1,2})?[a-z]?\)$")
_OPERATION = re.compile(r"=.*(?:[×·∗√∑∫^÷]|[\w)] [-+−–*/x] [\w(]|\) ?/|/ ?\()")
_WORD = re.compile(r"(?<![^\s(])(?!(?:sin|cos|tan|log|exp|m[ai][nx]|lim|mod)\b)[A-Z]?[a-z]{3,}\b")
_NO_FORMULA = re.compile(r'://|=["\']|==|": |\S;$|[一-鿿]{12}')

# Words in a line.
_MOST_WORDS = 2
_MOST_WORDS_BY_FRACTION = 6  # Quantities may have names.

# Type sizes.
_SET_IN = 2.2  # More than the indent of a paragraph.
_NEAR = 0.5  # The most white above or below a part of a formula.
_NEAR_MATH = 1.5  # The same if it is in a font for mathematics.
_BY_BAR = 0.8  # The most white between a bar and a half of its fraction.
_BESIDE = 8  # The most white beside a part.


def with_formulas(
    geometry: Geometry, blocks: Sequence[Block], marks: LineMarks, measure: Measure
) -> Iterator[Block]:
    """The blocks, with one for each formula, and the text before and after it apart."""
    lines = geometry.lines
    prose = [index for b in blocks if b.kind in _MAY_HOLD_FORMULAS for index in _text(b)]
    equations = [index for index in prose if RELATION.search(lines[index].text)]
    free = set(prose) if equations else set()
    formulas: dict[int, Block] = {}
    for index in equations:
        if index in free and (own := _formula_at(geometry, index, free, measure)):
            free.difference_update(own)
            block = with_rows(geometry, Block(BlockKind.FORMULA, own, REASON), marks, measure)
            formulas |= dict.fromkeys(own, block)
    for block in blocks:
        if formulas.keys().isdisjoint(block.lines):
            yield block
            continue
        for formula, group in groupby(block.lines, formulas.get):
            run = tuple(group)
            if formula is None and run[0] == block.lines[0]:
                yield block._replace(lines=run)
            elif formula is None:
                yield Block(BlockKind.PARAGRAPH, run, "text after a formula")
            elif formula.lines[0] in run:
                yield formula


def _text(block: Block) -> Sequence[int]:
    """The lines of a block, but for one that holds the bullet or number of a list's item."""
    return block.lines[1:] if block.marker and block.marker.markdown else block.lines


def _formula_at(
    geometry: Geometry, index: int, free: set[int], measure: Measure
) -> tuple[int, ...]:
    """The lines of the formula whose sign of equality is in this line, if it is in one."""
    line = geometry.lines[index]
    words = len(_WORD.findall(line.text))
    if words > _MOST_WORDS_BY_FRACTION or line.style.mono or _NO_FORMULA.search(line.text):
        return ()
    if geometry.extraction.pages[geometry.page(index) - 1].drawings.rules:
        own = _with_parts(geometry, index, free, _MOST_WORDS_BY_FRACTION)
        if stacked := _around_bars(geometry, index, own, measure):
            return stacked
    if words > _MOST_WORDS or _is_in_sentence(geometry, index):
        return ()
    own = _with_parts(geometry, index, free, _MOST_WORDS)
    parts = [geometry.lines[one] for one in own]
    if any(_MATH_FONT.search(part.style.font) for part in parts):
        return own
    is_set_in = geometry.boxes[index].left - geometry.margins(index)[0] > _SET_IN * geometry.size
    is_numbered = any(_NUMBERED.search(part.text) for part in parts)
    return own if _OPERATION.search(line.text) and (is_set_in or is_numbered) else ()


def _around_bars(
    geometry: Geometry, index: int, near: Sequence[int], measure: Measure
) -> tuple[int, ...]:
    """Those of some lines that stand in one row with the fractions of the line `index`."""
    size, own = geometry.lines[index].style.size, geometry.boxes[index]
    found = fraction_heights(geometry, near, measure) if len(near) > 1 else []
    heights = [y for y in found if own.top - size < y < own.bottom + size]
    reach = _BY_BAR * max(size, geometry.size)
    row = [
        one
        for one in near
        if any(
            geometry.boxes[one].top - reach < y < geometry.boxes[one].bottom + reach
            for y in heights
        )
    ]
    if index not in row:
        return ()
    parts = _with_parts(geometry, index, set(near), 0)
    return tuple(range(min(*row, *parts), max(*row, *parts) + 1))


def _is_in_sentence(geometry: Geometry, index: int) -> bool:
    """Whether a line only happens to hold little but mathematics, as part of a paragraph."""
    before = geometry.before[index]
    return (
        before >= 0
        and abs(geometry.boxes[before].left - geometry.boxes[index].left) < _SET_IN * geometry.size
        and geometry.space[index] < _NEAR
        and len(_WORD.findall(geometry.lines[before].text)) > _MOST_WORDS
        and geometry.is_full(before, index)
    )


def _with_parts(geometry: Geometry, index: int, free: set[int], words: int) -> tuple[int, ...]:
    """A line, and those around it that touch it and have no more than so many words."""
    lines, boxes, size = geometry.lines, geometry.boxes, geometry.size
    own, area = [index], boxes[index]
    for step in (1, -1):
        other = index + step
        while other in free and geometry.page(other) == geometry.page(index):
            box, text = boxes[other], lines[other].text
            gap = max(box.top - area.bottom, area.top - box.bottom)
            is_beside = max(box.left - area.right, area.left - box.right) < _BESIDE * size
            is_part = (
                is_beside and len(_WORD.findall(text)) <= words and not _NO_FORMULA.search(text)
            )
            is_text = gap > 0 and _WORD.search(text) and not RELATION.search(text)
            is_math = _MATH_FONT.search(lines[other].style.font) and not _WORD.search(text)
            if gap > (_NEAR_MATH if is_math else _NEAR) * size or not (
                is_part or _NUMBERED.fullmatch(text)
            ):
                break
            if is_text and words <= _MOST_WORDS:
                break
            own.append(other)
            area, other = bounds([area, box]), other + step
    return tuple(sorted(own))
