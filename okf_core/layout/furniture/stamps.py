"""Watermarks, which are known by their size and their place."""

from collections import defaultdict

from okf_core.model.extraction import Extraction, Style

_TALL = 2.5  # Body sizes.
_SHORTEST_WATERMARK = 4  # Characters.
_SAME_PLACE = 4  # Points.
_FEWEST_PAGES = 3
_ONE_PAGE_IN = 3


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
