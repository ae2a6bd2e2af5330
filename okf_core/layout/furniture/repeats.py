"""Lines that repeat from page to page, or that count the pages."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise

from okf_core.layout.furniture.edges import Edge
from okf_core.model.extraction import Kind, Line
from okf_core.text.labels.numbers import label_of

NUMBER = re.compile(r"\d{1,5}")
FOLIO = re.compile(
    r"(?i)\W*(?:[^\W\d]{1,7}\.? )?(?:(?:\w{1,3}[-–])?\d+|[ivxl]+)(?: ?(?:/|\w{1,3}) ?\d+)?\W*"
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMANS = {"x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}

FEW_PAGES = 12  # On fewer, headings may open every page by chance.
_NEARBY_PAGES = 2  # Left and right pages have different heads.
_WORDS_OF_A_LABEL = 2  # As in "Chapter 3".
_DEEP_NUMBER = 3  # Parts, as in 3.3.2.
_SURE_OFFSET = 3  # Pages that must agree on the offset of their numbers.

# In text without form feeds, a head is a long line that comes back about once a page.
_SHORTEST_HEAD = 50  # Characters.
_SHORTEST_PAGE, _LONGEST_PAGE = 20, 80  # Lines.


def repeated(band: list[Edge], lines: tuple[Line, ...], large: bool) -> list[Edge]:
    """The lines whose text, or whose number less the page's, is found on a page nearby."""
    seen: dict[object, list[int]] = defaultdict(list)
    for place, edge in enumerate(band):
        line = lines[edge.line]
        text, numbers = _read(line.bare, line.style.bold, large, len(band) < FEW_PAGES)
        seen[text].append(place)
        for number in numbers:
            seen[number - edge.page].append(place)
    near = {
        place
        for places in seen.values()
        if len(places) > 1
        for first, second in pairwise(places)
        if 0 < band[second].page - band[first].page <= _NEARBY_PAGES
        for place in (first, second)
    }
    return [band[place] for place in sorted(near)]


@lru_cache(maxsize=8192)
def _read(printed: str, bold: bool, large: bool, rare: bool) -> tuple[str, frozenset[int]]:
    """A line's words, and the numbers at its ends that may count pages."""
    words = printed.split()
    numbers = _page_numbers(words, bold, large, rare)
    return " ".join(words), frozenset({*numbers[:1], *numbers[-2:]})


def _page_numbers(words: list[str], bold: bool, large: bool, rare: bool) -> list[int]:
    """The numbers in a line that may count pages. Chapters of one page each count up too."""
    text = " ".join(words)
    numbers = [*map(int, NUMBER.findall(text))]
    numbers += [_ROMANS[w] for w in (words[0], words[-1].lower().strip("-–")) if w in _ROMANS]
    if not numbers or not (large or bold or len(words) <= _WORDS_OF_A_LABEL):
        return numbers
    if not (label := label_of(text)):
        return numbers
    if (large or (bold and rare)) if label.rest else label.numbers[0].named:
        return []
    if label.rest and bold and label.numbers[0].level >= _DEEP_NUMBER:
        return [*map(int, NUMBER.findall(label.rest))]
    return numbers


def lone_page_numbers(edges: list[Edge], lines: tuple[Line, ...], found: set[int]) -> set[int]:
    """Find page numbers outside the usual band, as on a chapter's first page.

    They have the same offset from the physical page as those that were `found`.
    """
    offsets = Counter(
        int(word) - edge.page
        for edge in edges
        if edge.line in found and (words := lines[edge.line].bare.split())
        for word in {words[0], words[-1]}
        if NUMBER.fullmatch(word)
    )
    return {
        edge.line
        for edge in edges
        if not (edge.band.is_top or edge.outer)
        and NUMBER.fullmatch(text := lines[edge.line].bare.strip())
        and offsets[int(text) - edge.page] >= _SURE_OFFSET
    }


def without_page_breaks(lines: tuple[Line, ...]) -> list[int]:
    """Find the heads and feet of text that lost its form feeds: spread out, and once a page."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if (
            line.kind == Kind.TEXT
            and len(line.text) > _SHORTEST_HEAD
            and "    " in line.bare.strip()
        ):
            places[" ".join(NUMBER.sub("", line.bare).split())].append(index)
    found = []
    for indexes in places.values():
        steps = [second - first for first, second in pairwise(indexes)]
        is_regular = len(steps) > 1 and min(steps) > _SHORTEST_PAGE
        if is_regular and len(lines) / 2 < sum(steps) < _LONGEST_PAGE * len(steps):
            found += indexes
    return sorted(found)
