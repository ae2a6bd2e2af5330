"""A PDF's bookmarks, placed by position and confirmed by title."""

import re
from collections import Counter
from collections.abc import Sequence

from okf_core.model.extraction import Bookmark, Target
from okf_core.model.plan import Mark, Missing
from okf_core.segment.blocks import block_at
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.segment.labels import label_of, squash
from okf_core.segment.layout import CONTENTS, FURNITURE, Layout
from okf_core.segment.matching import Finder, Match

CONFIRMED = "its bookmark points here"
MOVED = "its bookmark points near here"
UNCONFIRMED = "a bookmark points here, though the page words it otherwise"

_JUNK = {
    "file names": re.compile(
        r"(?i).*\.(?:pdf|docx?|tiff?|jpe?g|png|rtf|odt|xlsx?|pptx?|indd|e?ps)"
    ),
    "page numbers": re.compile(
        r"(?i)(?:(?:page|p|seite|side|sida|p[aá]gina|slide|scan)[\s._-]*)?\d+"
    ),
    "a word processor's anchors": re.compile(r"\w*(?:_|[a-z][A-Z])\w*|(?i:bookmark) ?\d*"),
}
_NEAR = 40  # Points


def testify(evidence: Evidence) -> Testimony:
    layout, finder = evidence.layout, evidence.finder
    bookmarks = layout.extraction.bookmarks
    marks: dict[int, Mark] = {}
    placed: dict[int, Mark] = {}
    for place, bookmark in enumerate(bookmarks):
        if bookmark.target and (mark := _by_title(bookmark, bookmark.target, finder, marks)):
            marks[mark.start] = placed[place] = mark
    if junk := _junk(bookmarks, placed):
        return Testimony(distrust=junk)
    missing = []
    near = 0
    for place, (title, depth, target) in enumerate(bookmarks):
        reason = "it leads nowhere in this file"
        if target and place not in placed:
            start = _by_position(target, layout)
            reason = f"it points at page {target.page}, where no text is left for it"
            if start is not None and start not in marks and title:
                marks[start] = placed[place] = _unconfirmed(start, title, depth, layout)
        if place in placed:
            near = placed[place].start
        else:
            missing.append(Missing("bookmark", title, depth, near, reason))
    return Testimony(_under_their_parents(bookmarks, placed), missing)


def _under_their_parents(bookmarks: Sequence[Bookmark], placed: dict[int, Mark]) -> list[Mark]:
    """The children of a lost bookmark move up, so that the section before doesn't adopt them."""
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
    unprinted = [bookmark.title for place, bookmark in enumerate(bookmarks) if place not in placed]
    for name, pattern in _JUNK.items():
        titles = [b.title for b in bookmarks] if name == "page numbers" else unprinted
        if sum(bool(pattern.fullmatch(title)) for title in titles) > len(bookmarks) / 2:
            return f"their titles are {name}"
    # "Section_1", "Section_2" and so on say where something is, but not what.
    counted = [t for t in unprinted if t[-1:].isdecimal() and not label_of(t)]
    stems = Counter(title.rstrip("0123456789") for title in counted)
    if sum(count for _, count in stems.most_common(3)) > max(0.7 * len(bookmarks), 2):
        return "their titles are counters"
    return None


def _by_title(
    bookmark: Bookmark, target: Target, finder: Finder, taken: dict[int, Mark]
) -> Mark | None:
    layout = finder.layout
    pages = layout.extraction.pages
    page = pages[target.page - 1]
    pointed = _by_position(target, layout)

    def distance(match: Match) -> float:
        left, top, right, bottom = layout.boxes[match.start]
        if match.start >= page.end:
            return top / 4 + (page.height - (target.y or 0)) / 2
        if target.y is None:
            return top / 20
        aside = _NEAR if target.x is not None and right < target.x - 5 else 0
        aside += 15 if target.x is not None and left > target.x + page.width / 3 else 0
        return aside + (
            max(top - target.y, 0) if bottom >= target.y - 1 else 2 * (target.y - bottom)
        )

    def cost(match: Match) -> float:
        return (
            min(distance(match), 400) / _NEAR - finder.prominence(match) - (match.start == pointed)
        )

    def free(matches: list[Match]) -> list[Match]:
        return [
            match
            for match in matches
            if match.start not in taken
            and (
                (distance(match) < _NEAR and not layout.aside[match.start])
                or finder.prominence(match) >= 2
                or (match.whole and layout.aside[match.start] == CONTENTS)
            )
        ]

    # Most bookmarks point at their title, and then the rest of the page needn't be read.
    matches = free(finder.matches(bookmark.title, [pointed])) if pointed is not None else []
    if not matches or target.y is None or finder.prominence(matches[0]) < 2:
        end = min(pages[target.page].end, page.end + 8) if target.page < len(pages) else page.end
        matches = free(finder.matches(bookmark.title, range(page.start, end)))
    if not matches:
        return None
    best = min(matches, key=cost)
    mark = finder.mark(best, bookmark.title, bookmark.depth, "bookmark", CONFIRMED)
    if mark.start in taken:
        mark = Mark(best.start, best.end, bookmark.title, bookmark.depth, ("bookmark",), CONFIRMED)
    return mark if pointed in (mark.start, best.start) else mark._replace(reason=MOVED)


def _by_position(target: Target, layout: Layout) -> int | None:
    """The nearest line at or below the target, in its column; else the first of the next page."""
    pages = layout.extraction.pages
    page = pages[target.page - 1]
    free = [i for i in range(page.start, page.end) if layout.aside[i] != FURNITURE]
    if target.y is None:
        return free[0] if free else None
    x, y, boxes = target.x or 0, target.y, layout.boxes
    below = [i for i in free if boxes[i][3] - 0.2 * layout.lines[i].style.size >= y - 1]
    if below:
        return min(
            below,
            key=lambda i: (
                max(boxes[i][1] - y, 0)
                + (500 if boxes[i][2] < x - 5 else max(boxes[i][0] - x, 0) / 8)
            ),
        )
    following = layout.after[free[-1]] if free else -1
    return following if following >= 0 and layout.page(following) == target.page + 1 else None


def _unconfirmed(start: int, title: str, depth: int, layout: Layout) -> Mark:
    block = block_at(layout, start)
    label = label_of(block.title)
    words = [squash(word) for word in (label.rest if label else block.title).split()]
    shared = sum(word in squash(title) for word in words if word)
    # The line is the heading only if nothing that it says would be lost with it.
    body = block.body if block.whole and words and shared == len(words) else start
    return Mark(start, body, title, depth, ("bookmark",), UNCONFIRMED, 0.9)
