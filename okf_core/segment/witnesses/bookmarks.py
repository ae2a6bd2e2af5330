"""A PDF's bookmarks, placed by position and confirmed by title."""

from collections import Counter
from collections.abc import Sequence

from okf_core.layout.geometry import CONTENTS, Geometry
from okf_core.layout.targets import NEAR, distance_to, line_at
from okf_core.layout.titles.matching import Finder, Match
from okf_core.layout.titles.reading import title_at
from okf_core.model.extraction import Bookmark, Target
from okf_core.model.plan import Mark, Missing
from okf_core.segment.candidates.printed_heading import printed_mark
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.text.labels.numbers import label_of
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.titles import squash

CONFIRMED = "its bookmark points here"
MOVED = "its bookmark points near here"
UNCONFIRMED = "a bookmark points here, though the page words it otherwise"

_JUNK = {
    "file names": lazy_pattern(
        r"(?i).*\.(?:pdf|docx?|tiff?|jpe?g|png|rtf|odt|xlsx?|pptx?|indd|e?ps)"
    ),
    "page numbers": lazy_pattern(
        r"(?i)(?:(?:page|p|seite|side|sida|p[aá]gina|slide|scan)[\s._-]*)?\d+"
    ),
    "a word processor's anchors": lazy_pattern(r"\w*(?:_|[a-z][A-Z])\w*|(?i:bookmark) ?\d*"),
}
# Titles such as "Section_1" and "Section_2" say where something is, but not what.
_COUNTED_SHARE, _COUNTER_STEMS, _FEW_COUNTERS = 0.7, 3, 2

_FARTHEST = 10 * NEAR  # Farther is no worse.
_STANDS_OUT = 2  # A prominence that makes a line the heading anywhere on the page.
_LINES_OF_NEXT_PAGE = 8  # A target may be at the foot of the page before its heading.
_BY_POSITION_ALONE = 0.9  # A confidence.


def testify(evidence: Evidence) -> Testimony:
    geometry, finder = evidence.geometry, evidence.layout.finder
    bookmarks = geometry.extraction.bookmarks
    marks: dict[int, Mark] = {}
    placed: dict[int, Mark] = {}
    for place, bookmark in enumerate(bookmarks):
        if bookmark.target and (mark := _by_title(bookmark, bookmark.target, finder, marks)):
            marks[mark.start] = placed[place] = mark
    if junk := _junk(bookmarks, placed):
        return Testimony(distrust=junk)
    missing = []
    near = 0
    for place, bookmark in enumerate(bookmarks):
        title, depth, target = bookmark.title, bookmark.depth, bookmark.target
        reason = "it leads nowhere in this file"
        if target and place not in placed:
            start = line_at(geometry, target)
            reason = f"it points at page {target.page}, where no text is left for it"
            if start is not None and start not in marks and title:
                marks[start] = placed[place] = _unconfirmed(start, title, depth, geometry)
        if place in placed:
            near = placed[place].start
        else:
            missing.append(Missing("bookmark", title, depth, near, reason))
    return Testimony(_under_their_parents(bookmarks, placed), missing)


def _under_their_parents(bookmarks: Sequence[Bookmark], placed: dict[int, Mark]) -> list[Mark]:
    """The marks with their depths. A lost bookmark's children move up, or another adopts them."""
    marks = []
    path: list[int] = []
    for place, bookmark in enumerate(bookmarks):
        while path and path[-1] >= bookmark.depth:
            path.pop()
        if place in placed:
            path.append(bookmark.depth)
            marks.append(placed[place]._replace(depth=len(path)))
    return sorted(marks)


def _junk(bookmarks: Sequence[Bookmark], placed: dict[int, Mark]) -> str | None:
    """Why the tree is of no use, if its titles are not those of sections."""
    unprinted = [bookmark.title for place, bookmark in enumerate(bookmarks) if place not in placed]
    for name, pattern in _JUNK.items():
        titles = [b.title for b in bookmarks] if name == "page numbers" else unprinted
        if sum(bool(pattern.fullmatch(title)) for title in titles) > len(bookmarks) / 2:
            return f"their titles are {name}"
    counted = [t for t in unprinted if t[-1:].isdecimal() and not label_of(t)]
    stems = Counter(title.rstrip("0123456789") for title in counted)
    if sum(count for _, count in stems.most_common(_COUNTER_STEMS)) > max(
        _COUNTED_SHARE * len(bookmarks), _FEW_COUNTERS
    ):
        return "their titles are counters"
    return None


def _by_title(
    bookmark: Bookmark, target: Target, finder: Finder, taken: dict[int, Mark]
) -> Mark | None:
    """The heading that has a bookmark's title, near its target and not yet taken."""
    geometry = finder.geometry
    pages = geometry.extraction.pages
    page = pages[target.page - 1]
    pointed = line_at(geometry, target)

    def cost(match: Match) -> float:
        return (
            min(distance_to(geometry, target, match.start), _FARTHEST) / NEAR
            - finder.prominence(match)
            - (match.start == pointed)
        )

    def free(matches: list[Match]) -> list[Match]:
        return [
            match
            for match in matches
            if match.start not in taken
            and (
                (
                    distance_to(geometry, target, match.start) < NEAR
                    and not geometry.aside[match.start]
                )
                or finder.prominence(match) >= _STANDS_OUT
                or (match.whole and geometry.aside[match.start] == CONTENTS)
            )
        ]

    # Most bookmarks point at their title, and then the rest of the page needn't be read.
    matches = free(finder.matches(bookmark.title, [pointed])) if pointed is not None else []
    if not matches or target.y is None or finder.prominence(matches[0]) < _STANDS_OUT:
        end = (
            min(pages[target.page].end, page.end + _LINES_OF_NEXT_PAGE)
            if target.page < len(pages)
            else page.end
        )
        matches = free(finder.matches(bookmark.title, range(page.start, end)))
    if not matches:
        return None
    best = min(matches, key=cost)
    mark = printed_mark(geometry, best, bookmark.title, bookmark.depth, "bookmark", CONFIRMED)
    if mark.start in taken:
        mark = Mark(best.start, best.end, bookmark.title, bookmark.depth, ("bookmark",), CONFIRMED)
    return mark if pointed in (mark.start, best.start) else mark._replace(reason=MOVED)


def _unconfirmed(start: int, title: str, depth: int, geometry: Geometry) -> Mark:
    """A mark at the line that a bookmark points at, which has other words."""
    printed = title_at(geometry, start)
    label = label_of(printed.text)
    words = [squash(word) for word in (label.rest if label else printed.text).split()]
    shared = sum(word in squash(title) for word in words if word)
    # The line is the heading only if nothing that it says would be lost with it.
    body = printed.body if printed.whole and words and shared == len(words) else start
    return Mark(start, body, title, depth, ("bookmark",), UNCONFIRMED, _BY_POSITION_ALONE)
