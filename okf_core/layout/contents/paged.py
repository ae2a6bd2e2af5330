"""Entries that end in a page number."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout.book_index import is_index_page
from okf_core.layout.contents.listing import ContentsEntry
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, BESIDE, TOP
from okf_core.model.extraction import Kind
from okf_core.text.hyphens import join_title
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import clean_title
from okf_core.text.vocabulary import CONTENTS

_LEADERS = ".·…_․‥-–"
_FOLIO = re.compile(
    r"(?:(?<![\w-])[A-Z\d]{1,2}[-–])?\d{1,4}$|(?<!\w)[ivx]{1,6}$|(?<=\. |\.\.)[IVX]{1,5}$"
)
_FOLIO_ENDS = "0123456789ivxIVX "
_LONGEST_FOLIO = 8  # Characters.
_LONGEST_ENTRY = 400
_MOST_BETWEEN = 4  # Lines without a page number: a wrapped title, or the name of a part.
_FEWEST_LED, _FEWEST = 2, 3  # Entries of a list, with dots and without.
_PART_OF_A_PAGE = 0.25  # Of its lines.
_BACKWARD_SHARE = 1 / 8  # Of the page numbers, which may be out of order.

# A number without dots before it is a page number if it stands apart, and flush with others.
_LEAST_SPACES = 3
_WIDE_SHARE = 0.3  # Of the page's width.
_LIST_OF_PAGES = re.compile(r",.$|, .{0,4}$")  # As in an index.
_FLUSH = 2.5  # Points.
_NEIGHBOURS, _FLUSH_NEIGHBOURS = 6, 2  # Entries on each side, and how many must end alike.

_LARGEST_FIRST_ENTRY = 1.3  # Times the size of the next. A larger line is a heading.
_LARGEST_PART = 2  # Times the size of the entries under a part's name.
_SAME_SIZE = 0.6  # Points.


def paged_runs(geometry: Geometry) -> list[list[ContentsEntry]]:
    """Runs of lines that end in ascending page numbers."""
    runs = (_completed(geometry, run) for run in _runs(geometry, _paged(geometry)))
    return [run for run in runs if _ascends(run) and not _is_part_of_index(geometry, run)]


def _is_part_of_index(geometry: Geometry, run: Sequence[ContentsEntry]) -> bool:
    """Whether these are a few entries of an index, whose pages only happen to ascend."""
    if not geometry.typeset:
        return False
    page = geometry.extraction.pages[geometry.page(run[0].start) - 1]
    lines = geometry.lines[page.start : page.end]
    return len(run) < _PART_OF_A_PAGE * len(lines) and is_index_page(lines)


def _paged(geometry: Geometry) -> Iterator[ContentsEntry]:
    """Every line that ends in what may be a page number."""
    lines = geometry.lines
    for index in [
        i
        for i in geometry.order
        if (text := lines[i].plain or lines[i].text)[-1] in _FOLIO_ENDS
        or (text[-1] == "." and ". . " in text)
    ]:
        if lines[index].kind == Kind.CODE:
            continue
        text = lines[index].bare.rstrip()
        if len(text) > _LONGEST_ENTRY:
            continue
        text = _with_dots_before_number(text) if text[-1] == "." else text
        if not (folio := _FOLIO.search(text, max(len(text) - _LONGEST_FOLIO, 0))):
            continue
        head, start = text[: folio.start()], index
        if not head.strip(_LEADERS + " ") and (head or geometry.space[index] == BESIDE):
            start = geometry.before[index]
            head = f"{lines[start].bare} {head}" if start >= 0 else ""
        title = head.rstrip(_LEADERS + " \t\u2060\u200b")
        between = head[len(title) :]
        led = len(between.replace(" ", "")) > 1
        if (
            any(map(str.isalpha, title))
            and (led or between.strip(_LEADERS))
            and (led or _is_flush(geometry, index, between))
        ):
            page = int(folio.group()) if folio.group().isdecimal() else None
            yield ContentsEntry(start, index + 1, clean_title(title), page, led)


def _with_dots_before_number(text: str) -> str:
    """An entry in its usual order. Dots that are drawn after the page number are read after it."""
    rest = text.rstrip(". ")
    title, _, number = rest.rpartition(" ")
    return f"{title}{text[len(rest) :]} {number}" if title.endswith(".") else text


def _is_flush(geometry: Geometry, index: int, between: str) -> bool:
    """Whether a number with no dots before it still stands apart from its title."""
    if not geometry.typeset:
        return len(between) >= _LEAST_SPACES or "\t" in between
    line = geometry.lines[index]
    page = geometry.extraction.pages[geometry.page(index) - 1]
    wide = geometry.boxes[index].width > _WIDE_SHARE * page.width or geometry.space[index] == BESIDE
    numbered = line.text[0].isdecimal() and label_of(line.text) is not None
    own_font = line.lead > 0 and line.text[line.lead :].strip().isalnum() and not line.style.mono
    return (wide or numbered or own_font) and not _LIST_OF_PAGES.search(line.text)


def _runs(geometry: Geometry, entries: Iterator[ContentsEntry]) -> Iterator[list[ContentsEntry]]:
    """Group entries that are near each other. A new heading starts a new list."""
    run: list[ContentsEntry] = []
    for entry in entries:
        if run:
            between = _between(geometry, run[-1], entry)
            is_new = bool(between) and _is_new(geometry, between, run, entry)
            if len(between) > _MOST_BETWEEN or is_new or _leaps(geometry, run[-1], entry):
                yield from _trimmed(geometry, run)
                run = []
        run.append(entry)
    yield from _trimmed(geometry, run)


def _leaps(geometry: Geometry, last: ContentsEntry, entry: ContentsEntry) -> bool:
    """Whether a later page has a number that is too high, such as the year over a table."""
    if entry.led or last.page is None or geometry.page(entry.start) == geometry.page(last.start):
        return False
    return (entry.page or 0) - last.page > len(geometry.extraction.pages)


def _is_new(
    geometry: Geometry, between: list[int], run: list[ContentsEntry], entry: ContentsEntry
) -> bool:
    """Whether a heading stands before an entry, and is neither a part's name nor said again."""
    lines, restarts = geometry.lines, (entry.page or 0) < (run[-1].page or 0)
    if any(_heads_a_list(lines[index].bare) for index in between[-2:]):
        return restarts
    most = _LARGEST_FIRST_ENTRY if restarts else _LARGEST_PART
    return max(lines[index].style.size for index in between) > most * lines[entry.start].style.size


def _heads_a_list(text: str) -> bool:
    label = label_of(text)  # As in "Appendix C. List of Figures".
    return CONTENTS.fullmatch(label.rest if label else text) is not None


def _between(geometry: Geometry, first: ContentsEntry, second: ContentsEntry) -> list[int]:
    found: list[int] = []
    index = geometry.after[first.end - 1]
    while 0 <= index < second.start and len(found) <= _MOST_BETWEEN:
        found.append(index)
        index = geometry.after[index]
    return found


def _trimmed(geometry: Geometry, run: list[ContentsEntry]) -> Iterator[list[ContentsEntry]]:
    """Drop lines at the ends that only happen to end in a number."""
    if len(run) < _FEWEST_LED:
        return
    edges = [geometry.boxes[entry.end - 1].right for entry in run]
    flush = [
        entry.led or label_of(entry.title) is not None or _ends_like_neighbours(edges, place)
        for place, entry in enumerate(run)
    ]
    kept = [entry for entry, is_flush in zip(run, flush, strict=True) if is_flush]
    while len(kept) > 1 and not kept[-1].led and (kept[-1].page or 0) < (kept[-2].page or 0):
        kept.pop()
    if len(kept) >= (_FEWEST_LED if all(entry.led for entry in kept) else _FEWEST):
        yield kept


def _ends_like_neighbours(edges: list[float], place: int) -> bool:
    near = edges[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
    return sum(abs(edges[place] - edge) < _FLUSH for edge in near) > _FLUSH_NEIGHBOURS


def _completed(geometry: Geometry, run: list[ContentsEntry]) -> list[ContentsEntry]:
    """Add the first lines of wrapped entries, and the entries that have no page number."""
    entries: list[ContentsEntry] = []
    lines = geometry.lines
    for entry in run:
        above = _between(geometry, entries[-1], entry)[:_MOST_BETWEEN] if entries else []
        if not entries and (before := geometry.before[entry.start]) >= 0:
            alike = lines[before].style.size <= _LARGEST_FIRST_ENTRY * lines[entry.start].style.size
            above = [before] if alike and label_of(lines[before].bare.strip()) else []
        while above and _wraps(geometry, above[-1], entry):
            first = above.pop()
            title = join_title(" ".join(lines[first].bare.split()), entry.title)
            entry = entry._replace(start=first, title=title)
        entries += [ContentsEntry(i, i + 1, " ".join(lines[i].bare.split())) for i in above]
        entries.append(entry)
    return entries


def _wraps(geometry: Geometry, index: int, entry: ContentsEntry) -> bool:
    """Whether an entry began on the line above it."""
    line, below = geometry.lines[index], geometry.lines[entry.start]
    label, own = label_of(line.bare.strip()), label_of(entry.title)
    if own and own.rest and (not label or "." in own.text or own.numbers[0].named):
        return False
    if label and not label.rest:
        return True
    space = geometry.space[entry.start]
    same = (
        abs(line.style.size - below.style.size) < _SAME_SIZE
        and line.style.italic == below.style.italic
    )
    return same and (space < APART or space == TOP) and not CONTENTS.fullmatch(line.bare)


def _ascends(entries: Sequence[ContentsEntry]) -> bool:
    """Whether the page numbers ascend. An index has dots and numbers too, but in no order."""
    pages = [entry.page for entry in entries if entry.page is not None]
    return sum(second < first for first, second in pairwise(pages)) <= _BACKWARD_SHARE * len(pages)
