"""Decide which lists are contents, by looking for their titles in the text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.contents.listing import ContentsEntry, Listing
from okf_core.layout.contents.paged import paged_runs
from okf_core.layout.contents.unpaged import past_page_numbers, stands_as_heading, unpaged_runs
from okf_core.layout.geometry import Geometry
from okf_core.layout.sizes import PROMINENT
from okf_core.layout.spacing import TOP
from okf_core.layout.titles.aligning import TitleIndex, Wanted, align, index_titles
from okf_core.layout.titles.matching import Finder
from okf_core.layout.titles.title import Title
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import spellings
from okf_core.text.vocabulary import CAPTION, CAPTIONS, CONTENTS

_MOST_LISTINGS = 400
_HEADING_REACH = 3  # Lines above the first entry, past column titles such as "Page".
_LONGEST_HEADING = 39  # Characters.
_MOST_IN_TEXT = 20  # Entries. A longer list is a contents page, or the rest of a broken one.
_FRONT_PAGES, _FRONT_LINES = 5, 250  # Room for a cover, an imprint and an abstract.

# Shares of a list's entries.
_LED_SHARE = 1 / 3  # With dots, which make it a contents page at sight.
_RECURRING_SHARE = 0.4  # That stand elsewhere as titles, for a list without dots or heading.
_FOUND_IF_LED, _FOUND_OTHERWISE = 0.3, 0.6  # That must be found in order.
_LINKED_SHARE = 0.7  # With links, which then replace the page numbers.
_COPIED_SHARE = 0.7  # Of those found, with no text under them.
_AGREEING_SHARE = 0.6  # Of those found, that must be headings with the same number and page.

_FEWEST_FOUND, _FEWEST_UNTITLED = 2, 3
_FEWEST_UNPROVED = (
    6  # Entries of a headed list with pages, which is set aside even if none is found.
)


def find_contents(finder: Finder, titles: Sequence[Title]) -> list[Listing]:
    """The lists that name the sections, in order. Those not `in_text` are to be set aside."""
    geometry = finder.geometry
    # Markup says what its headings are, and a list of links to them is the author's own text.
    if len(geometry.extraction.headings) > 1 or not (shaped := _shaped_like_contents(geometry)):
        return []
    listed = {
        index
        for listing in shaped
        if any(entry.led for entry in listing.entries)
        for index in range(listing.start, listing.end)
    }
    index = index_titles((title for title in titles if title.start not in listed), geometry)
    links = {link.line: link.target.page for link in geometry.extraction.links}
    proved = (_proved(listing, index, links, finder) for listing in shaped[:_MOST_LISTINGS])
    in_a_list = {index for listing in shaped for index in range(listing.start, listing.end)}
    return [
        _without_stray_end(listing, geometry)
        for listing in proved
        if listing and (listing.titled or _points_at_headings(listing, in_a_list, geometry))
    ]


def _points_at_headings(listing: Listing, in_a_list: set[int], geometry: Geometry) -> bool:
    """Whether a list with no heading of its own leads to sections.

    The steps of an algorithm, a register's values and a table's notes come back too: but in other
    such lists, under other numbers, or not on the pages that their last numbers would name.
    """
    entries, found = listing.entries, listing.found or {}
    led = sum(entry.led for entry in entries) > _LED_SHARE * len(entries)
    if not led and (_is_a_copy(listing) or _outshines_its_titles(listing, geometry)):
        return False
    offsets: Counter[int | None] = Counter()
    for place, match in found.items():
        entry, line = entries[place], geometry.lines[match.start]
        own, other = label_of(entry.title), label_of(line.bare.strip())
        is_renumbered = own and other and own.numbers[0].parts != other.numbers[0].parts
        if led or not (match.start in in_a_list or is_renumbered):
            has_page = entry.page is not None and geometry.typeset
            offsets[geometry.page(match.start) - (entry.page or 0) if has_page else None] += 1
    agreeing = sum(count for offset, count in offsets.items() if offset is None or count > 1)
    is_linked = any(listing.start <= link.line < listing.end for link in geometry.extraction.links)
    share = _FOUND_IF_LED if led else _AGREEING_SHARE
    return (offsets.total() if is_linked else agreeing) >= max(_FEWEST_UNTITLED, share * len(found))


def _outshines_its_titles(listing: Listing, geometry: Geometry) -> bool:
    """Whether most entries are larger than what they name. They are then the headings."""
    found, lines = listing.found or {}, geometry.lines
    larger = sum(
        lines[listing.entries[place].start].style.size > PROMINENT * lines[match.start].style.size
        for place, match in found.items()
    )
    return 2 * larger > len(found)


def _is_a_copy(listing: Listing) -> bool:
    """Whether the entries stand elsewhere just as close together, as in two like contracts."""
    found = sorted((listing.found or {}).items())
    close = sum(
        second.start - first.start <= listing.entries[later].start - listing.entries[place].start
        for (place, first), (later, second) in pairwise(found)
    )
    return close > _COPIED_SHARE * (len(found) - 1)


def _without_stray_end(listing: Listing, geometry: Geometry) -> Listing:
    """End a list before the lines after it that only happen to end in a number.

    Those are the ones without dots in a dotted list, and in any other the ones on a later page.
    """
    entries, found = listing.entries, listing.found
    if not found:
        return listing
    last = max(place for place, entry in enumerate(entries) if entry.led or place in found)
    if sum(entry.led for entry in entries) <= _LED_SHARE * len(entries):
        page = geometry.page(entries[last].start)
        last = max(p for p, entry in enumerate(entries) if geometry.page(entry.start) <= page)
    if last + 1 == len(entries) or entries[-1].end < listing.end:
        return listing
    return listing._replace(end=entries[last].end, entries=entries[: last + 1])


def _shaped_like_contents(geometry: Geometry) -> list[Listing]:
    found = [_with_heading(geometry, run) for run in paged_runs(geometry)]
    taken = {index for listing in found for index in range(listing.start, listing.end)}
    found += (_with_heading(geometry, run) for run in unpaged_runs(geometry, taken))
    return sorted(found, key=lambda listing: (listing.start, listing.end))


def _with_heading(geometry: Geometry, entries: list[ContentsEntry]) -> Listing:
    paged, index = any(entry.paged for entry in entries), entries[0].start
    for _ in range(_HEADING_REACH):
        if (index := geometry.before[index]) < 0:
            break
        text = geometry.lines[index].bare
        is_named = len(text) <= _LONGEST_HEADING and CONTENTS.fullmatch(text)
        if is_named and (paged or stands_as_heading(geometry, index)):
            return Listing(index, entries[-1].end, entries, True, paged)
    return Listing(entries[0].start, entries[-1].end, entries, False, paged)


def _proved(
    listing: Listing, index: TitleIndex, links: dict[int, int], finder: Finder
) -> Listing | None:
    """The list with the places of its titles; None if it is no contents page."""
    geometry, paged = finder.geometry, listing.paged
    entries = [entry for entry in listing.entries if not CAPTION.match(entry.title)]
    if listing.titled and CAPTIONS.search(geometry.lines[listing.start].bare):
        entries = []
    led = sum(entry.led for entry in listing.entries) > _LED_SHARE * len(listing.entries)
    listing = listing._replace(entries=entries)
    is_table = 2 * sum(geometry.in_table[entry.start] for entry in entries) > len(entries)
    if not (led or listing.titled or (not is_table and _titles_recur(listing, index, geometry))):
        return None
    skip = range(listing.start if paged else 0, listing.end)
    found = align(_wanted(entries, links), index, finder, skip)
    expected = sum(entry.paged or not paged for entry in entries)
    if len(found) >= max(_FEWEST_FOUND, (_FOUND_IF_LED if led else _FOUND_OTHERWISE) * expected):
        if paged:
            return listing._replace(found=found)
        end = past_page_numbers(geometry, entries, max(entries[place].end for place in found))
        return listing._replace(end=end, found=found, in_text=_is_in_text(listing, geometry))
    is_plain = paged and listing.titled and (led or len(entries) >= _FEWEST_UNPROVED)
    return listing if is_plain else None


def _is_in_text(listing: Listing, geometry: Geometry) -> bool:
    """Whether a list without page numbers belongs to the text, though it names sections.

    With no heading either, only its length or its place at the front makes it a contents page.
    """
    before = geometry.before[listing.start]
    if listing.titled or before < 0 or len(listing.entries) > _MOST_IN_TEXT:
        return False
    is_next = geometry.typeset and geometry.space[listing.start] != TOP
    if geometry.lines[before].bare.rstrip()[-1] in (":：.。" if is_next else ":："):
        return True
    if geometry.typeset:
        return geometry.page(listing.start) > _FRONT_PAGES
    return listing.start > _FRONT_LINES


def _titles_recur(listing: Listing, index: TitleIndex, geometry: Geometry) -> bool:
    """Whether the entries stand elsewhere as titles, and not just in a similar list."""

    def is_heading(title: Title) -> bool:
        is_dotted = title.label is not None and title.label.numbers[0].level > 1
        is_plain = geometry.typeset and title.look.style in geometry.text_styles and not is_dotted
        is_outside = not listing.start <= title.start < listing.end
        return is_outside and (listing.paged or not is_plain) and title.text[-1] not in ",;"

    namesakes = (index.get(spellings(entry.title)[-1], []) for entry in listing.entries)
    elsewhere = sum(any(map(is_heading, titles[-2:])) for titles in namesakes)
    return elsewhere >= _RECURRING_SHARE * len(listing.entries)


def _wanted(entries: Sequence[ContentsEntry], links: dict[int, int]) -> list[Wanted]:
    """The titles with their pages: those of the links if most have one, else the printed ones."""
    linked = [links.get(entry.start, links.get(entry.end - 1)) for entry in entries]
    if sum(page is not None for page in linked) > _LINKED_SHARE * len(entries):
        return [Wanted(entry.title, page) for entry, page in zip(entries, linked, strict=True)]
    return [Wanted(entry.title, entry.page) for entry in entries]
