"""Entries that end in a page number."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.extract.titles import clean_title
from okf_core.model.extraction import Kind
from okf_core.segment.blocks import join_lines
from okf_core.segment.labels import label_of
from okf_core.segment.layout import APART, BESIDE, TOP, Layout
from okf_core.segment.listings.entry import Entry
from okf_core.segment.words import CONTENTS

_LEADERS = ".·…_․‥-–"
_FOLIO = re.compile(
    r"(?:(?<![\w-])[A-Z\d]{1,2}[-–])?\d{1,4}$|(?<!\w)[ivx]{1,6}$|(?<=\. |\.\.)[IVX]{1,5}$"
)
_MOST_BETWEEN = 4


def paged_runs(layout: Layout) -> list[list[Entry]]:
    runs = (_completed(layout, run) for run in _runs(layout, _paged(layout)))
    return [run for run in runs if _ascends(run)]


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
    """Whether a number with no dots before it still stands apart from its title."""
    if not layout.typeset:
        return len(between) > 2 or "\t" in between
    line = layout.lines[index]
    left, _, right, _ = layout.boxes[index]
    page = layout.extraction.pages[layout.page(index) - 1]
    wide = right - left > 0.3 * page.width or layout.space[index] == BESIDE
    numbered = line.text[0].isdecimal() and label_of(line.text) is not None
    own_font = line.lead > 0 and line.text[line.lead :].strip().isalnum() and not line.style.mono
    return (wide or numbered or own_font) and line.text[-2:-1] != "," and ", " not in line.text[-6:]


def _runs(layout: Layout, entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    run: list[Entry] = []
    for entry in entries:
        if run:
            between = _between(layout, run[-1], entry)
            titled = any(_heads_a_list(layout.lines[index].bare) for index in between[-2:])
            restarts = titled and (entry.page or 0) < (run[-1].page or 0)
            if len(between) > _MOST_BETWEEN or restarts:
                yield from _trimmed(layout, run)
                run = []
        run.append(entry)
    yield from _trimmed(layout, run)


def _heads_a_list(text: str) -> bool:
    label = label_of(text)  # As in "Appendix C. List of Figures".
    return CONTENTS.fullmatch(label.rest if label else text) is not None


def _between(layout: Layout, first: Entry, second: Entry) -> list[int]:
    found: list[int] = []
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
