"""Which heading holds which, as this document's own habits show."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.segment.outline.node import Face, Node
from okf_core.text.labels.numbers import DECIMAL, LETTERS, Number
from okf_core.text.vocabulary import ABSTRACT, BACK_MATTER, FRONT_MATTER, NOTE_WORD

_OUTERMOST = ("book", "part", "编", "編", "篇", "部", "卷", "편")
_NOTES = re.compile(rf"\b{NOTE_WORD}\b")  # Only such a title holds the notes to accounts.
_CHAPTERS = (DECIMAL, "chapter", "appendix")

_USUAL_LEVEL_SHARE = 1 / 25  # Of a face's numbers.
_MOST_REPEATS = (
    4  # A title that stands more often is a label, such as "Options" under each command.
)
_MOST_SKIPPED = 2  # Numbers between two siblings.

_FEWEST_LISTED = 6  # Headings, for contents that say something by what they leave out.
_LISTED_SHARE = 0.6  # Of a face's headings. If more are listed, the others were only missed.

# Ratios of two headings' sizes.
_PART_OVER_CHAPTER, _PART_OVER_UNNUMBERED = 0.8, 1.05
_CLOSING_SIZE = 0.7  # Smaller back matter belongs to its chapter.
_ABOVE_CHAPTERS = 1.08
_CLEARLY_DIFFERENT, _DIFFERENT = 0.17, 0.04  # As shares of the lower one's size.

# A heading with another right under it is a vote that its face is above that one's.
_VOTES_OVER_SIZE = 3
_VOTES_SHARE = 0.12


class Precedence:
    def __init__(self, cuts: Sequence[Node], geometry: Geometry) -> None:
        self._geometry = geometry
        self._count = Counter(node.face for node in cuts)
        self._titles = Counter(node.mark.title for node in cuts)
        self._first = {node.face: node.mark.start for node in reversed(cuts)}
        self._stacked = Counter(
            (upper.face, lower.face)
            for upper, lower in pairwise(cuts)
            if geometry.after[upper.mark.body - 1] == lower.mark.start
        )
        listed = [node for node in cuts if "contents" in node.listed]
        self._listed = Counter(node.face for node in listed)
        self._last_listed = listed[-1].mark.start if len(listed) >= _FEWEST_LISTED else 0
        self._largest_listed = max((face.size for face in self._listed), default=0)
        self._listed_series = {node.number.series for node in listed if node.number}
        numbers = [(node.number, node) for node in cuts if node.number]
        firm = [(number, node) for number, node in numbers if node.firm]
        self._top_scheme = firm[0][0].scheme if firm else ""
        main = [
            n.mark.start
            for number, n in firm
            if number.scheme != "appendix" and number.parts[0] < LETTERS
        ]
        self._last_number = max(main, default=0)
        levels: dict[Face, Counter[int]] = defaultdict(Counter)
        # Under "I." and "A.", a "1." is far from the top.
        lettered = self._top_scheme in ("I.", "A.", "一、")
        for number, node in numbers:
            if number.scheme in _CHAPTERS and not (lettered and number.series == (DECIMAL, 1)):
                levels[node.face][number.level] += 1
        self._levels = {
            face: sorted(
                level
                for level, count in counts.items()
                if count > _USUAL_LEVEL_SHARE * counts.total()
            )
            for face, counts in levels.items()
        }

    def ancestors(self, path: Sequence[Node], node: Node) -> int:
        """How many of the open headings stay open."""
        if node.number and (kept := _by_number(path, node, node.number)) is not None:
            return kept
        # What a list puts at this depth or lower is closed, with all that stands under it.
        closed = (
            place
            for place, upper in enumerate(path)
            if _by_lists(upper, node) is False and not _is_part_of(upper, node)
        )
        kept = next(closed, len(path)) if node.listed else len(path)
        while kept and not self._holds(path[kept - 1], node):
            kept -= 1
            is_below = "contents" in node.listed and self._is_too_minor_to_list(path[kept])
            if _is_peer(path[kept], node) and not (is_below or self._is_back_matter(node)):
                break
        return kept

    def _holds(self, upper: Node, node: Node) -> bool:
        """Whether an open heading is above a new one. The surest kind of evidence decides."""
        if (verdict := self._by_role(upper, node)) is not None:
            return verdict
        if (verdict := _by_lists(upper, node)) is not None:
            return verdict
        if "contents" in upper.listed and self._is_too_minor_to_list(node):
            return True
        if "contents" in node.listed and self._is_too_minor_to_list(upper):
            return False
        marked = (upper.fixed or "underline" in upper.listed) and "underline" not in node.listed
        if marked and not self._geometry.typeset and upper.face.size >= node.face.size:
            return True
        above, number = upper.number, node.number
        if (
            above
            and number
            and above.scheme == number.scheme == DECIMAL
            and min(above.level, number.level) > 1
        ):
            return above.level < number.level
        return (
            self._holds_alike(upper, node)
            if upper.face == node.face
            else self._by_look(upper, node)
        )

    def _is_too_minor_to_list(self, node: Node) -> bool:
        """Whether the contents leave a heading out on purpose, as they do most of its face."""
        return (
            not (node.fixed or node.listed)
            and node.mark.start < self._last_listed
            and self._listed[node.face] < _LISTED_SHARE * self._count[node.face]
            and node.face.size <= _ABOVE_CHAPTERS * self._largest_listed
            and not (node.number and node.number.series in self._listed_series)
            and not (FRONT_MATTER.fullmatch(node.mark.title) or self._is_back_matter(node))
        )

    def _by_role(self, upper: Node, node: Node) -> bool | None:
        """Decide by role: a part holds chapters, an abstract none, and back matter closes them."""
        above, number, size = upper.number, node.number, upper.face.size
        closing = number.scheme == "appendix" if number else self._is_back_matter(node)
        if above and above.scheme in _OUTERMOST and not (number and number.scheme in _OUTERMOST):
            larger = (
                size >= (_PART_OVER_CHAPTER if number else _PART_OVER_UNNUMBERED) * node.face.size
            )
            return True if larger and not closing else None
        if number and number.scheme == "note" and not above:
            return _NOTES.search(upper.mark.title) is not None
        if (
            upper.firm
            and not node.firm
            and not number
            and self._titles[node.mark.title] > _MOST_REPEATS
        ):
            return True
        if (
            self._count[upper.face] == 1
            and not node.face.run_in
            and ABSTRACT.fullmatch(upper.mark.title)
        ):
            return False
        appendix = (above and above.scheme == "appendix") or upper.mark.title.endswith(
            ("ices", "xes")
        )
        return False if closing and not appendix and node.face.size > _CLOSING_SIZE * size else None

    def _is_back_matter(self, node: Node) -> bool:
        late = node.mark.start > self._last_number and self._titles[node.mark.title] <= 1
        return late and BACK_MATTER.fullmatch(node.mark.title) is not None

    def _by_look(self, upper: Node, node: Node) -> bool:
        """Decide by size, by the numbers that each face usually has, and by their order."""
        size, own = upper.face.size, node.face.size
        chapter = node.firm and node.number and node.number.series == (self._top_scheme, 1)
        if chapter and not upper.number and not upper.fixed and size <= _ABOVE_CHAPTERS * own:
            return False
        is_division = upper.firm and upper.number and upper.number.named and size >= own
        if is_division and not node.number and node.mark.start < self._last_number:
            return True
        if abs(size - own) > _CLEARLY_DIFFERENT * own:
            return size > own
        mine, theirs = self._levels.get(node.face), self._levels.get(upper.face)
        if mine and theirs and (mine[0] > theirs[-1] or mine[-1] < theirs[0]):
            return mine[0] > theirs[-1]
        votes = self._stacked[upper.face, node.face] - self._stacked[node.face, upper.face]
        if abs(size - own) > _DIFFERENT * own and abs(votes) < _VOTES_OVER_SIZE:
            return size > own
        if abs(votes) > _VOTES_SHARE * min(self._count[upper.face], self._count[node.face]):
            return votes > 0
        return self._prominence(upper.face) > self._prominence(node.face)

    def _prominence(self, face: Face) -> tuple[float, ...]:
        first = self._first.get(face, len(self._geometry.lines))
        return (
            not face.run_in,
            face.size,
            face.bold,
            face.caps,
            not face.italic,
            -face.indent,
            -first,
        )

    def _holds_alike(self, upper: Node, node: Node) -> bool:
        """Decide by numbers and colours, for two headings of one face."""
        above, number = upper.number, node.number
        levels = self._levels.get(upper.face, [])
        if above and number and node.step:
            if above.scheme == "appendix" and not number.named:
                return True
            if number.scheme == "appendix" or above.series == number.series:
                return False
            if above.scheme in _CHAPTERS and number.scheme in _CHAPTERS:
                return above.level < number.level
            return node.step.first or (
                number.named and number.scheme not in ("chapter", *_OUTERMOST)
            )
        if above:
            if "contents" in node.listed:
                return False
            inside = node.mark.start < self._last_number
            if above.level > 1:
                return inside or above.parts[0] > LETTERS or levels[:1] != [1]
            return inside and (len(levels) > 1 or (not levels and not above.named))
        if number:
            return number.level > 1 and levels[:1] != [number.level] and "contents" in upper.listed
        return node.look.style.color == self._geometry.body.color != upper.look.style.color


def held_for(path: Sequence[Node], numbered: Node, stray: Node) -> int:
    """How many open headings must outlast an unnumbered one, for a number that comes after it."""
    for place, upper in reversed(list(enumerate(path))):
        if upper.number and numbered.number:
            if _is_parent(upper.number, numbered.number):
                return place + 1
            # The title of a part may stand between two chapters.
            dotted = upper.number.level > 1
            small = dotted or stray.face.size < sizes.LARGE * numbered.face.size
            if small and _is_sibling(upper, upper.number, numbered, numbered.number):
                return place + (dotted or stray.face != numbered.face)
    return 0


def _by_number(path: Sequence[Node], node: Node, number: Number) -> int | None:
    """How many open headings stay open, if a number is the sibling or the child of one."""
    numbered = [(place, upper, upper.number) for place, upper in enumerate(path) if upper.number]
    for place, upper, above in reversed(numbered):
        if _is_sibling(upper, above, node, number):
            return place
        if _is_parent(above, number):
            # The contents can put a heading without a number between the two.
            kept = place + 1
            while kept < len(path) and not path[kept].number and _by_lists(path[kept], node):
                kept += 1
            return kept
    for place, upper, above in reversed(numbered):
        restarts = above.series == number.series and number.level == 1 and upper.face == node.face
        if restarts and all(other.face.size <= node.face.size for other in path[place:]):
            return place
    return None


def _is_sibling(upper: Node, above: Number, node: Node, number: Number) -> bool:
    if above.scheme == number.scheme == "appendix" and max(above.parts + number.parts) < LETTERS:
        return above.parts[0] < number.parts[0] or above.level == number.level  # "Exhibit 31.1"
    if above.scheme != number.scheme or above.parts[:-1] != number.parts[:-1]:
        return False
    step = number.parts[-1] - above.parts[-1]
    if number.level > 1 or number.named:
        return step > 0 or (step == 0 and upper.face == node.face)
    return 0 < step <= 1 + _MOST_SKIPPED and abs(upper.face.size - node.face.size) < 1


def _is_parent(above: Number, number: Number) -> bool:
    if (above.scheme in _OUTERMOST and above.level == 1) or above.scheme.endswith(")"):
        return False
    dotted = number.scheme in (DECIMAL, above.scheme, "section", "§")
    return dotted and above.level < number.level and number.parts[: above.level] == above.parts


def _is_part_of(upper: Node, node: Node) -> bool:
    """Whether a named division follows a part. Contents often set the two flush."""
    above, number = upper.number, node.number
    if not (above and number and number.named and above.scheme in _OUTERMOST):
        return False
    return number.scheme not in (*_OUTERMOST, "appendix")


def _is_peer(upper: Node, node: Node) -> bool:
    """Whether a heading is set like an open one. It then takes that one's place."""
    same = upper.face == node.face and upper.look.style.color == node.look.style.color
    return same and not upper.step and not node.step and _by_lists(upper, node) is None


def _by_lists(upper: Node, node: Node) -> bool | None:
    """Whether a witness that tells the depth of both has the first above the second."""
    for witness, depth in node.listed.items():
        if depth and upper.listed.get(witness):
            return upper.listed[witness] < depth
    return None
