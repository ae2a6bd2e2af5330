"""Furniture that is known by its shape: watermarks, and heads that stand sideways."""

from collections import defaultdict

from okf_core.model.extraction import Extraction, Style

_TALL = 2.5  # Body sizes.
_SHORTEST_WATERMARK = 4  # Characters.
_SAME_PLACE = 4  # Points.
_FEWEST_PAGES = 3
_ONE_PAGE_IN = 3

_WIDEST_SIDEWAYS_LINE = 20  # Points.
_TEXT_STARTS, _TEXT_ENDS = 0.06, 0.93  # Shares of the page's width.


def watermarks(extraction: Extraction, body: Style) -> list[int]:
    """Large or sideways lines that stand at one place on many pages."""
    places: dict[tuple[str, float, float], list[int]] = defaultdict(list)
    tall = _TALL * body.size
    for index, line in enumerate(extraction.lines):
        box = line.origin.box
        if box and box.bottom - box.top > tall and len(line.text) >= _SHORTEST_WATERMARK:
            places[line.text, box.left // _SAME_PLACE, box.top // _SAME_PLACE].append(index)
    least = max(_FEWEST_PAGES, len(extraction.pages) // _ONE_PAGE_IN)
    return [index for group in places.values() if len(group) >= least for index in group]


def left_upright(extraction: Extraction) -> list[int]:
    """The head and foot of a page that was turned for its table, which then stand sideways."""
    return [
        index
        for page in extraction.pages
        if page.turn % 180 or page.width > page.height
        for index in range(page.start, page.end)
        if (box := extraction.lines[index].origin.box)
        and box.width < min(box.height, _WIDEST_SIDEWAYS_LINE)
        and not _TEXT_STARTS * page.width < box.left < _TEXT_ENDS * page.width
    ]
