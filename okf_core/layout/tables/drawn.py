"""Whether text that lines up is part of a chart or a diagram."""

import re
from collections import Counter
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.grid import CellGrid, filled_share
from okf_core.layout.tables.naming import Naming
from okf_core.model.extraction import THIN, Box
from okf_core.model.middle import median

CLOSING_RULES = 2  # Above and below.

_MOST_STRAY_SHAPES = 2  # A tick or a slanted line in a corner makes no drawing.
_MOST_CUT = 0.15  # Of a table's phrases, which may run over a rule.
_WELL_FILLED = 0.85  # Of the cells. A chart leaves more of them empty.
_SHORT_WALL = 0.3  # Of the height. Boxes have such walls, and a table with few level rules hasn't.
_ROWS_TO_A_RULE = 4  # With more, level rules are few.
_NARROW = 0.3  # Of a page's width.
_WORDS_OF_A_LABEL = 2
_BLEED = 0.95  # Of a page's width. A wider picture is the page's decoration.
_FEWEST_TICKS = 3  # Equal steps along an axis.
_EVEN_STEPS = 0.6  # Of those along an axis.
_LABELS_AND_BARS = 2  # Columns.
_FIRST_YEAR = 1900
_NUMBER = re.compile(r"[$€£]?([-−–]?\d+(?:\.\d+)?) ?%?")


def is_drawing(grid: CellGrid) -> bool:
    """Whether shapes cross the columns, or rules cut the text or box in odd parts of it."""
    area, edges = grid.area, [column.edge for column in grid.columns[1:]]
    cut = sum(
        any(phrase.left + THIN < x < phrase.right - THIN for x in area.walls(phrase.middle))
        for phrase in (area.phrases if area.upright else ())
    )
    if cut > _MOST_CUT * len(area.phrases):
        return True
    shapes = _shapes(area)
    crossing = sum(
        shape.height > THIN and any(shape.left + THIN < x < shape.right - THIN for x in edges)
        for shape in shapes
    )
    if area.lattice and len(area.across) >= CLOSING_RULES:
        # Shapes over a grid with a header and a rule inside are a watermark.
        is_plain = grid.naming is Naming.SURE and len(area.across) > CLOSING_RULES
        return (crossing > _MOST_STRAY_SHAPES and not is_plain) or _has_loose_boxes(grid)
    stubs = sum(
        not any(abs(at - rule.start) < THIN or abs(at - rule.end) < THIN for at in area.across)
        for rule in area.upright
    )
    is_boxed = stubs > _MOST_STRAY_SHAPES and len(area.across) <= CLOSING_RULES
    is_plain = grid.naming is Naming.SURE and bool(grid.body) and filled_share(grid.rows) == 1
    if is_plain and len(area.across) >= CLOSING_RULES:  # Shapes over it are a watermark.
        return False
    return crossing > 0 or is_boxed or len(shapes) > len(area.phrases)


def is_small_box(grid: CellGrid) -> bool:
    """Whether a grid is one narrow row of labels, as the boxes of a diagram are."""
    area = grid.area
    if not area.lattice or len(grid.rows) > 1:
        return False
    is_narrow = area.lattice.box.width < _NARROW * area.page.page.width
    return is_narrow and len(area.phrases[-1].words) <= _WORDS_OF_A_LABEL


def _has_loose_boxes(grid: CellGrid) -> bool:
    area = grid.area
    if not area.upright or _ROWS_TO_A_RULE * len(area.across) > len(grid.rows):
        return False
    usual = median(rule.end - rule.start for rule in area.upright)
    return (
        usual < _SHORT_WALL * (area.bottom - area.top)
        and filled_share(grid.rows) < _WELL_FILLED / 2
    )


def is_chart(grid: CellGrid) -> bool:
    """Whether an outer column falls in equal steps beside a drawing, as an axis does."""
    has_bars = len(grid.columns) == _LABELS_AND_BARS and grid.area.page.page.drawings.fills
    if filled_share(grid.rows) > _WELL_FILLED and not has_bars and not _shapes(grid.area):
        return False
    return _is_axis(grid, 0) or _is_axis(grid, -1)


def _is_axis(grid: CellGrid, column: int) -> bool:
    phrases = dict.fromkeys(phrase for row in grid.rows for phrase in row[column])
    numbers = (_NUMBER.fullmatch(phrase.text.replace(",", "")) for phrase in phrases)
    values = [float(re.sub("[−–]", "-", number[1])) for number in numbers if number]
    steps = Counter(round(upper - lower, 6) for upper, lower in pairwise(values))
    if not steps:
        return False
    step, count = steps.most_common(1)[0]
    is_counting = step == 1 and (values[0] > _FIRST_YEAR or grid.naming is Naming.SURE)
    return step > 0 and count >= max(_FEWEST_TICKS, _EVEN_STEPS * steps.total()) and not is_counting


def _shapes(area: Area) -> list[Box]:
    """The pictures and curves among the text, but for a background."""
    page = area.page.page
    return [
        shape
        for shape in page.drawings.pictures
        if area.top <= shape.bottom
        and shape.top <= area.bottom
        and area.left <= shape.right
        and shape.left <= area.right
        and shape.width < _BLEED * page.width
        and not (
            shape.left <= area.left <= area.right <= shape.right
            and shape.top <= area.top <= area.bottom <= shape.bottom
        )
    ]
