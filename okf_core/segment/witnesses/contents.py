"""The printed contents: each entry names a heading, and none is one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from okf_core.model.extraction import Aside
from okf_core.model.plan import Mark, Missing
from okf_core.segment.aligning import Wanted, align
from okf_core.segment.blocks import Block
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.labels import DECIMAL, label_of, spellings
from okf_core.segment.layout import Layout
from okf_core.segment.listings import Listing, listings
from okf_core.segment.listings.entry import Entry
from okf_core.segment.matching import Match, index_blocks
from okf_core.segment.words import CAPTION, CAPTIONS, CONTENTS

_MOST_LISTINGS = 400


def testify(evidence: Evidence) -> Testimony:
    layout, finder = evidence.layout, evidence.finder
    # Markup says what its headings are, and a list of links to them is the author's own text.
    if len(layout.extraction.headings) > 1 or not (found := listings(layout)):
        return Testimony()
    listed = {
        index
        for listing in found
        if any(entry.led for entry in listing.entries)
        for index in range(listing.start, listing.end)
    }
    index = index_blocks([b for b in evidence.blocks if b.start not in listed], layout)
    links = {link.line: link.target.page for link in layout.extraction.links}
    marks: dict[int, Mark] = {}
    missing: list[Missing] = []
    asides: list[Aside] = []
    for listing in found[:_MOST_LISTINGS]:
        entries = [entry for entry in listing.entries if not CAPTION.match(entry.title)]
        if listing.titled and CAPTIONS.search(layout.lines[listing.start].bare):
            entries = []
        paged = any(entry.page is not None or entry.led for entry in listing.entries)
        led = sum(entry.led for entry in listing.entries) > len(listing.entries) / 3
        if not (led or listing.titled or _recur(entries, index, listing, paged, layout)):
            continue
        skip = range(listing.start if paged else 0, listing.end)
        placed = align(_wanted(entries, links), index, finder, skip)
        proven = len(placed) >= max(
            2,
            (0.3 if led else 0.6)
            * sum(entry.page is not None or entry.led or not paged for entry in entries),
        )
        if not proven and not (paged and listing.titled and (led or len(entries) > 5)):
            continue
        end = listing.end if paged else max(entries[place].end for place in placed)
        asides.append(Aside(listing.start, end, "contents"))
        if not proven:
            continue
        near = listing.end - 1
        # A chapter's own list, or one in an appendix, counts depths from somewhere else.
        general = listing.start < min(marks, default=listing.end)
        depths = _depths(entries, layout) if general else [0] * len(entries)
        for place, (entry, depth) in enumerate(zip(entries, depths, strict=True)):
            if place in placed and _is_heading(entry, placed[place], paged, layout):
                mark = _mark(entry, depth, placed[place], paged, evidence)
                near = mark.start
                if near not in marks or (general and depth):
                    marks[near] = mark
            elif (
                place not in placed
                and (entry.page is not None or label_of(entry.title))
                and entry.end <= end
                and _is_one_title(entry)
                and not CONTENTS.fullmatch(entry.title)
            ):
                where = f" for page {entry.page}" if entry.page else ""
                missing.append(Missing("contents", entry.title, depth, near, where))
    inside = {index for aside in asides for index in range(aside.start, aside.end)}
    kept = [marks[start] for start in marks if start not in inside]
    kept += [
        _own_heading(listing, layout)
        for listing in found
        if listing.titled and listing.start in inside
    ]
    return Testimony(sorted(kept), missing, sorted(asides))


def _is_one_title(entry: Entry) -> bool:
    """An entry that was read badly can't be said to be missing."""
    whole = entry.page is not None or entry.title[-1].isalpha()
    return whole and ". . ." not in entry.title and "...." not in entry.title


def _own_heading(listing: Listing, layout: Layout) -> Mark:
    """It goes with its list, but a person may want it as a section."""
    title, reason = layout.lines[listing.start].bare.strip(), "it heads a list that is set aside"
    return Mark(listing.start, listing.start + 1, title, 0, ("contents",), reason, 0.295)


def _recur(
    entries: Sequence[Entry],
    index: dict[str, list[Block]],
    listing: Listing,
    paged: bool,
    layout: Layout,
) -> bool:
    """Whether the titles stand elsewhere as headings, and not just in a similar list."""
    elsewhere = sum(
        any(
            not listing.start <= block.start < listing.end
            and (
                paged
                or block.look.style not in layout.text_styles
                or _is_dotted(block)
                or not layout.typeset
            )
            and block.title[-1] not in ",;"
            for block in index.get(spellings(entry.title)[-1], ())[-2:]
        )
        for entry in entries
    )
    return elsewhere >= 0.4 * len(entries)


def _is_dotted(block: Block) -> bool:
    return block.label is not None and len(block.label.numbers[0].parts) > 1


def _is_heading(entry: Entry, match: Match, paged: bool, layout: Layout) -> bool:
    """Between entries with page numbers stand the names of parts, but also those of authors."""
    if not paged or entry.page is not None or entry.led or label_of(entry.title):
        return True
    return layout.lines[match.start].style.size > 1.15 * layout.size


def _wanted(entries: Sequence[Entry], links: dict[int, int]) -> list[Wanted]:
    """An entry's link, where all have one, is surer than its printed page number."""
    linked = [links.get(entry.start, links.get(entry.end - 1)) for entry in entries]
    if sum(page is not None for page in linked) > 0.7 * len(entries):
        return [Wanted(entry.title, page) for entry, page in zip(entries, linked, strict=True)]
    return [Wanted(entry.title, entry.page) for entry in entries]


def _mark(entry: Entry, depth: int, match: Match, paged: bool, evidence: Evidence) -> Mark:
    mark = evidence.finder.mark(match, entry.title, depth, "contents", "listed in the contents")
    sure = paged or evidence.finder.prominence(match) > 1.5
    return mark._replace(confidence=confidence(9 if sure else 3))


def _depths(entries: Sequence[Entry], layout: Layout) -> list[int]:
    """By indent. Facing pages have different margins, which the numbers help to cancel."""
    lefts = [_left(entry, layout) for entry in entries]
    pages = [layout.page(entry.start) for entry in entries]
    edges: dict[int, float] = {}
    for entry, page in zip(entries, pages, strict=True):
        if entry.page is not None:
            edges[page] = max(edges.get(page, 0), layout.boxes[entry.end - 1][2])
    first = next(iter(edges.values()), 0)
    lefts = [left - edges.get(page, first) + first for left, page in zip(lefts, pages, strict=True)]
    if layout.typeset and max(lefts) - min(lefts) > 170:
        return [0] * len(entries)  # In columns.
    stops: list[float] = []
    last = -99.0
    for left in sorted(set(lefts)):
        if left - last > (3.5 if layout.typeset else 1):
            stops.append(left)
        last = left
    depths = [sum(stop <= left for stop in stops) for left in lefts]
    levels: dict[int, Counter[int]] = defaultdict(Counter)
    for entry, depth in zip(entries, depths, strict=True):
        if (label := label_of(entry.title)) and label.numbers[0].scheme == DECIMAL:
            levels[label.numbers[0].level][depth] += 1
    # Indents say nothing if there is but one, or if they contradict the numbers.
    usual = [
        {depth for depth, n in counts.items() if n > counts.total() / 5}
        for _, counts in sorted(levels.items())
    ]
    mixed = any(upper & lower for upper, lower in pairwise(usual))
    return [0] * len(entries) if len(stops) < 2 or mixed else depths


def _left(entry: Entry, layout: Layout) -> float:
    if layout.typeset:
        return layout.boxes[entry.start][0]
    text = layout.lines[entry.start].text
    return len(text) - len(text.lstrip())
