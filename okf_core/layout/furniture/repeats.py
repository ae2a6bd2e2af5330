"""Lines that repeat from page to page, or that count the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Protocol, TypeVar

from okf_core.layout.furniture.edges import Edge
from okf_core.model.extraction import Kind, Line
from okf_core.text.labels.numbers import label_of
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import PAGE_WORD

NUMBER = re.compile(r"\d\d{0,4}")  # So it is found twice as quickly as by "\d{1,5}".
FOLIO = re.compile(
    r"(?i)\W*(?:[^\W\d]{1,7}\.? )?(?:(?:\w{1,3}[-–])?\d+|[ivxl]+)(?: ?(?:/|\w{1,3}) ?\d+)?\W*"
)
_OF_ALL = re.compile(r"(?i)\d ?(?:/|of|von|sur|de|av|di|van) ?\d")
_OTHER_THAN_A_PAGE = lazy_pattern(rf"(?!{PAGE_WORD} )[^\W\d]{{3,}} \d+\W*")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMANS = {"x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}

FEW_PAGES = 12  # On fewer, headings may open every page by chance.
_NEARBY_PAGES = 2  # Left and right pages have different heads.
_WORDS_OF_A_LABEL = 2  # As in "Chapter 3".
_DEEP_NUMBER = 3  # Parts, as in 3.3.2.
_SURE_OFFSET = 3  # Pages that must agree on the offset of their numbers.
_IN_LINE = 3  # Points between the ends of two numbers that stand at one place.
_MOST_NUMBERS = 10  # In a head with a date and a version. Of more, only the ends are tried.
_OPENING = 20  # Characters that a head may share with all others, before the part that changes.
_NUMBERED_SHARE = 0.5  # Of a short document's pages, for numbers beside words that change.

# In text without form feeds, a head is a long line that comes back about once a page.
_SHORTEST_HEAD = 50  # Characters.
_SHORTEST_PAGE, _LONGEST_PAGE = 20, 80  # Lines.


class _OnPage(Protocol):
    @property
    def page(self) -> int: ...


_Placed = TypeVar("_Placed", bound=_OnPage)


def repeated(band: list[Edge], lines: tuple[Line, ...]) -> set[int]:
    """The lines whose text is found on a page nearby, or whose opening is on most pages."""
    seen: dict[str, list[Edge]] = defaultdict(list)
    for edge in band:
        text = lines[edge.line].bare  # Printable text has no white space but spaces.
        seen[text.replace(" ", "") if text.isprintable() else "".join(text.split())].append(edge)
    found = {edge.line for alike in seen.values() if len(alike) > 1 for edge in near(alike)}
    least = max(FEW_PAGES, _NUMBERED_SHARE * (lines[-1].origin.page or 0))
    if len(band) - len(found) >= FEW_PAGES:
        openings = Counter(lines[edge.line].bare[:_OPENING] for edge in band)
        found.update(e.line for e in band if openings[lines[e.line].bare[:_OPENING]] >= least)
    return found


def counting(bands: Iterable[tuple[list[Edge], bool]], lines: tuple[Line, ...]) -> set[int]:
    """The lines that count the pages. Each band comes with whether its type is large.

    Notes, captions and rows count up for a few pages too. So a line must have the numbering that
    its page mostly goes by, and either many lines have that or its words come back.
    """
    runs: list[tuple[int, list[Edge]]] = []
    for band, large in bands:
        by_offset: dict[int, list[Edge]] = defaultdict(list)
        # A large "2 Lamps" is a chapter's title, unless "4 Lamps" follows.
        words = Counter(NUMBER.sub("", lines[edge.line].bare) for edge in band) if large else {}
        for edge in band:
            line, top = lines[edge.line], edge.band.is_top  # No heading stands at a page's foot.
            bold, rare = top and line.style.bold, len(band) < FEW_PAGES
            is_title = top and large and words[NUMBER.sub("", line.bare)] < _SURE_OFFSET
            for number in _numbers(line.bare, bold, is_title, rare):
                by_offset[number - edge.page].append(edge)
        runs += ((offset, near(run)) for offset, run in by_offset.items() if len(run) > 1)
    pages: dict[int, set[int]] = defaultdict(set)
    for offset, run in runs:
        pages[offset].update(edge.page for edge in run)
    longest = {page: len(own) for own in sorted(pages.values(), key=len) for page in own}
    many = max(min(FEW_PAGES, _NUMBERED_SHARE * (lines[-1].origin.page or 0)), _SURE_OFFSET)
    found: set[int] = set()
    for offset, whole in runs:
        count = len(pages[offset])
        run = [edge for edge in whole if count >= FEW_PAGES or not _is_label(edge, lines)]
        own = [edge for edge in run if count >= longest[edge.page]]
        if count >= many:
            found.update(edge.line for edge in own)
        # A part that was once a document of its own keeps its "Page 2 of 9" too.
        others = [e for e in run if e.line not in found]
        others = [e for e in others if e in own or _OF_ALL.search(lines[e.line].bare)]
        found |= _alike_but_for_the_number(others, offset, lines)
    return found


def _is_label(edge: Edge, lines: tuple[Line, ...]) -> bool:
    """Whether a bold word and number open a page, as "Note 7" does, and the word is not "page"."""
    line = lines[edge.line]
    return edge.band.is_top and line.style.bold and bool(_OTHER_THAN_A_PAGE.fullmatch(line.bare))


def _alike_but_for_the_number(run: list[Edge], offset: int, lines: tuple[Line, ...]) -> set[int]:
    seen: dict[str, list[Edge]] = defaultdict(list)
    for edge in run:
        text = lines[edge.line].bare
        words = "" if FOLIO.fullmatch(text) else "".join(text.rsplit(str(edge.page + offset), 1))
        seen["".join(sorted(words.split()))].append(edge)  # Facing pages mirror their heads.
    return {edge.line for alike in seen.values() for edge in near(alike)}


def near(edges: list[_Placed]) -> list[_Placed]:
    """Those of these lines, in the order of their pages, that have another on a page nearby."""
    found: list[_Placed] = []
    for first, second in pairwise(edges):
        if 0 < second.page - first.page <= _NEARBY_PAGES:
            found += (second,) if found and found[-1] is first else (first, second)
    return found


@lru_cache(maxsize=8192)
def _numbers(printed: str, bold: bool, large: bool, rare: bool) -> frozenset[int]:
    """The numbers in a line that may count pages."""
    numbers = _page_numbers(printed, bold, large, rare)
    return frozenset(numbers if len(numbers) <= _MOST_NUMBERS else (numbers[0], numbers[-1]))


def _page_numbers(printed: str, bold: bool, large: bool, rare: bool) -> list[int]:
    """The numbers in a line that may count pages. Chapters of one page each count up too."""
    numbers = [*map(int, NUMBER.findall(printed))]
    words = printed.split()
    for word in words[0], words[-1].lower().strip("-–"):
        if word in ROMANS:
            numbers.append(ROMANS[word])
    if not numbers or not (large or bold or len(words) <= _WORDS_OF_A_LABEL):
        return numbers
    if not (label := label_of(" ".join(words))):
        return numbers
    if (large or (bold and rare)) if label.rest else label.numbers[0].named:
        return []
    if label.rest and bold and label.numbers[0].level >= _DEEP_NUMBER:
        return [*map(int, NUMBER.findall(label.rest))]
    return numbers


def lone_page_numbers(edges: list[Edge], lines: tuple[Line, ...], found: set[int]) -> set[int]:
    """Find page numbers outside the usual band, as on a chapter's first page.

    They have the same offset from the physical page as those that were `found`. On a paper's first
    page the journal's imprint may stand under the number, and goes with it.
    """
    counters = [
        (edge, int(word) - edge.page)
        for edge in edges
        if edge.line in found and (words := lines[edge.line].bare.split())
        for word in {words[0], words[-1]}
        if NUMBER.fullmatch(word)
    ]
    offsets = Counter(offset for _, offset in counters)
    usual = [edge for edge, offset in counters if offsets[offset] >= _SURE_OFFSET]
    return _own_numbers(edges, lines) | {
        index
        for edge in edges
        if not edge.band.is_top
        and NUMBER.fullmatch(text := lines[edge.line].bare.strip())
        and offsets[int(text) - edge.page] >= _SURE_OFFSET
        and (not edge.outer or _is_over_an_imprint(edge, usual, lines))
        for index in (edge.line, *edge.outer)
    }


def _own_numbers(edges: list[Edge], lines: tuple[Line, ...]) -> set[int]:
    """The numbers of just a few pages, if they are those of the file and stand at one height."""
    alone = [e for e in edges if e.apart and not (e.outer or e.band.is_top)]
    own = [edge for edge in alone if lines[edge.line].text == str(edge.page)]
    bands = Counter(edge.band for edge in own)
    return {edge.line for edge in own if bands[edge.band] > 1}


def _is_over_an_imprint(number: Edge, usual: list[Edge], lines: tuple[Line, ...]) -> bool:
    """Whether a page's only number is in line with the `usual` ones, and over small print."""
    own = lines[number.line]
    if not (number.apart and (box := own.origin.box)):
        return False
    boxes = (lines[edge.line].origin.box for edge in usual if not edge.band.is_top)
    return (
        all(edge.page != number.page for edge in usual)
        and all(lines[index].style.size < own.style.size for index in number.outer)
        and any(other and abs(other.right - box.right) < _IN_LINE for other in boxes)
    )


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
