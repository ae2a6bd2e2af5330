"""Read a printed table of contents, with page numbers or without."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.extract.titles import clean_title
from okf_core.model.extraction import Kind
from okf_core.segment.blocks import block_at, join_lines
from okf_core.segment.labels import Label, label_of, spellings
from okf_core.segment.layout import APART, BESIDE, TOP, Layout
from okf_core.segment.words import CONTENTS

_LEADERS = ".·…_․‥-–"
_FOLIO = re.compile(
    r"(?:(?<![\w-])[A-Z\d]{1,2}[-–])?\d{1,4}$|(?<!\w)[ivx]{1,6}$|(?<=\. |\.\.)[IVX]{1,5}$"
)
_BULLET = re.compile(r"^[-*+•o] +")
_MOST_BETWEEN = 4


class Entry(NamedTuple):
    start: int
    end: int
    title: str
    page: int | None = None  # As printed.
    led: bool = False  # Whether dots lead to its page number.


class Listing(NamedTuple):
    start: int  # With its own heading.
    end: int
    entries: list[Entry]
    titled: bool


def listings(layout: Layout) -> list[Listing]:
    """Runs of lines that are shaped like contents. Only finding their titles proves them."""
    found = [_listing(layout, _completed(layout, run)) for run in _runs(layout, _paged(layout))]
    found = [listing for listing in found if _ascends(listing.entries)]
    taken = {index for listing in found for index in range(listing.start, listing.end)}
    return sorted(found + [_listing(layout, run) for run in _unpaged(layout, taken)])


def _paged(layout: Layout) -> Iterator[Entry]:
    lines = layout.lines
    for index in layout.order:
        text = lines[index][5] or lines[index][0]
        if text[-1] not in "0123456789ivxIVX " or lines[index].kind == Kind.CODE:
            continue
        text = text.rstrip()
        if len(text) > 400 or not (folio := _FOLIO.search(text, max(len(text) - 8, 0))):
            continue
        head, start = text[: folio.start()], index
        if not head.strip(_LEADERS + " ") and (head or layout.space[index] == BESIDE):
            start = layout.before[index]
            head = f"{lines[start].bare} {head}" if start >= 0 else ""
        title = head.rstrip(_LEADERS + " \t\u2060\u200b")
        between = head[len(title) :]
        led = len(between.replace(" ", "")) > 1
        if (
            any(map(str.isalpha, title))
            and (led or between.strip(_LEADERS))
            and (led or _is_flush(layout, index, between))
        ):
            page = int(folio.group()) if folio.group().isdecimal() else None
            yield Entry(start, index + 1, clean_title(title), page, led)


def _is_flush(layout: Layout, index: int, between: str) -> bool:
    """Whether a page number stands apart, at the right margin."""
    if not layout.typeset:
        return len(between) > 2 or "\t" in between
    line = layout.lines[index]
    left, _, right, _ = layout.boxes[index]
    page = layout.extraction.pages[layout.page(index) - 1]
    wide = right - left > 0.3 * page.width or layout.space[index] == BESIDE
    wide = wide or (line.text[0].isdecimal() and label_of(line.text) is not None)
    wide = (
        wide or line.text[line.lead :].strip().isalnum() and line.lead > 0 and not line.style.mono
    )
    return wide and line.text[-2:-1] != "," and ", " not in line.text[-6:]


def _runs(layout: Layout, entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    run: list[Entry] = []
    for entry in entries:
        if run:
            between = _between(layout, run[-1], entry)
            titled = any(CONTENTS.fullmatch(layout.lines[i].bare) for i in between[-2:])
            restarts = titled and (entry.page or 0) < (run[-1].page or 0)
            if len(between) > _MOST_BETWEEN or restarts:
                yield from _trimmed(layout, run)
                run = []
        run.append(entry)
    yield from _trimmed(layout, run)


def _between(layout: Layout, first: Entry, second: Entry) -> list[int]:
    found = []
    index = layout.after[first.end - 1]
    while 0 <= index < second.start and len(found) <= _MOST_BETWEEN:
        found.append(index)
        index = layout.after[index]
    return found


def _trimmed(layout: Layout, run: list[Entry]) -> Iterator[list[Entry]]:
    """Drop lines at the ends that only happen to end in a number."""
    if len(run) < 2:
        return
    edges = [layout.boxes[entry.end - 1][2] for entry in run]
    flush = [
        entry.led
        or label_of(entry.title) is not None
        or sum(abs(edge - other) < 2.5 for other in edges[max(place - 6, 0) : place + 7]) > 2
        for place, (entry, edge) in enumerate(zip(run, edges, strict=True))
    ]
    kept = [entry for entry, is_flush in zip(run, flush, strict=True) if is_flush]
    while len(kept) > 1 and not kept[-1].led and (kept[-1].page or 0) < (kept[-2].page or 0):
        kept.pop()
    if len(kept) >= (2 if all(entry.led for entry in kept) else 3):
        yield kept


def _completed(layout: Layout, run: list[Entry]) -> list[Entry]:
    """Add the first lines of wrapped entries, and the entries that have no page number."""
    entries: list[Entry] = []
    lines = layout.lines
    for entry in run:
        above = _between(layout, entries[-1], entry)[:_MOST_BETWEEN] if entries else []
        if not entries and (before := layout.before[entry.start]) >= 0:
            alike = lines[before].style.size < 1.3 * lines[entry.start].style.size + 0.1
            above = [before] if alike and label_of(lines[before].bare.strip()) else []
        while above and _wraps(layout, above[-1], entry):
            first = above.pop()
            title = join_lines(" ".join(lines[first].bare.split()), entry.title)
            entry = entry._replace(start=first, title=title)
        entries += [Entry(i, i + 1, " ".join(lines[i].bare.split())) for i in above]
        entries.append(entry)
    return entries


def _wraps(layout: Layout, index: int, entry: Entry) -> bool:
    line, below = layout.lines[index], layout.lines[entry.start]
    label, own = label_of(line.bare.strip()), label_of(entry.title)
    if own and own.rest and (not label or "." in own.text or own.numbers[0].named):
        return False
    if label and not label.rest:
        return True
    space = layout.space[entry.start]
    same = abs(line.style.size - below.style.size) < 0.6 and line.style.italic == below.style.italic
    return same and (space < APART or space == TOP) and not CONTENTS.fullmatch(line.bare)


def _ascends(entries: Sequence[Entry]) -> bool:
    """An index has dots and page numbers too, but in no order."""
    pages = [entry.page for entry in entries if entry.page is not None]
    return sum(second < first for first, second in pairwise(pages)) <= len(pages) / 8


def _unpaged(layout: Layout, taken: set[int]) -> Iterator[list[Entry]]:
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


def _listing(layout: Layout, entries: list[Entry]) -> Listing:
    start = index = entries[0].start
    for _ in range(3):
        if (index := layout.before[index]) < 0:
            break
        text = layout.lines[index].bare
        if len(text) < 40 and CONTENTS.fullmatch(text):
            return Listing(index, entries[-1].end, entries, True)
    return Listing(start, entries[-1].end, entries, False)
