"""The printed contents: each entry names a heading, and none is one."""

from okf_core.layout import sizes
from okf_core.layout.contents.depths import entry_depths
from okf_core.layout.contents.listing import ContentsEntry, Listing
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.matching import Match
from okf_core.model.plan import Mark, Missing
from okf_core.segment.candidates.printed_heading import printed_mark
from okf_core.segment.evidence import CERTAIN, Evidence, Testimony, confidence
from okf_core.text import vocabulary
from okf_core.text.labels.numbers import label_of

_LIKELY = 3  # Points for a title that is listed without a page, and that hardly stands out.
_STANDS_OUT = 1.5  # Prominence.
_OWN_HEADING = 0.295  # Just under the confidence that earns a hint in a short document.


def testify(evidence: Evidence) -> Testimony:
    geometry = evidence.geometry
    marks: dict[int, Mark] = {}
    missing: list[Missing] = []
    for listing in evidence.layout.contents:
        if not (found := listing.found):
            continue
        near, entries = listing.end - 1, listing.entries
        # A chapter's own list, or one in an appendix, counts depths from somewhere else.
        general = listing.start < min(marks, default=listing.end)
        depths = (
            entry_depths(entries, geometry) if general else _local_depths(listing, marks, geometry)
        )
        for place, (entry, depth) in enumerate(zip(entries, depths, strict=True)):
            if place not in found and entry.end <= listing.end and _names_a_heading(entry):
                where = f" for page {entry.page}" if entry.page else ""
                missing.append(Missing("contents", entry.title, depth, near, where))
            elif place in found and _is_heading(entry, found[place], listing, geometry):
                mark = _mark(entry, depth, found[place], listing, evidence)
                near = mark.start
                if near not in marks or (general and depth):
                    marks[near] = mark
    listed = {i for listing in evidence.layout.contents for i in range(listing.start, listing.end)}
    kept = [mark for mark in marks.values() if mark.start not in listed]
    kept += (
        _own_heading(listing, geometry) for listing in evidence.layout.contents if listing.titled
    )
    return Testimony(sorted(kept), missing)


def _local_depths(listing: Listing, marks: dict[int, Mark], geometry: Geometry) -> list[int]:
    """The depths of a later list's entries, if they are all inside the section that it is in."""
    holder = marks.get(max((start for start in marks if start < listing.start), default=-1))
    starts = [match.start for match in (listing.found or {}).values()]
    if not (holder and holder.depth) or min(starts) < listing.start:
        return [0] * len(listing.entries)
    if any(
        holder.start < mark.start <= max(starts) and mark.depth <= holder.depth
        for mark in marks.values()
    ):
        return [0] * len(listing.entries)
    return [holder.depth + (depth or 1) for depth in entry_depths(listing.entries, geometry)]


def _names_a_heading(entry: ContentsEntry) -> bool:
    """Whether an entry was read well enough to say that its heading is missing."""
    is_whole = entry.page is not None or (label_of(entry.title) and entry.title[-1].isalpha())
    is_named = not (_has_leaders(entry.title) or vocabulary.CONTENTS.fullmatch(entry.title))
    return bool(is_whole) and is_named


def _has_leaders(text: str) -> bool:
    return ". . ." in text or "...." in text


def _own_heading(listing: Listing, geometry: Geometry) -> Mark:
    """A weak mark for a list's heading. It goes with its list, but a person may want a section."""
    title, reason = geometry.lines[listing.start].bare.strip(), "it heads a list that is set aside"
    return Mark(listing.start, listing.start + 1, title, 0, ("contents",), reason, _OWN_HEADING)


def _is_heading(entry: ContentsEntry, match: Match, listing: Listing, geometry: Geometry) -> bool:
    """Whether a match is a heading. Between paged entries stand parts' names, but authors' too."""
    line = geometry.lines[match.start]
    if line.text[-1:].isdecimal() and _has_leaders(line.text):  # It is in another list.
        return False
    if not listing.paged or entry.paged or label_of(entry.title):
        return True
    return line.style.size > sizes.PROMINENT * geometry.size


def _mark(
    entry: ContentsEntry, depth: int, match: Match, listing: Listing, evidence: Evidence
) -> Mark:
    mark = printed_mark(
        evidence.geometry, match, entry.title, depth, "contents", "listed in the contents"
    )
    is_sure = listing.paged or evidence.layout.finder.prominence(match) > _STANDS_OUT
    return mark._replace(confidence=confidence(CERTAIN if is_sure else _LIKELY))
