"""What numbers alone say about which heading holds which."""

from collections.abc import Sequence

from okf_core.layout import sizes
from okf_core.segment.outline.node import Node, by_lists
from okf_core.text.labels.numbers import DECIMAL, LETTERS, Number

OUTERMOST = ("book", "part", "编", "編", "篇", "部", "卷", "편")
_MOST_SKIPPED = 2  # Numbers between two siblings.


def held_for(path: Sequence[Node], numbered: Node, stray: Node) -> int:
    """How many open headings must outlast a stray one, for a number that comes after it."""
    for place, upper in reversed(list(enumerate(path))):
        if not (upper.number and numbered.number):
            continue
        if _is_parent(upper.number, numbered.number):
            return place + 1
        if not _is_sibling(upper, upper.number, numbered, numbered.number):
            continue
        if upper.number.level > 1 or upper.number.scheme == "appendix":
            return place + 1
        # Between two chapters may stand the title of a part, or of one more group.
        if any(other.face == stray.face and not other.number for other in path[:place]):
            return 0
        if stray.face.size < sizes.LARGE * numbered.face.size:
            return place + (stray.face != numbered.face)
    return 0


def by_number(path: Sequence[Node], node: Node, number: Number) -> int | None:
    """How many open headings stay open, if a number is the sibling or the child of one."""
    numbered = [(place, upper, upper.number) for place, upper in enumerate(path) if upper.number]
    for place, upper, above in reversed(numbered):
        if _is_sibling(upper, above, node, number):
            return place
        if _is_parent(above, number):
            # The contents can put a heading without a number between the two.
            kept = place + 1
            while kept < len(path) and not path[kept].number and by_lists(path[kept], node):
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
    if (above.scheme in OUTERMOST and above.level == 1) or above.scheme.endswith(")"):
        return False
    dotted = number.scheme in (DECIMAL, above.scheme, "section", "§")
    return dotted and above.level < number.level and number.parts[: above.level] == above.parts


def is_of_next_chapter(above: Number, number: Number) -> bool:
    """Whether a number such as 4.1 or A.1 follows chapter 3, since a heading was missed."""
    is_chapter = above.series in ((DECIMAL, 1), ("chapter", 1))
    is_dotted = number.scheme == DECIMAL and number.level > 1
    first, chapter = number.parts[0], above.parts[0]
    return is_chapter and is_dotted and (first == chapter + 1 or first > LETTERS > chapter)
