"""Whether text in rows and columns is a table, and no list, listing, chart, diagram or form."""

import re
from collections import Counter
from itertools import pairwise

from okf_core.layout.middle import median
from okf_core.layout.tables.area import Area
from okf_core.layout.tables.grid import CellGrid
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.naming import Naming
from okf_core.layout.tables.wording import is_figure, is_marker
from okf_core.model.extraction import THIN, Box

# Shares of the cells, the rows or the phrases.
_FEW = 0.15
_SOME = 0.4
_MOST = 0.6
_WELL_ALIGNED, _BADLY_ALIGNED = 0.88, 0.7

_FEWEST_ROWS = 2  # With several cells. Without rules or figures it takes more:
_FEWEST_PLAIN_ROWS, _FEWEST_PAIRS = 3, 4
_CLOSING_RULES = 2  # Above and below.
_MOST_STRAY_SHAPES = 2  # A tick or a slanted line in a corner makes no drawing.
_MOST_LINES_A_ROW = 12  # More stand in the frame of a page.
_SHORT_CELL, _SHORT_MEANING = 4, 8  # Words.
_FEWEST_TICKS = 3  # Equal steps along an axis.
_FIRST_YEAR = 1900
_ALIGNMENT_STEP = 2.0  # Points.
_NUMBER = re.compile(r"[$€£]?([-−–]?\d+(?:\.\d+)?) ?%?")


def objection(grid: CellGrid) -> str | None:
    """Why this is no table; None if it is one."""
    full = [row for row in grid.rows if len({cell[0] for cell in row if cell}) > 1]
    if not full:
        return "no row has two cells"
    if _is_lattice(grid, full):
        return None
    if _filled(grid.rows) < _FEW:
        return "sparse"
    if _is_chart(grid):
        return "chart"
    if _is_drawing(grid):
        return "drawing"
    if grid.area.lattice and len(grid.area.across) >= _CLOSING_RULES:
        is_page = (
            len(grid.area.levels) > _MOST_LINES_A_ROW * len(grid.rows)
            and len(grid.rows) <= _FEWEST_PLAIN_ROWS
        )
        return "frame" if is_page else None
    return _objection_without_walls(grid, full)


def _is_lattice(grid: CellGrid, full: list[GridRow]) -> bool:
    """Whether rules close in the cells, and these are well filled. Nothing overrules that."""
    area = grid.area
    ruled_rows = len(area.across) - 1
    if not area.lattice or min(ruled_rows, len(full)) < _FEWEST_ROWS:
        return False
    ruled_cells = ruled_rows * (len(area.wall_places) + 1)
    cells = sum(bool(cell) for row in grid.rows for cell in row)
    return cells >= _SOME * ruled_cells and 2 * ruled_rows >= len(full) >= _MOST * len(grid.rows)


def _filled(rows: list[GridRow]) -> float:
    return sum(bool(cell) for row in rows for cell in row) / len(rows) / len(rows[0])


def _objection_without_walls(grid: CellGrid, full: list[GridRow]) -> str | None:
    area = grid.area
    texts = [[" ".join(phrase.text for phrase in cell) for cell in row] for row in full]
    figures = max(sum(map(is_figure, column)) for column in list(zip(*texts, strict=True))[1:])
    has_figures = figures >= max(
        _FEWEST_ROWS - (len(grid.columns) > _FEWEST_PLAIN_ROWS),
        _MOST * (len(full) - len(grid.header)),
    )
    is_named = grid.naming is Naming.SURE
    inner = sum(area.top < at < area.bottom for at in area.across)
    is_ruled = inner > 0 and (is_named or len(area.across) > _CLOSING_RULES - has_figures)
    aligned = _aligned_share(grid)
    if len(full) < _FEWEST_ROWS:
        return "one row"
    if aligned < _BADLY_ALIGNED or _crossing_share(grid) > _FEW + _FEW * (is_ruled or has_figures):
        return "not aligned"
    if not (has_figures or (is_ruled and is_named)) and _is_read_by_column(grid, full):
        return "columns"
    if not (is_ruled and is_named) and _is_list(texts, has_figures):
        return "list"
    if sum(p.style.mono for p in area.phrases) > (1 - _FEW) * len(area.phrases) and not (
        is_named or inner > 1
    ):
        return "listing"
    if is_ruled:
        return None
    if len(full) < _FEWEST_PLAIN_ROWS and not (
        has_figures and len(grid.columns) > _FEWEST_ROWS and grid.header
    ):
        return "short"
    if has_figures or (is_named and _filled(full) > _MOST):
        return None
    lengths = [[len(text.split()) for text in row] for row in texts]
    if len(grid.columns) > _FEWEST_ROWS:
        is_neat = (
            _filled(grid.rows) > _MOST and median(n for row in lengths for n in row) <= _SHORT_CELL
        )
    else:
        is_neat = (
            len(full) >= _FEWEST_PAIRS
            and all(row[0] <= _SHORT_CELL for row in lengths)
            and median(row[1] for row in lengths) <= _SHORT_MEANING
            and len(full) > _MOST * len(area.levels)
        )
    return None if is_neat and aligned > _WELL_ALIGNED else "weak"


def _is_list(texts: list[list[str]], has_figures: bool) -> bool:
    """Whether most rows are a text after a bullet or a number."""
    items = 0
    for row in texts:
        *markers, last = filter(None, row)
        items += (
            all(map(is_marker, markers))
            and not is_figure(last)
            and not (has_figures and len(markers) > 1)
        )
    return items > _MOST * len(texts)


def _is_read_by_column(grid: CellGrid, full: list[GridRow]) -> bool:
    """Whether the text is drawn down one column after the other, as a page's columns are."""
    order = sorted(grid.area.phrases, key=lambda phrase: phrase.words[0].piece)
    returns = sum(second.first < first.first for first, second in pairwise(order))
    return returns < _SOME * (len(full) - 1)


def _crossing_share(grid: CellGrid) -> float:
    cells = [cell for row in grid.body for cell in row if cell]
    return sum(any(p.first < p.last for p in cell) for cell in cells) / max(len(cells), 1)


def _aligned_share(grid: CellGrid) -> float:
    """The share of the body's phrases that line up with another, on a side or in the middle."""
    places = [
        [
            (p.first, side, round(x / _ALIGNMENT_STEP))
            for side, x in enumerate((p.left, p.centre, p.right))
        ]
        for p in grid.area.phrases
    ]
    seen = Counter(place for own in places for place in own)
    names = len({phrase for row in grid.header for cell in row for phrase in cell})
    lined = sum(
        any(
            seen[c, side, x - 1] + seen[c, side, x] + seen[c, side, x + 1] > 1 for c, side, x in own
        )
        for own in places[names:]
    )
    return lined / max(len(places) - names, 1)


def _shapes(area: Area) -> list[Box]:
    """The pictures and curves among the text, but for a background."""
    box = Box(area.left, area.top, area.right, area.bottom)
    return [
        shape
        for shape in area.page.page.drawings.pictures
        if shape.left < box.right
        and box.left < shape.right
        and shape.top < box.bottom
        and box.top < shape.bottom
        and not (
            shape.left <= box.left
            and box.right <= shape.right
            and shape.top <= box.top
            and box.bottom <= shape.bottom
        )
    ]


def _is_drawing(grid: CellGrid) -> bool:
    """Whether shapes cross the columns, or rules cut the text or box in odd parts of it."""
    area, edges = grid.area, [column.edge for column in grid.columns[1:]]
    shapes = _shapes(area)
    across = sum(
        s.height > THIN and any(s.left < x - THIN and x + THIN < s.right for x in edges)
        for s in shapes
    )
    cut = sum(
        any(p.left + THIN < x < p.right - THIN for x in area.walls(p.middle)) for p in area.phrases
    )
    if area.lattice and len(area.across) >= _CLOSING_RULES:
        return across > _MOST_STRAY_SHAPES or cut > _FEW * len(area.phrases)
    stubs = [
        rule
        for rule in area.upright
        if not any(abs(at - rule.start) < THIN or abs(at - rule.end) < THIN for at in area.across)
    ]
    is_boxed = len(stubs) > _MOST_STRAY_SHAPES and len(area.across) <= _CLOSING_RULES
    return (
        across > 0 or is_boxed or cut > _FEW * len(area.phrases) or len(shapes) > len(area.phrases)
    )


def _is_chart(grid: CellGrid) -> bool:
    """Whether an outer column falls in equal steps beside a drawing, as an axis does."""
    drawings = grid.area.page.page.drawings
    if (
        _filled(grid.rows) > 1 - _FEW
        and not _shapes(grid.area)
        and not (drawings.fills and len(grid.columns) == _FEWEST_ROWS)
    ):
        return False
    for side in (0, -1):
        texts = (
            p.text.replace(",", "")
            for p in dict.fromkeys(p for row in grid.rows for p in row[side])
        )
        values = [
            float(re.sub("[−–]", "-", m[1])) for text in texts if (m := _NUMBER.fullmatch(text))
        ]
        steps = Counter(round(a - b, 6) for a, b in pairwise(values))
        for step, count in steps.most_common(1):
            is_counting = step == 1 and (values[0] > _FIRST_YEAR or grid.naming is Naming.SURE)
            if step > 0 and count >= max(_FEWEST_TICKS, _MOST * steps.total()) and not is_counting:
                return True
    return False
