"""Text that comes back at the edge of pages as a head does: captions, titles, a table's header."""

from collections import Counter
from math import inf

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.furniture.edges import Edge
from okf_core.layout.furniture.repeats import FEW_PAGES
from okf_core.layout.metrics import letter_width
from okf_core.model.extraction import Extraction, Line, Style, bounds
from okf_core.text.scripts import FIRST_IDEOGRAPH

_TITLE_SIZE = 1.3  # Times the body's.
_PAGES_LOOKED_AT = 5  # For a table under a band. They are alike, and a page may have many rules.
_NEXT_ROW = 2.5  # Type sizes. A table's first row is no farther from its header.
_EVEN_ROWS = 0.6  # Type sizes by which the room under a header may exceed that between rows.
_SPREAD = 0.7  # A line has several cells if its letters take more room, as a share of their size.
_FEWEST_CELLS = 3  # A head often has two parts, one on each side.
_PAGES_OF_A_TABLE = 1 / 3  # Share of the pages. Bold cells on more may be a head.


def text_among(
    heads: list[Edge], counters: set[int], extraction: Extraction, body: Style
) -> set[int]:
    """Those of a band's supposed heads that are text. `counters` are the lines that count pages."""
    lines = extraction.lines
    texts = Counter(lines[edge.line].text for edge in heads)
    captions = {text for text, count in texts.items() if count < FEW_PAGES and is_caption(text)}
    kept = {edge.line for edge in heads if lines[edge.line].text in captions}
    numbered = {edge.page for edge in heads if edge.line in counters}
    others = [edge for edge in heads if edge.page not in numbered]
    if not (others and extraction.pages):
        return kept
    if others[0].band.is_top and _is_header(others, extraction):
        return kept | {edge.line for edge in others}
    few = min(FEW_PAGES, len(extraction.pages) / 2)
    titles: set[str] = set()  # One that is printed again on each page of its section stays once.
    for edge in others:
        line = lines[edge.line]
        if texts[line.text] < few and edge.outer and _is_with_the_text(edge):
            if line.text not in titles:
                kept.add(edge.line)
            if line.style.size > _TITLE_SIZE * body.size:
                titles.add(line.text)
    return kept


def _is_with_the_text(edge: Edge) -> bool:
    """Whether a row stands nearer to the text than to the head or foot outside it."""
    outside, inside, _ = edge.rooms
    return edge.apart and inside < outside


def _is_header(heads: list[Edge], extraction: Extraction) -> bool:
    """Whether the lines are the header of a table that goes on from page to page."""
    rows: dict[int, list[Edge]] = {}
    for edge in heads:
        rows.setdefault(edge.page, []).append(edge)
    is_rare = len(rows) < _PAGES_OF_A_TABLE * len(extraction.pages)
    sample = list(rows.values())[:: len(rows) // _PAGES_LOOKED_AT + 1]
    return 2 * sum(_heads_a_table(row, extraction, is_rare) for row in sample) > len(sample)


def _heads_a_table(row: list[Edge], extraction: Extraction, is_rare: bool) -> bool:
    cells = [extraction.lines[edge.line] for edge in row]
    (outside, inside, farther), size = row[0].rooms, cells[0].style.size
    is_bold_row = any(line.tab for line in cells)
    if is_bold_row and is_rare:
        return True
    if inside > _NEXT_ROW * size:
        return False
    if is_bold_row or len(cells) >= _FEWEST_CELLS or any(map(_is_spread, cells)):
        if row[0].outer and inside < outside:
            return True
        if inside < farther + _EVEN_ROWS * size < inf and _has_cells_below(row, extraction):
            return True
    return _shares_columns(row, extraction)


def _is_spread(line: Line) -> bool:
    return letter_width(line) > _SPREAD * (2 if max(line.text) >= FIRST_IDEOGRAPH else 1)


def _has_cells_below(row: list[Edge], extraction: Extraction) -> bool:
    """Whether the next row has several cells too."""
    page, own = extraction.pages[row[0].page - 1], extraction.lines[row[0].line]
    assert own.origin.box
    middle = own.origin.box.bottom + row[0].rooms[1] + own.style.size / 2
    below = [
        line
        for line in extraction.lines[page.start : page.end]
        if (box := line.origin.box) and box.top < middle < box.bottom
    ]
    return len(below) >= _FEWEST_CELLS or any(map(_is_spread, below))


def _shares_columns(row: list[Edge], extraction: Extraction) -> bool:
    """Whether an upright rule parts this row, and goes on through the next two."""
    lines = [extraction.lines[edge.line] for edge in row]
    box = bounds([line.origin.box for line in lines if line.origin.box])
    rules = extraction.pages[row[0].page - 1].drawings.rules
    upright = [r for r in rules if r.left == r.right and box.left < r.left < box.right]
    (_, inside, farther), half = row[0].rooms, lines[0].style.size / 2
    heights = (
        box.bottom - half,
        box.bottom + inside + half,
        box.bottom + inside + farther + 3 * half,
    )
    places = [{round(r.left) for r in upright if r.top < y < r.bottom} for y in heights]
    return bool(set.intersection(*places))
