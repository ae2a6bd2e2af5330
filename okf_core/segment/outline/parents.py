"""Which heading holds which, as this document's own habits show."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.segment.outline.node import Face, Node, by_lists
from okf_core.segment.outline.numbered import OUTERMOST, by_number, is_of_next_chapter
from okf_core.text.labels.numbers import DECIMAL, LETTERS
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import (
    ABSTRACT,
    BACK_MATTER,
    FRONT_MATTER,
    INDEX,
    NOTE_WORD,
    OVER_BACK_MATTER,
)

_NOTES = lazy_pattern(rf"\b{NOTE_WORD}\b")  # Only such a title holds the notes to accounts.
_MINOR = ("a.", "a)", "(a)", "i.", "i)", "(i)", "(1)")
_CHAPTERS = (DECIMAL, "chapter", "appendix")

_USUAL_LEVEL_SHARE = 1 / 25  # Of a face's numbers.
_MOST_REPEATS = (
    4  # A title that stands more often is a label, such as "Options" under each command.
)

_TEXT_BEFORE_APPENDICES = 0.1  # Of the lines. An earlier "Annex" is a mention, or the title.

_FEWEST_OPENING = 3
_FEWEST_SUBSECTIONS = 3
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
        self._cuts, self._geometry = cuts, geometry
        self._count = Counter(node.face for node in cuts)
        self._titles = Counter(node.mark.title for node in cuts)
        self._first = {node.face: node.mark.start for node in reversed(cuts)}
        self._stacked = Counter(
            (upper.face, lower.face)
            for upper, lower in pairwise(cuts)
            if geometry.after[upper.mark.body - 1] == lower.mark.start
        )
        self._opening = _opening_face(cuts, geometry)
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
        chapters = [node for number, node in firm if number.series == (self._top_scheme, 1)]
        self._chapters = (
            range(chapters[0].mark.start, chapters[-1].mark.start) if chapters else range(0)
        )
        self._among_chapters = {node.face for node in cuts if node.mark.start in self._chapters}
        begun = _TEXT_BEFORE_APPENDICES * len(geometry.lines)
        appendices = (node.mark.start for number, node in numbers if number.scheme == "appendix")
        self._appendices = next((at for at in appendices if at > begun), len(geometry.lines))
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

    @cached_property
    def _unnumbered(self) -> Counter[Face]:
        """How many ordinary headings without a number each face has."""
        nodes = (node for node in self._cuts if not node.number)
        return Counter(node.face for node in nodes if not BACK_MATTER.fullmatch(node.mark.title))

    def ancestors(self, path: Sequence[Node], node: Node) -> int:
        """How many of the open headings stay open."""
        if node.number and (kept := by_number(path, node, node.number)) is not None:
            return kept
        # What a list puts at this depth or lower is closed, with all that stands under it.
        closed = (
            place
            for place, upper in enumerate(path)
            if by_lists(upper, node) is False and not _is_part_of(upper, node)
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
        above, number = upper.number, node.number
        if above and number and upper.firm and node.firm and is_of_next_chapter(above, number):
            return False
        if (verdict := self._by_role(upper, node)) is not None:
            return verdict
        if (verdict := by_lists(upper, node)) is not None:
            return verdict
        if "contents" in upper.listed and self._is_too_minor_to_list(node):
            return True
        if "contents" in node.listed and self._is_too_minor_to_list(upper):
            return False
        marked = (upper.fixed or "underline" in upper.listed) and "underline" not in node.listed
        if marked and not self._geometry.typeset and upper.face.size >= node.face.size:
            return True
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
        if above and above.scheme in OUTERMOST and not (number and number.scheme in OUTERMOST):
            larger = (
                size >= (_PART_OVER_CHAPTER if number else _PART_OVER_UNNUMBERED) * node.face.size
            )
            if closing:
                is_one_of_several = self._count[upper.face] > 1
                return False if is_one_of_several and _is_after_the_parts(upper, node) else None
            return True if larger else None
        if above and above.scheme == "appendix" and not closing and self._is_enclosed(upper, node):
            return True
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
        is_inside = above and above.scheme == "appendix" and not INDEX.fullmatch(node.mark.title)
        if not closing or is_inside:
            return None
        return False if self._closes(upper, node) else None

    def _closes(self, upper: Node, node: Node) -> bool:
        """Whether an appendix or other back matter ends an open heading, whatever their looks."""
        if OVER_BACK_MATTER.search(upper.mark.title):
            return False
        # "References" may also be one subsection among others that are set like it.
        is_smaller = upper.face.size > sizes.LARGE * node.face.size
        if is_smaller and not node.number and self._unnumbered[node.face] >= _FEWEST_SUBSECTIONS:
            return False
        return node.face.size > _CLOSING_SIZE * upper.face.size

    def _is_enclosed(self, appendix: Node, node: Node) -> bool:
        """Whether a heading is of a form or a contract that an appendix prints in its own type."""
        is_new = self._first.get(node.face, node.mark.start) > self._appendices
        is_real = appendix.mark.start >= self._appendices
        return is_new and is_real and by_lists(appendix, node) is None

    def _is_back_matter(self, node: Node) -> bool:
        late = node.mark.start > self._last_number and self._titles[node.mark.title] <= 1
        return late and BACK_MATTER.fullmatch(node.mark.title) is not None

    def _by_look(self, upper: Node, node: Node) -> bool:
        """Decide by size, by the numbers that each face usually has, and by their order."""
        size, own = upper.face.size, node.face.size
        is_free = not (upper.number or node.number or upper.listed or upper.fixed)
        if node.face == self._opening and is_free and not self._stacked[upper.face, node.face]:
            return False
        chapter = node.firm and node.number and node.number.series == (self._top_scheme, 1)
        is_modest = size <= _ABOVE_CHAPTERS * own
        is_unnumbered = not (upper.number or upper.fixed)
        if chapter and is_unnumbered and (is_modest or self._is_before_the_chapters(upper, node)):
            return False
        is_division = upper.firm and upper.number and upper.number.named and size >= own
        if is_division and not node.number and node.mark.start < self._last_number:
            return True
        if abs(size - own) > _CLEARLY_DIFFERENT * own:
            return size > own
        votes = self._stacked[upper.face, node.face] - self._stacked[node.face, upper.face]
        if abs(size - own) > _DIFFERENT * own and abs(votes) < _VOTES_OVER_SIZE:
            return size > own
        if abs(votes) > _VOTES_SHARE * min(self._count[upper.face], self._count[node.face]):
            return votes > 0
        return self._prominence(upper.face) > self._prominence(node.face)

    def _is_before_the_chapters(self, upper: Node, chapter: Node) -> bool:
        """Whether a large heading is only the last of the front matter, and no part's title."""
        start, geometry = upper.mark.start, self._geometry
        return (
            chapter.mark.start == self._chapters.start
            and self._first.get(upper.face, start) < start
            and geometry.page(start) < geometry.page(chapter.mark.start)
            and geometry.after[upper.mark.body - 1] < chapter.mark.start
            and upper.face not in self._among_chapters
        )

    def _prominence(self, face: Face) -> tuple[float, ...]:
        first = self._first.get(face, len(self._geometry.lines))
        return (
            not face.run_in,
            face.size,
            face.bold,
            face.caps,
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
            if number.named:
                return node.step.first or number.scheme not in ("chapter", *OUTERMOST)
            # A list whose first heading was missed still stands where custom has it.
            return node.step.first or (number.scheme in _MINOR and above.scheme not in _MINOR)
        if above:
            if self._geometry.after[upper.mark.body - 1] == node.mark.start and above.level == 1:
                return True
            if "contents" in node.listed:
                return False
            inside = node.mark.start < self._last_number
            if above.level > 1:
                return inside or above.parts[0] > LETTERS or levels[:1] != [1]
            return inside and (len(levels) > 1 or (not levels and not above.named))
        if number:
            return number.level > 1 and levels[:1] != [number.level] and "contents" in upper.listed
        return node.look.style.color == self._geometry.body.color != upper.look.style.color


def _opening_face(cuts: Sequence[Node], geometry: Geometry) -> Face | None:
    """The face of the first page's sections, if it has several.

    A text doesn't begin with subsections, so larger titles later on only head a table or a plate.
    """
    first = cuts[:_FEWEST_OPENING]
    if len(first) < _FEWEST_OPENING or geometry.page(first[-1].mark.start) != 1:
        return None
    have_text = all(geometry.after[a.mark.body - 1] < b.mark.start for a, b in pairwise(first))
    are_alike = all(node.face == first[0].face and not node.number for node in first)
    return first[0].face if have_text and are_alike else None


def _is_after_the_parts(part: Node, back_matter: Node) -> bool:
    """Whether an appendix is the document's, and not that of the last of several parts."""
    is_last = part.step is not None and part.step.before is not None and part.step.after is None
    is_told = by_lists(part, back_matter) is not None or OVER_BACK_MATTER.search(part.mark.title)
    return is_last and back_matter.number is not None and not is_told


def _is_part_of(upper: Node, node: Node) -> bool:
    """Whether a named division follows a part. Contents often set the two flush."""
    above, number = upper.number, node.number
    if not (above and number and number.named and above.scheme in OUTERMOST):
        return False
    return number.scheme not in (*OUTERMOST, "appendix")


def _is_peer(upper: Node, node: Node) -> bool:
    """Whether a heading is set like an open one. It then takes that one's place."""
    same = upper.face == node.face and upper.look.style.color == node.look.style.color
    return same and not upper.step and not node.step and by_lists(upper, node) is None
