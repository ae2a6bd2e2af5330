"""Which lists of titles have proved themselves on this document.

Only such a list makes a fix safe. The steps of an algorithm can pass for a contents page, and a
reference can belong to another document; a few of their titles are then found by chance.
"""

from collections.abc import Iterable, Mapping

from okf_core.layout.contents.listing import Listing
from okf_core.model.plan import Mark
from okf_core.segment.evidence import EVEN, Testimony
from okf_core.segment.witnesses.bookmarks import UNCONFIRMED
from okf_core.text.labels.numbers import label_of

_MOST = 0.5  # Of a list's entries.


def proved_lines(
    said: Mapping[str, Testimony], contents: Iterable[Listing], weighed: Iterable[Mark]
) -> frozenset[int]:
    """The first lines of the headings that a proved list names.

    A list is proved if most of its entries were found as headings. Contents and references are
    only ever placed in order, and bookmarks where they point.
    """
    listed = {index: mark.start for mark in said["contents"].marks for index in _lines(mark)}
    seconded = {i for mark in weighed if _is_seconded(mark) for i in _lines(mark)} if listed else ()
    proved: set[int] = set()
    for listing in contents:
        starts = [match.start for match in (listing.found or {}).values()]
        expected = sum(entry.paged or not listing.paged for entry in listing.entries)
        if sum(index in seconded for index in starts) > _MOST * expected:
            proved.update(listed[index] for index in starts if index in listed)
    for testimony in (said["bookmark"], said["reference"]):
        found = [mark.start for mark in testimony.marks if mark.reason != UNCONFIRMED]
        if len(found) > _MOST * (len(testimony.marks) + len(testimony.missing)):
            proved.update(found)
    return frozenset(proved)


def _is_seconded(mark: Mark) -> bool:
    """Whether more than the contents speak for a heading. Steps and notes are numbered 1, 2 too."""
    if mark.confidence > EVEN and not {"contents", "numbering"}.issuperset(mark.witnesses):
        return True
    label = label_of(mark.title) if "numbering" in mark.witnesses else None
    return label is not None and (label.numbers[0].level > 1 or label.numbers[0].named)


def _lines(mark: Mark) -> range:
    return range(mark.start, max(mark.body, mark.start + 1))
