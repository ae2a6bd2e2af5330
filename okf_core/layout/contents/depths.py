"""The depths that a table of contents shows by its indents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.contents.listing import ContentsEntry
from okf_core.layout.geometry import Geometry
from okf_core.text.labels.numbers import DECIMAL, label_of

_WIDEST_INDENT = 170  # Points. Entries farther apart stand in columns.
_LEAST_INDENT = 3.5  # Points; in plain text it is one space.
_USUAL_SHARE = 1 / 5  # Of the entries with numbers of one level.


def entry_depths(entries: Sequence[ContentsEntry], geometry: Geometry) -> list[int]:
    """A depth from 1 for each entry, or 0 for all if the indents say nothing."""
    unknown = [0] * len(entries)
    lefts = _indents(entries, geometry)
    if geometry.typeset and max(lefts) - min(lefts) > _WIDEST_INDENT:
        return unknown
    step = _LEAST_INDENT if geometry.typeset else 1
    places = sorted(set(lefts))
    stops = places[:1] + [left for before, left in pairwise(places) if left - before > step]
    depths = [sum(stop <= left for stop in stops) for left in lefts]
    return unknown if len(stops) == 1 or _contradict_numbers(entries, depths) else depths


def _indents(entries: Sequence[ContentsEntry], geometry: Geometry) -> list[float]:
    """Where each entry starts. Facing pages have different margins, which the numbers show."""
    pages = [geometry.page(entry.start) for entry in entries]
    edges: dict[int, float] = {}
    for entry, page in zip(entries, pages, strict=True):
        if entry.page is not None:
            edges[page] = max(edges.get(page, 0), geometry.boxes[entry.end - 1].right)
    first = next(iter(edges.values()), 0)
    return [
        geometry.indent(entry.start) - edges.get(page, first) + first
        for entry, page in zip(entries, pages, strict=True)
    ]


def _contradict_numbers(entries: Sequence[ContentsEntry], depths: list[int]) -> bool:
    """Whether numbers such as 2 and 2.1 usually stand at one indent."""
    levels: dict[int, Counter[int]] = defaultdict(Counter)
    for entry, depth in zip(entries, depths, strict=True):
        if (label := label_of(entry.title)) and label.numbers[0].scheme == DECIMAL:
            levels[label.numbers[0].level][depth] += 1
    usual = [
        {depth for depth, count in counts.items() if count > _USUAL_SHARE * counts.total()}
        for _, counts in sorted(levels.items())
    ]
    return any(upper & lower for upper, lower in pairwise(usual))
