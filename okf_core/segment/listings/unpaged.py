"""Entries with no page number, as in plain text and in laws."""

import re
from collections.abc import Iterator

from okf_core.extract.titles import clean_title
from okf_core.model.extraction import Kind
from okf_core.segment.blocks import block_at
from okf_core.segment.labels import Label, label_of, spellings
from okf_core.segment.layout import APART, Layout
from okf_core.segment.listings.entry import Entry
from okf_core.segment.words import CONTENTS

_BULLET = re.compile(r"^[-*+•o] +")


def unpaged_runs(layout: Layout, taken: set[int]) -> Iterator[list[Entry]]:
    """Short lines under a title such as "Contents", or a run of numbers with no text between."""
    lines = layout.lines
    end = 0
    for index in layout.order:
        text = (lines[index][5] or lines[index][0]).lstrip()
        if index < end or (len(text) > 30 and text[0].isalpha()) or index in taken:
            continue
        titled = (
            len(text) <= 30 and layout.space[index] > APART and CONTENTS.fullmatch(text) is not None
        )
        if titled or (_is_numbered(text) and _numbers_follow(layout, index)):
            run = _run_from(layout, layout.after[index] if titled else index, titled, taken)
            end = run[-1].end if run else 0
            if len(run) >= (2 if titled else 4):
                yield run


def _is_numbered(text: str) -> bool:
    return text.lstrip("-*+• ")[:1].isdecimal()


def _numbers_follow(layout: Layout, index: int) -> bool:
    """Whether most of the next lines open with a number too."""
    numbered = 0
    for _ in range(5):
        index = layout.after[index]
        numbered += index >= 0 and _is_numbered(layout.lines[index].bare)
    return numbered > 2


def _run_from(layout: Layout, index: int, titled: bool, taken: set[int]) -> list[Entry]:
    run: list[Entry] = []
    seen: set[str] = set()
    while index >= 0 and index not in taken and layout.lines[index].kind != Kind.CODE:
        title, end = _BULLET.sub("", clean_title(layout.lines[index].bare), 1), index + 1
        label = label_of(title)
        if label and (not label.rest or layout.is_full(index)):
            block = block_at(layout, index)
            if block.end - index < 4:
                title, end = _BULLET.sub("", block.title, 1), block.end
        if not any(map(str.isalpha, title)) or len(title) > 250:
            break
        if not label and not (titled and _is_unnumbered_entry(layout, index, title)):
            break
        # The list is over when the text begins, with a title that the list has named.
        names = spellings(title)
        first = bool(run) and names[-1] == spellings(run[0].title)[-1]
        dotted = label is not None and not label.numbers[0].named
        if (names[0] in seen and dotted) or (first and _starts_over(label, run[0])):
            break
        run.append(Entry(index, end, title))
        seen.add(names[0])
        index = layout.after[end - 1]
    return run


def _is_unnumbered_entry(layout: Layout, index: int, title: str) -> bool:
    following = layout.after[index]
    closed = following >= 0 and label_of(layout.lines[following].bare.strip()) is not None
    return title[-1] not in ".:;" and (len(title) < 90 or closed)


def _starts_over(label: Label | None, first: Entry) -> bool:
    own = label_of(first.title)
    return not own or (label is not None and label.numbers[0].parts == own.numbers[0].parts)
