"""Take the lines of displayed formulas out of the paragraphs that they were grouped with."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from okf_core.layout.formulas.bands import (
    MOST_WORDS,
    bands,
    count_words,
    has_number,
    is_in_math_font,
    is_math_font,
    stacked_lines,
)
from okf_core.layout.formulas.page import FormulaPage, formula_page
from okf_core.layout.formulas.reading import NUMBER, read
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind, Formula
from okf_core.model.close_reading import CloseReading
from okf_core.model.extraction import bounds
from okf_core.text.mathematics import RELATION

REASON = "an equation stands apart from the text"

_OPERATION = re.compile(r"=.*(?:[×·∗√∑∫^÷]|[\w)] [-+−–*/x] [\w(]|\) ?/|/ ?\()")
_NO_FORMULA = re.compile(r'://|=["\']|==|": |\S;$|[一-鿿]{12}')

_MOST_WORDS_IF_STACKED = 6  # In a line. Quantities may have names, and cases have conditions.

# Type sizes.
_SET_IN = 2.2  # More than the indent of a paragraph.
_NEAR = 0.5  # The most white above or below a part of a formula.
_NEAR_MATH = 1.0  # The same if it is in a font for mathematics.
_BESIDE = 8  # The most white beside a part.


def with_formulas(
    geometry: Geometry, blocks: Sequence[Block], reading: CloseReading
) -> Iterator[Block]:
    """The blocks, with one for each formula, and the text before and after it apart."""
    text = [index for block in blocks for index in _text(geometry, block)]
    formulas: dict[int, Block] = {}
    for number, indexes in groupby(sorted(text), geometry.page):
        page = formula_page(geometry, reading, number)
        for own in _displays(geometry, page, list(indexes)):
            block = Block(BlockKind.FORMULA, own, REASON, formula=read(page, own).formula)
            formulas |= dict.fromkeys(own, block)
    for block in blocks:
        if not formulas or formulas.keys().isdisjoint(block.lines):
            yield block
            continue
        for formula, group in groupby(block.lines, formulas.get):
            run = tuple(group)
            if formula is None and (run[0] == block.lines[0] or block.kind is BlockKind.CODE):
                yield block._replace(lines=run)
            elif formula is None:
                yield Block(BlockKind.PARAGRAPH, run, "text after a formula")
            elif formula.lines[0] in run:
                yield formula


def with_rows(geometry: Geometry, block: Block, reading: CloseReading) -> Block:
    """Lines that a fix calls a formula, read page by page."""
    found = [
        read(formula_page(geometry, reading, number), list(own)).formula
        for number, own in groupby(block.lines, geometry.page)
    ]
    rows = tuple(row for formula in found for row in formula.rows)
    is_doubtful = any(formula.is_doubtful for formula in found)
    return block._replace(formula=Formula(block.lines[0], rows, is_doubtful))


def _text(geometry: Geometry, block: Block) -> Sequence[int]:
    """The lines of a block, but for code and for one that holds the bullet or number of an item."""
    lines = geometry.lines
    if block.kind is BlockKind.CODE:
        has_math = any(map(is_math_font, {lines[index].style.font for index in block.lines}))
        return [index for index in block.lines if not lines[index].style.mono] if has_math else ()
    if block.kind not in (BlockKind.PARAGRAPH, BlockKind.LIST):
        return ()
    is_item = block.marker and block.marker.markdown
    is_sign = is_item and lines[block.lines[0]].text[0] in "−+∗·⋅"
    return block.lines[1:] if is_item and not is_sign else block.lines


def _displays(
    geometry: Geometry, page: FormulaPage, indexes: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    """The lines of each displayed formula among some lines of one page."""
    lines = geometry.lines
    equations = (index for index in indexes if RELATION.search(lines[index].text))
    seeds = [i for i in equations if not lines[i].style.mono and _may_be_part(page, i)]
    if not (seeds := sorted({*seeds, *stacked_lines(page, indexes)})):
        return
    found = list(bands(page, seeds, indexes))
    band_of = {index: band for band in found for index in band}
    free = set(indexes)
    for band in found:
        if free.issuperset(band) and _is_display(geometry, page, band):
            own = _with_neighbours(geometry, page, band, band_of, free)
            free.difference_update(own)
            yield own


def _may_be_part(page: FormulaPage, index: int, words: int = _MOST_WORDS_IF_STACKED) -> bool:
    text = page.lines[index].text
    return count_words(text) <= words and (not _NO_FORMULA.search(text) or page.is_scrambled(index))


def _is_display(geometry: Geometry, page: FormulaPage, band: Sequence[int]) -> bool:
    lines = [geometry.lines[index] for index in band]
    if not all(_may_be_part(page, index) for index in band):
        return False
    if all(line.style.mono for line in lines) or _is_in_sentence(geometry, page, band):
        return False
    left = min(page.extent(index).left for index in band)
    is_set_in = left - geometry.margins(band[0])[0] > _SET_IN * geometry.size
    is_numbered = any(has_number(line.text) for line in lines)
    is_apart = is_set_in or is_numbered
    is_equation = any(RELATION.search(line.text) for line in lines)
    is_math = any(map(is_in_math_font, lines))
    has_few_words = count_words(" ".join(line.text for line in lines)) <= MOST_WORDS
    if has_few_words and is_math and (is_equation or is_apart):
        return True
    is_scrambled = any(map(page.is_scrambled, band))
    if is_equation and (is_numbered or (is_scrambled and has_few_words)):
        return has_few_words or len(band) > 1 or is_scrambled
    if len(band) > 1 or page.has_built_sign(band[0]):
        stands_out = is_apart or (is_equation and (has_few_words or not is_math))
        if stands_out and (is_equation or is_math) and read(page, band).is_stacked:
            return True
    is_worked = any(_OPERATION.search(line.text) for line in lines)
    return has_few_words and is_apart and is_worked


def _is_in_sentence(geometry: Geometry, page: FormulaPage, band: Sequence[int]) -> bool:
    """Whether a line only happens to hold little but mathematics, as part of a paragraph."""
    before, area = geometry.before[band[0]], bounds([page.extent(index) for index in band])
    if before < 0 or geometry.page(before) != geometry.page(band[0]):
        return False
    above, size = geometry.boxes[before], geometry.size
    return (
        abs(above.left - area.left) < _SET_IN * size
        and area.top - above.bottom < _NEAR * size + geometry.metrics.leading
        and count_words(geometry.lines[before].text) > MOST_WORDS
        and geometry.is_full(before, band[0])
    )


def _with_neighbours(
    geometry: Geometry,
    page: FormulaPage,
    band: Sequence[int],
    band_of: dict[int, list[int]],
    free: set[int],
) -> tuple[int, ...]:
    """A band, and those before and after it that nearly touch it and are no prose."""
    own, area = set(band), bounds([page.extent(index) for index in band])
    size, lines = geometry.size, geometry.lines
    for step in (1, -1):
        other = band[0]
        while (other := other + step) in free:
            if other in own:
                continue
            more = band_of.get(other) or [other]
            box = bounds([page.extent(index) for index in more])
            text = " ".join(lines[index].text for index in more)
            gap = max(box.top - area.bottom, area.top - box.bottom)
            is_math = any(is_in_math_font(lines[index]) for index in more)
            is_beside = max(box.left - area.right, area.left - box.right) < _BESIDE * size
            is_part = is_beside and all(_may_be_part(page, i, MOST_WORDS) for i in more)
            is_text = gap > 0 and count_words(text) > 0 and not RELATION.search(text)
            is_text = is_text and not (is_math and len(more) > 1)
            is_text |= count_words(text) > MOST_WORDS
            if is_text or not (is_part or NUMBER.fullmatch(text)) or not free.issuperset(more):
                break
            if gap > (_NEAR_MATH if is_math else _NEAR) * size or not page.is_upright(other):
                break
            own.update(more)
            area = bounds([area, box])
    return tuple(sorted(own))
