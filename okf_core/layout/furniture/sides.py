"""What stands beside the text: thumb tabs, page numbers in the outer margin, and turned heads."""

from collections import defaultdict
from collections.abc import Collection

from okf_core.layout.furniture.repeats import NUMBER
from okf_core.model.extraction import Box, Extraction, Page

_MARGIN = 0.08  # Of a page's width.
_SAME_PLACE = 4  # Points.
_FEWEST_PAGES = 6

_WIDEST_SIDEWAYS_LINE = 20  # Points.
_TEXT_STARTS, _TEXT_ENDS = 0.06, 0.93  # Shares of the page's width.


def thumb_tabs(extraction: Extraction) -> list[int]:
    """Lines that have a side margin to themselves, and repeat or count the pages at one place."""
    places: dict[tuple[str | int, float, bool], list[int]] = defaultdict(list)
    for number, page in enumerate(extraction.pages, 1):
        for index, box in _alone_in_the_margins(page, extraction):
            text = extraction.lines[index].text
            words = int(text) - number if NUMBER.fullmatch(text) else text
            places[words, box.top // _SAME_PLACE, box.left < page.width / 2].append(index)
    return [
        index
        for (words, _, _), indexes in places.items()
        if len(indexes) >= _FEWEST_PAGES and any(map(str.isalnum, str(words)))
        for index in indexes
    ]


def _alone_in_the_margins(page: Page, extraction: Extraction) -> list[tuple[int, Box]]:
    left, right = _MARGIN * page.width, (1 - _MARGIN) * page.width
    lines = extraction.lines[page.start : page.end]
    found = [
        (index, box)
        for index, line in enumerate(lines, page.start)
        if (box := line.origin.box) and (box.right < left or box.left > right)
    ]
    boxes = [line.origin.box for line in lines if line.origin.box] if found else []
    return [
        (index, own)
        for index, own in found
        if sum(box.left < own.right and own.left < box.right for box in boxes) == 1
    ]


def left_upright(extraction: Extraction, heads: Collection[int]) -> list[int]:
    """The head and foot of a page that was turned for its table, which then stand sideways.

    They are at its very edge, or have the words of the `heads` of other pages.
    """
    lines = extraction.lines
    sideways = [
        (index, _TEXT_STARTS * page.width < box.left < _TEXT_ENDS * page.width)
        for page in extraction.pages
        if page.turn % 180 or page.width > page.height
        for index in range(page.start, page.end)
        if (box := lines[index].origin.box) and box.width < min(box.height, _WIDEST_SIDEWAYS_LINE)
    ]
    known = {_words(lines[index].text) for index in heads} - {""} if sideways else set()
    return [i for i, is_inside in sideways if not is_inside or _words(lines[i].text) in known]


def _words(text: str) -> str:
    return "".join(filter(str.isalpha, text))
