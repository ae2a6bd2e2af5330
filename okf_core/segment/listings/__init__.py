"""Printed tables of contents."""

from typing import NamedTuple

from okf_core.segment.layout import Layout
from okf_core.segment.listings.entry import Entry
from okf_core.segment.listings.paged import paged_runs
from okf_core.segment.listings.unpaged import unpaged_runs
from okf_core.segment.words import CONTENTS


class Listing(NamedTuple):
    start: int  # With its own heading.
    end: int
    entries: list[Entry]
    titled: bool


def listings(layout: Layout) -> list[Listing]:
    """Runs of lines that are shaped like contents. Only finding their titles proves them."""
    found = [_listing(layout, run) for run in paged_runs(layout)]
    taken = {index for listing in found for index in range(listing.start, listing.end)}
    return sorted(found + [_listing(layout, run) for run in unpaged_runs(layout, taken)])


def _listing(layout: Layout, entries: list[Entry]) -> Listing:
    start = index = entries[0].start
    for _ in range(3):
        if (index := layout.before[index]) < 0:
            break
        text = layout.lines[index].bare
        if len(text) < 40 and CONTENTS.fullmatch(text):
            return Listing(index, entries[-1].end, entries, True)
    return Listing(start, entries[-1].end, entries, False)
