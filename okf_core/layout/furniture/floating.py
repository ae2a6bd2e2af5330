"""Page numbers and feet that follow the text, at whatever height it ends.

A web page that was printed has them so. Having no place of their own, they are known by counting
the pages: a table's figure may end a page, but not one page after another in steps of one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.furniture.repeats import ROMANS, near
from okf_core.model.extraction import Box, Extraction, Style
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import CAPTION, PAGE_WORD

# "7", "- 7 -", "F-7", "iv" or "Page 7 of 9". Not "(7)", "-7" or "7.", which are values or labels.
_ALONE = re.compile(
    rf"(?P<dash>[-–—] ?)?(?:{PAGE_WORD} )?(?:[A-Z]{{1,3}}(?:-\d)? ?[-–] ?)?"
    r"(?P<number>\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d{1,4})?(?(dash) ?[-–—])"
)
_AFTER_WORDS = re.compile(r"[^\W\d].* (?P<number>\d{1,3})")
_BEFORE_WORDS = re.compile(r"(?P<number>\d{1,3}) .*[^\W\d]{3}.*")
_LONGEST_FOOT = 90  # Characters.
_MOST_DIGITS = 4
_LARGEST = 1.4  # Times the body's size. A larger number is that of a chapter.
_YEARS = range(1900, 2100)

_LAST_LINES = 3  # In which a page's number is looked for, since a foot may follow it.
_APART = 0.4  # Type sizes of white between the text and the number.
_SAME_PLACE, _CENTRED = 6, 2  # Points.

# Pages that must count in step, by how much their lines look like page numbers.
_FEWEST_ADORNED, _FEWEST_BARE, _FEWEST_WORDED = 2, 3, 4
_FEWEST_FEET = 8  # Pages in a row that must end in the same small print, if it has no number.


class _Folio(NamedTuple):
    """A line at the end of a page that may be its number."""

    line: int
    page: int
    number: int
    form: str  # Its text without the number.
    fewest: int  # Pages that must agree with it.
    box: Box
    style: Style
    foot: tuple[int, ...]  # The lines beside and below it.


def floating_feet(
    extraction: Extraction, known: Collection[int], body: Style
) -> tuple[set[int], set[int]]:
    """The lines that count the pages from under the text, and the feet that come with them.

    The `known` lines count the pages in the margin, and are evidence for the others.
    """
    numbered = {extraction.lines[index].origin.page for index in known}
    folios = list(_candidates(extraction, known, numbered))
    sure = _counting(folios, extraction) if any(f.line not in known for f in folios) else []
    sure += _first_and_only(folios, sure)
    feet = _feet(sure, extraction) | _unnumbered_feet(extraction, numbered, body)
    sure += (f for f in folios if f.foot and f.fewest == _FEWEST_ADORNED and feet >= {*f.foot})
    strays = _first_of_a_run(extraction, known) | _out_of_place(extraction, known, body)
    return {folio.line for folio in sure} | strays, feet


def _candidates(
    extraction: Extraction, known: Container[int], numbered: Container[int | None]
) -> Iterator[_Folio]:
    lines = extraction.lines
    for number, page in enumerate(extraction.pages, 1):
        for index in range(max(page.start, page.end - _LAST_LINES), page.end):
            text, box = lines[index].text, lines[index].origin.box
            may_be_worded = index == page.end - 1 and number not in numbered
            if not (box and (read := _read(text, may_be_worded))):
                continue
            foot = () if index in known else _foot_of(index, box, extraction)
            if foot is not None:
                yield _Folio(index, number, *read, box, lines[index].style, foot)


def _read(text: str, may_be_worded: bool) -> tuple[int, str, int] | None:
    """A line's number, its form, and the pages that must agree with it."""
    if len(text) > _LONGEST_FOOT:
        return None
    if match := _ALONE.fullmatch(text):
        fewest = _FEWEST_BARE if text.isdecimal() else _FEWEST_ADORNED
    elif may_be_worded and (match := _AFTER_WORDS.fullmatch(text) or _BEFORE_WORDS.fullmatch(text)):
        label = label_of(text)
        if CAPTION.match(text) or (label and label.numbers[0].named):
            return None
        fewest = _FEWEST_WORDED
    else:
        return None
    digits, (start, end) = match["number"], match.span("number")
    value = int(digits) if digits.isdecimal() else ROMANS.get(digits)
    if value is None or value in _YEARS:
        return None
    return value, "".join((text[:start] + text[end:]).split()), fewest


def _foot_of(index: int, own: Box, extraction: Extraction) -> tuple[int, ...] | None:
    """The lines beside and below a line. None if it is not at the end of the text, and apart."""
    lines = extraction.lines
    page = extraction.pages[(lines[index].origin.page or 1) - 1]
    reach, foot = own.top - _APART * lines[index].style.size, []
    for other in range(page.start, page.end):
        if other != index and (box := lines[other].origin.box) and box.bottom > reach:
            if box.bottom < own.top + own.height / 2 or other < page.end - _LAST_LINES:
                return None
            foot.append(other)
    return tuple(foot)


def _counting(folios: list[_Folio], extraction: Extraction) -> list[_Folio]:
    """Those that count in step with others of their form and type, and share their foot."""
    feet = Counter(extraction.lines[index].text for folio in folios for index in folio.foot)
    runs: dict[tuple[str, int, float], list[_Folio]] = defaultdict(list)
    for folio in folios:
        if all(feet[extraction.lines[index].text] > 1 for index in folio.foot):
            runs[folio.form, folio.number - folio.page, folio.style.size].append(folio)
    sure = []
    for run in runs.values():
        aligned = [f for f in run if any(o is not f and _are_aligned(f, o) for o in run)]
        if len(near(aligned)) >= run[0].fewest:
            sure += aligned
    return sure


def _are_aligned(one: _Folio, other: _Folio) -> bool:
    left, right = one.box.left - other.box.left, one.box.right - other.box.right
    return min(abs(left), abs(right), abs(left + right) / 2) < _SAME_PLACE


def _first_and_only(folios: list[_Folio], sure: list[_Folio]) -> list[_Folio]:
    """The numbers of an annex that is too short to count, if they are set like the sure ones.

    Such a number is no higher than the pages since the last sure one, and is centred on theirs.
    """
    looks = {(folio.style.font, round(_middle(folio))) for folio in sure}
    sure_pages = {folio.page for folio in sure}
    return [
        folio
        for folio in folios
        if folio.fewest != _FEWEST_WORDED
        and not folio.foot
        and 0 < folio.number <= min(folio.page, _FEWEST_BARE)
        and sure_pages.isdisjoint(range(folio.page - folio.number + 1, folio.page + 1))
        and any(
            font == folio.style.font and abs(x - _middle(folio)) < _CENTRED for font, x in looks
        )
    ]


def _middle(folio: _Folio) -> float:
    return (folio.box.left + folio.box.right) / 2


def _feet(sure: list[_Folio], extraction: Extraction) -> set[int]:
    """The lines that come back under the numbers, also on a first page that has no number."""
    lines = extraction.lines
    found = {index for folio in sure for index in folio.foot}
    looks = {(lines[index].text, lines[index].style) for index in found}
    last = (page.end - 1 for page in extraction.pages if page.end > page.start)
    return found | {index for index in last if (lines[index].text, lines[index].style) in looks}


def _unnumbered_feet(
    extraction: Extraction, numbered: Container[int | None], body: Style
) -> set[int]:
    """Small print that ends page after page, set apart and with no stop, as a note would have."""
    endings: dict[str, dict[int, int]] = defaultdict(dict)  # The line, by its text and its page.
    for number, page in enumerate(extraction.pages, 1):
        if page.end == page.start or number in numbered:
            continue
        last, line = page.end - 1, extraction.lines[page.end - 1]
        is_small = line.style.size < sizes.SMALL * body.size and not line.style.mono
        box = line.origin.box if is_small and line.text[0].isalpha() else None
        if box and line.text[-1] != "." and _foot_of(last, box, extraction) == ():
            endings[line.text][number] = last
    return {
        index
        for own in endings.values()
        if any(all(page + step in own for step in range(_FEWEST_FEET)) for page in own)
        for index in own.values()
    }


def _out_of_place(extraction: Extraction, known: Collection[int], body: Style) -> set[int]:
    """The number that opens or ends a page with another layout, between two that count to it."""
    lines, found = extraction.lines, set()
    counts = {lines[index].origin.page: lines[index].text for index in known}
    for number, page in enumerate(extraction.pages, 1):
        if number in counts or page.start == page.end:
            continue
        for index in (page.start, page.end - 1):
            text, is_modest = lines[index].text, lines[index].style.size < _LARGEST * body.size
            is_number = text.isdecimal() and len(text) <= _MOST_DIGITS and is_modest
            if is_number and all(
                str(int(text) + step) in counts.get(number + step, "").split() for step in (-1, 1)
            ):
                found.add(index)
    return found


def _first_of_a_run(extraction: Extraction, known: Collection[int]) -> set[int]:
    """The "-1-" that opens a page at another height than the "-2-" of the next."""
    lines, found = extraction.lines, set()
    for index in known:
        text, number = lines[index].text, lines[index].origin.page or 0
        if number > 1 and not text.isdecimal() and (own := _read(text, may_be_worded=False)):
            page = extraction.pages[number - 2]
            if page.start < page.end and page.start not in known:
                first = _read(lines[page.start].text, may_be_worded=False)
                found |= {page.start} if first == (own[0] - 1, *own[1:]) else set()
    return found
