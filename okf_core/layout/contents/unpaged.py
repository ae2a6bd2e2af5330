"""Entries with no page number, as in plain text and in laws."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from okf_core.layout.contents.listing import ContentsEntry
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART
from okf_core.layout.titles.reading import title_at
from okf_core.model.extraction import Kind
from okf_core.text.labels.numbers import Label, label_of
from okf_core.text.titles import clean_title, spellings
from okf_core.text.vocabulary import CONTENTS

_BULLET = re.compile(r"^[-*+•o] +")
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{3}|[^\W\x00-\u2fff]")

# Lengths in characters.
_LONGEST_HEADING = 30
_LONGEST_UNNUMBERED = 89
_LONGEST_ENTRY = 250

_MOST_LINES = 3  # Of one entry.
_FEWEST_TITLED, _FEWEST = 2, 4  # Entries of a list, with a heading and without.
_NEXT_LINES, _NUMBERED_AMONG_THEM = 5, 3


def unpaged_runs(geometry: Geometry, taken: set[int]) -> Iterator[list[ContentsEntry]]:
    """Short lines under a title such as "Contents", or a run of numbers with no text between."""
    lines, space, end = geometry.lines, geometry.space, 0
    for index in geometry.order:
        text = lines[index].plain or lines[index].text
        # Most lines open with a letter, and are long or have no room above them.
        if text[0].isalpha() and (len(text) > _LONGEST_HEADING or space[index] <= APART):
            continue
        if index < end or index in taken:
            continue
        text = text.lstrip()
        titled = len(text) <= _LONGEST_HEADING and space[index] > APART and _is_heading(text)
        titled = titled and stands_as_heading(geometry, index)
        if titled or (_is_numbered(text) and _numbers_follow(geometry, index)):
            run = _run_from(geometry, geometry.after[index] if titled else index, titled, taken)
            end = run[-1].end if run else 0
            if len(run) >= (_FEWEST_TITLED if titled else _FEWEST) and _has_words(run):
                yield run


def stands_as_heading(geometry: Geometry, index: int) -> bool:
    """Whether words such as "List of parts" are a heading, and no link, term or sentence's end."""
    line, before = geometry.lines[index], geometry.before[index]
    text = line.bare.strip()
    if text[0] == "[" or (geometry.typeset and line.lead and line.text[line.lead :].strip(" :")):
        return False
    is_close = before >= 0 and geometry.space[index] < APART
    return not (is_close and text[0].islower() and geometry.is_full(before))


def past_page_numbers(geometry: Geometry, run: Sequence[ContentsEntry], end: int) -> int:
    """The end of a list, with the page numbers that are read after it as a column of their own."""
    while (index := geometry.after[end - 1]) >= 0 and _is_page_number(geometry, index, run):
        end = index + 1
    return end


def _is_page_number(geometry: Geometry, index: int, run: Sequence[ContentsEntry]) -> bool:
    """Whether a line is a bare number to the right of an entry."""
    if not (geometry.typeset and geometry.lines[index].text.isdecimal()):
        return False
    own, page = geometry.boxes[index], geometry.page(index)
    boxes = (geometry.boxes[e.end - 1] for e in run if geometry.page(e.end - 1) == page)
    return any(box.right < own.left and abs(box.top - own.top) < own.height / 2 for box in boxes)


def _has_words(run: Sequence[ContentsEntry]) -> bool:
    """Whether most entries have a word. Rows of measurements open with numbers such as 5.13 too."""
    return 2 * sum(_WORD.search(entry.title) is not None for entry in run) > len(run)


@lru_cache(maxsize=4096)
def _is_heading(text: str) -> bool:
    return CONTENTS.fullmatch(text) is not None


def _is_numbered(text: str) -> bool:
    return text.lstrip("-*+•§ ")[:1].isdecimal()


def _numbers_follow(geometry: Geometry, index: int) -> bool:
    """Whether most of the next lines open with a number too."""
    numbered = 0
    for _ in range(_NEXT_LINES):
        index = geometry.after[index]
        numbered += index >= 0 and _is_numbered(geometry.lines[index].bare)
    return numbered >= _NUMBERED_AMONG_THEM


def _run_from(geometry: Geometry, index: int, titled: bool, taken: set[int]) -> list[ContentsEntry]:
    """The entries from a line on, up to the first line that is none."""
    run: list[ContentsEntry] = []
    seen: set[str] = set()
    while index >= 0 and index not in taken and geometry.lines[index].kind != Kind.CODE:
        if titled and _is_page_number(geometry, index, run):
            index, number = geometry.after[index], index
            if geometry.page(index) != geometry.page(number):
                break  # What follows has no numbers beside it that would make it part of the list.
            continue
        title, end = _BULLET.sub("", clean_title(geometry.lines[index].bare), 1), index + 1
        label = label_of(title)
        if label and (not label.rest or geometry.is_full(index)):
            wrapped = title_at(geometry, index)
            if wrapped.end - index <= _MOST_LINES:
                title, end = _BULLET.sub("", wrapped.text, 1), wrapped.end
        if not any(map(str.isalpha, title)) or len(title) > _LONGEST_ENTRY:
            break
        if not label and not (titled and _is_unnumbered_entry(geometry, index, title)):
            break
        # The list is over when the text begins, with a title that the list has named.
        names = spellings(title)
        first = bool(run) and names[-1] == spellings(run[0].title)[-1]
        dotted = label is not None and not label.numbers[0].named
        if (names[0] in seen and dotted) or (first and _starts_over(label, run[0])):
            break
        run.append(ContentsEntry(index, end, title))
        seen.add(names[0])
        index = geometry.after[end - 1]
    return run


def _is_unnumbered_entry(geometry: Geometry, index: int, title: str) -> bool:
    following = geometry.after[index]
    closed = following >= 0 and label_of(geometry.lines[following].bare.strip()) is not None
    return title[-1] not in ".:;" and (len(title) <= _LONGEST_UNNUMBERED or closed)


def _starts_over(label: Label | None, first: ContentsEntry) -> bool:
    own = label_of(first.title)
    return not own or (label is not None and label.numbers[0].parts == own.numbers[0].parts)
