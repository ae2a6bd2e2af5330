"""Place a list of titles in the text, in their order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from okf_core.segment.blocks import Block, block_at
from okf_core.segment.labels import label_of, spellings
from okf_core.segment.matching import Finder, Match, in_order

_MOST_CHOICES = 40
_MOST_LINES = 4000
_MOST_FAILED_SEARCHES = 500  # By then the list is that of another document.


class Wanted(NamedTuple):
    title: str
    page: int | None = None  # As printed, so off by what comes before page 1.


def align(
    titles: Sequence[Wanted], index: dict[str, list[Block]], finder: Finder, skip: range = range(0)
) -> dict[int, Match]:
    """Match titles with blocks first, then look for the rest between their neighbours."""
    layout = finder.layout
    named = {title: _blocks(title, index, skip) for title in {wanted.title for wanted in titles}}
    found = [named[wanted.title] for wanted in titles]
    repeats, seen = Counter(wanted.title for wanted in titles), Counter[str]()
    offsets = Counter(
        layout.page(block.start) - wanted.page
        for wanted, blocks in zip(titles, found, strict=True)
        if wanted.page is not None and len(blocks) < 4
        for block in blocks
    )
    usual = {offset for offset, count in offsets.items() if count > max(offsets.total() / 25, 1)}

    def weight(wanted: Wanted, match: Match) -> float:
        points = finder.prominence(match)
        if wanted.page is not None and usual:
            offset = layout.page(match.start) - wanted.page
            points += 2 if offset in usual else -min(min(abs(offset - u) for u in usual), 3)
        label, own = label_of(wanted.title), label_of(layout.lines[match.start].bare.strip())
        if label and own:
            points += 2 if label.numbers[0].parts == own.numbers[0].parts else -1.5
        return points

    choices = []
    for wanted, blocks in zip(titles, found, strict=True):
        seen[wanted.title] += 1
        if len(blocks) > _MOST_CHOICES and wanted.page is not None and usual:
            pages = wanted.page + min(usual), wanted.page + max(usual) + 1
            low, high = (bisect_left(blocks, p, key=lambda b: layout.page(b.start)) for p in pages)
            blocks = blocks[low:high]
        if len(blocks) > _MOST_CHOICES < repeats[wanted.title]:
            # The tenth "Purpose" of the list is near the tenth of the text.
            middle = len(blocks) * seen[wanted.title] // repeats[wanted.title]
            blocks = blocks[max(middle - _MOST_CHOICES, 0) : middle + _MOST_CHOICES]
        options = [
            (b.start, weight(wanted, Match(b.start, b.end, not b.look.run_in)))
            for b in blocks[:400]
        ]
        choices.append([option for option in options if option[1] > 1.5])
    lines = in_order(choices)
    placed = {}
    for place, start in lines.items():
        block = found[place][bisect_left(found[place], start, key=lambda block: block.start)]
        own = finder.matches(titles[place].title, [start])
        placed[place] = own[0] if own else Match(start, block.end, not block.look.run_in)
    _fill_gaps(titles, placed, _Search(finder, skip, usual, weight))
    return placed


class _Search(NamedTuple):
    finder: Finder
    skip: range
    offsets: set[int]  # The usual ones between printed and physical pages.
    weight: Callable[[Wanted, Match], float]

    def fitting(self, wanted: Wanted, window: range) -> list[Match]:
        """The places in a window that have the title and stand out enough to be its heading."""
        matches = self.finder.matches(wanted.title, (i for i in window if i not in self.skip))
        # A long title is rarely matched by chance.
        least = 3 if self.offsets else 1 if len(wanted.title) < 25 else -0.5
        return [
            match
            for match in matches
            if self.weight(wanted, match) >= least
            and self.finder.prominence(match) >= min(least, 1)
        ]


def _fill_gaps(titles: Sequence[Wanted], placed: dict[int, Match], search: _Search) -> None:
    """Look for each title that has no place between those that have one."""
    finder, failures = search.finder, 0
    for before, after in pairwise([-1, *sorted(placed), len(titles)]):
        low = placed[before].start + 1 if before >= 0 else 0
        high = placed[after].start if after in placed else len(finder.layout.lines)
        left = Counter(titles[before + 1 : after])
        copies: dict[Wanted, list[Match]] = {}  # Of a repeated title, found once for all.
        for place in range(before + 1, after):
            wanted = titles[place]
            if failures > _MOST_FAILED_SEARCHES:
                return
            window = _window(wanted, low, high, search.offsets, finder)
            if wanted not in copies:
                reach = range(
                    window.start, min(window.stop, window.start + _MOST_LINES * left[wanted])
                )
                copies[wanted] = search.fitting(wanted, reach)
            found = copies[wanted]
            first = bisect_left(found, low, key=lambda match: match.start)
            left[wanted] -= 1
            # The later copies of the title need places too.
            choices = found[first : max(len(found) - left[wanted], first + 1)][:_MOST_CHOICES]
            best = max(choices, key=partial(search.weight, wanted), default=None)
            if best := best or _reworded(wanted, window[:_MOST_LINES], finder):
                placed[place], low = best, best.start + 1
            else:
                failures += 1


def _blocks(title: str, index: dict[str, list[Block]], skip: range) -> list[Block]:
    names = spellings(title)
    groups = [index.get(name, []) for name in names]
    if len(groups[-1]) > _MOST_CHOICES and len(names) > 1 and groups[0]:
        groups = groups[:1]
    return sorted({b.start: b for group in groups for b in group if b.start not in skip}.values())


def _window(wanted: Wanted, low: int, high: int, offsets: set[int], finder: Finder) -> range:
    pages = finder.layout.extraction.pages
    if wanted.page is not None and offsets and pages:
        first = min(max(wanted.page + min(offsets) - 2, 0), len(pages) - 1)
        last = min(max(wanted.page + max(offsets), 0), len(pages) - 1)
        low, high = max(low, pages[first].start), min(high, pages[last].end)
    return range(low, high)


def _reworded(wanted: Wanted, window: range, finder: Finder) -> Match | None:
    """A heading with the same number and nearly the same words."""
    label, layout = label_of(wanted.title), finder.layout
    for index in window if label else ():
        text = layout.lines[index].bare.lstrip()
        if label and text.startswith(label.text.rstrip(".")) and not layout.aside[index]:
            block = block_at(layout, index)
            if block.whole and block.label and block.label.numbers == label.numbers:
                from difflib import SequenceMatcher  # Rarely needed, and slow to import.

                ours, theirs = spellings(block.title)[-1], spellings(wanted.title)[-1]
                if SequenceMatcher(None, ours, theirs).ratio() > 0.75:
                    return Match(index, block.end, not block.look.run_in)
    return None
