"""Place a list of titles in the text, in their order: a contents page's, or a reference's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.in_order import in_order
from okf_core.layout.titles.matching import Finder, Match
from okf_core.layout.titles.reading import title_at
from okf_core.layout.titles.title import Title
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import spellings, squash

TitleIndex = dict[str, list[Title]]

# Bounds on the work for one title.
_MOST_CHOICES = 40
_MOST_WEIGHED = 400
_MOST_LINES = 4000
_MOST_FAILED_SEARCHES = 500  # By then the list is that of another document.

# The offset between printed and physical pages is voted on by titles that are seldom repeated.
_MOST_COPIES_TO_VOTE = 3
_USUAL_OFFSET_SHARE = 1 / 25

# Points that add to a place's prominence.
_RIGHT_PAGE, _MOST_FOR_WRONG_PAGE = 2, 3
_SAME_NUMBER, _OTHER_NUMBER = 2, -1.5
# The points that a place needs. A long title is rarely matched by chance.
_LEAST_AS_TITLE = 1.5
_LEAST_WITH_PAGES, _LEAST_IF_SHORT, _LEAST_IF_LONG = 3, 1, -0.5
_LONG_TITLE = 25  # Characters.
# Where printed pages overflow, the offset drifts. A long title that stands out is still found.
_DRIFT, _PLAINLY_A_TITLE = 3, 2.5  # Pages, and prominence.
_REWORDED_LIKENESS = 0.75


class Wanted(NamedTuple):
    title: str
    page: int | None = None  # As printed, so off by what comes before page 1.


def index_titles(titles: Iterable[Title], geometry: Geometry) -> TitleIndex:
    """Titles under each spelling of their text, of their first line, and of its first style."""
    index: TitleIndex = {}
    for title in titles:
        line = geometry.lines[title.start]
        names = {*spellings(title.text)}
        if title.end > title.start + 1:
            names.add(spellings(line.bare.strip())[-1])
        if line.lead:
            names.add(squash(line.bare[: line.lead]))
        for name in names:
            index.setdefault(name, []).append(title)
    return index


def align(
    wanted: Sequence[Wanted], index: TitleIndex, finder: Finder, skip: range = range(0)
) -> dict[int, Match]:
    """The match of each wanted title that has one, by its place in the list.

    Lines that look like titles are tried first, then all lines between those that were placed.
    """
    named = {text: _named(text, index, skip) for text in {one.title for one in wanted}}
    found = [named[one.title] for one in wanted]
    offsets = Counter(
        finder.geometry.page(title.start) - one.page
        for one, titles in zip(wanted, found, strict=True)
        if one.page is not None and len(titles) <= _MOST_COPIES_TO_VOTE
        for title in titles
    )
    least = max(offsets.total() * _USUAL_OFFSET_SHARE, 1)
    search = _Search(finder, skip, {offset for offset, count in offsets.items() if count > least})
    placed = {}
    for place, start in in_order(search.choices(wanted, found)).items():
        title = found[place][bisect_left(found[place], start, key=lambda title: title.start)]
        own = finder.matches(wanted[place].title, [start])
        placed[place] = own[0] if own else _match_of(title)
    search.fill_gaps(wanted, placed)
    return placed


class _Search:
    def __init__(self, finder: Finder, skip: range, offsets: set[int]) -> None:
        self._finder, self._geometry = finder, finder.geometry
        self._skip = skip
        self._offsets = offsets  # The usual ones between printed and physical pages.

    def choices(
        self, wanted: Sequence[Wanted], found: list[list[Title]]
    ) -> list[list[tuple[int, float]]]:
        """For each wanted title, the lines of its namesakes that may be it, with their weights."""
        repeats, seen = Counter(one.title for one in wanted), Counter[str]()
        choices = []
        for one, titles in zip(wanted, found, strict=True):
            seen[one.title] += 1
            if len(titles) > _MOST_CHOICES and one.page is not None and self._offsets:
                pages = one.page + min(self._offsets), one.page + max(self._offsets) + 1
                low, high = (bisect_left(titles, page, key=self._page_of) for page in pages)
                titles = titles[low:high]
            if len(titles) > _MOST_CHOICES < repeats[one.title]:
                # The tenth "Purpose" of the list is near the tenth of the text.
                middle = len(titles) * seen[one.title] // repeats[one.title]
                titles = titles[max(middle - _MOST_CHOICES, 0) : middle + _MOST_CHOICES]
            weighed = ((t.start, self._weight(one, _match_of(t))) for t in titles[:_MOST_WEIGHED])
            choices.append([(line, weight) for line, weight in weighed if weight > _LEAST_AS_TITLE])
        return choices

    def fill_gaps(self, wanted: Sequence[Wanted], placed: dict[int, Match]) -> None:
        """Look for each title that has no place between those that have one."""
        failures = 0
        for before, after in pairwise([-1, *sorted(placed), len(wanted)]):
            if after == before + 1:
                continue
            low = placed[before].start + 1 if before >= 0 else 0
            high = placed[after].start if after in placed else len(self._geometry.lines)
            left = Counter(wanted[before + 1 : after])
            copies: dict[Wanted, list[Match]] = {}  # Of a repeated title, found once for all.
            for place in range(before + 1, after):
                if failures > _MOST_FAILED_SEARCHES:
                    return
                one = wanted[place]
                window = self._window(one, low, high)
                if one not in copies:
                    copies[one] = self._fitting(one, window[: _MOST_LINES * left[one]])
                found = copies[one]
                first = bisect_left(found, low, key=lambda match: match.start)
                left[one] -= 1
                # The later copies of the title need places too.
                choices = found[first : max(len(found) - left[one], first + 1)][:_MOST_CHOICES]
                best = max(choices, key=partial(self._weight, one), default=None)
                if best := best or self._reworded(one, window[:_MOST_LINES]):
                    placed[place], low = best, best.start + 1
                else:
                    failures += 1

    def _page_of(self, title: Title) -> int:
        return self._geometry.page(title.start)

    def _weight(self, wanted: Wanted, match: Match) -> float:
        """A place's prominence, and how well its page and its number fit."""
        points = self._finder.prominence(match)
        if wanted.page is not None and self._offsets:
            offset = self._geometry.page(match.start) - wanted.page
            miss = min(abs(offset - usual) for usual in self._offsets)
            points += -min(miss, _MOST_FOR_WRONG_PAGE) if miss else _RIGHT_PAGE
        label = label_of(wanted.title)
        if label and (own := label_of(self._geometry.lines[match.start].bare.strip())):
            is_same = label.numbers[0].parts == own.numbers[0].parts
            points += _SAME_NUMBER if is_same else _OTHER_NUMBER
        return points

    def _window(self, wanted: Wanted, low: int, high: int) -> range:
        """The lines between two others that are on or beside the title's page."""
        pages = self._geometry.extraction.pages
        if wanted.page is not None and self._offsets and pages:
            reach = _DRIFT if len(wanted.title) >= _LONG_TITLE else 1
            first = min(max(wanted.page + min(self._offsets) - reach - 1, 0), len(pages) - 1)
            last = min(max(wanted.page + max(self._offsets) + reach - 1, 0), len(pages) - 1)
            low, high = max(low, pages[first].start), min(high, pages[last].end)
        return range(low, high)

    def _fitting(self, wanted: Wanted, window: range) -> list[Match]:
        """The places in a window that have the title and stand out enough to be its heading."""
        matches = self._finder.matches(wanted.title, (i for i in window if i not in self._skip))
        is_long = len(wanted.title) >= _LONG_TITLE
        least = _LEAST_IF_LONG if is_long else _LEAST_IF_SHORT
        least = _LEAST_WITH_PAGES if self._offsets else least
        return [
            match
            for match in matches
            if (prominence := self._finder.prominence(match)) >= min(least, 1)
            and (
                self._weight(wanted, match) >= least
                or (is_long and match.whole and prominence >= _PLAINLY_A_TITLE)
            )
        ]

    def _reworded(self, wanted: Wanted, window: range) -> Match | None:
        """A title with the same number and nearly the same words."""
        if not (label := label_of(wanted.title)):
            return None
        geometry, number = self._geometry, label.text.rstrip(".")
        for index in window:
            if geometry.lines[index].bare.lstrip().startswith(number) and not geometry.aside[index]:
                title = title_at(geometry, index)
                if title.whole and title.label and title.label.numbers == label.numbers:
                    from difflib import SequenceMatcher  # Rarely needed, and slow to import.

                    ours, theirs = spellings(title.text)[-1], spellings(wanted.title)[-1]
                    if SequenceMatcher(None, ours, theirs).ratio() > _REWORDED_LIKENESS:
                        return _match_of(title)
        return None


def _match_of(title: Title) -> Match:
    return Match(title.start, title.end, not title.look.run_in)


def _named(text: str, index: TitleIndex, skip: range) -> list[Title]:
    """The titles that are spelled like a text, in order."""
    groups = [index.get(name, []) for name in spellings(text)]
    if len(groups[-1]) > _MOST_CHOICES and len(groups) > 1 and groups[0]:
        groups = groups[:1]
    by_start = {
        title.start: title for group in groups for title in group if title.start not in skip
    }
    return [by_start[start] for start in sorted(by_start)]
