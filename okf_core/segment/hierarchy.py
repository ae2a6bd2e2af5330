"""Give each cut its depth: by its number, by the lists that name it, and by its look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from okf_core.model.plan import Mark
from okf_core.segment.blocks import Look
from okf_core.segment.labels import BARE_LETTER, DECIMAL, LETTERS, Number, label_of
from okf_core.segment.layout import Layout
from okf_core.segment.sequences import Step, follow
from okf_core.segment.words import BACK_MATTER

_OUTERMOST = ("book", "part", "编", "編", "篇", "部", "卷", "편")

Face = tuple[float, bool, bool, bool, bool, int]


@dataclass(slots=True, eq=False)
class Node:
    mark: Mark
    look: Look
    cut: bool  # False for a mark that only asks what depth it would have.
    fixed: bool  # Whether the file declares its depth.
    listed: dict[str, int]  # Its depth by each witness that tells one.
    step: Step | None = None
    depth: int = 0
    # Its look, less the font and colour, which can change with the script or the chapter.
    face: Face = field(init=False)

    @property
    def number(self) -> Number | None:
        return self.step.number if self.step else None

    @property
    def firm(self) -> bool:
        """Whether more than its look speaks for it."""
        witnesses = self.mark.witnesses if self.cut else ()
        if self.fixed or "contents" in witnesses or "underline" in witnesses or "tag" in witnesses:
            return True
        return "numbering" in witnesses and self.mark.confidence > 0.95

    def __post_init__(self) -> None:
        style, caps, run_in, indent = self.look
        self.face = round(style.size * 2) / 2, style.bold, style.italic, caps, run_in, indent


def set_depths(nodes: Sequence[Node], layout: Layout) -> None:
    cuts = [node for node in nodes if node.cut]
    for group in (nodes, cuts) if len(nodes) > len(cuts) else (cuts,):
        steps = follow([label_of(node.mark.title) for node in group], [()] * len(group))
        for node, step in zip(group, steps, strict=True):
            node.step = step if step and _is_counted(step) else None
    _name_appendices(cuts)
    order = _Order(cuts, layout)
    path: list[Node] = []
    for node, (declared, numbered) in zip(nodes, _what_follows(nodes), strict=True):
        if node.fixed:
            node.depth = node.mark.depth
        else:
            kept = order.ancestors(path, node)
            if numbered and not node.number and not (node.firm and node.listed.get("contents", 1)):
                # A word in a figure can be larger than any heading, and must not part 4 from 4.1.
                kept = max(kept, order.numbered_ancestors(path, numbered, node))
            # What is added must not take a declared heading from its parent.
            node.depth = max(path[kept - 1].depth + 1 if kept else 1, declared)
        if node.cut:
            while path and path[-1].depth >= node.depth:
                path.pop()
            path.append(node)


def _what_follows(nodes: Sequence[Node]) -> list[tuple[int, Node | None]]:
    """For each node, the next declared depth and the next cut that is firmly numbered."""
    following = []
    depth, numbered = 1, None
    for node in reversed(nodes):
        following.append((depth, numbered))
        depth = node.mark.depth if node.fixed else depth
        numbered = node if node.cut and node.firm and node.number else numbered
    return following[::-1]


def _name_appendices(cuts: Sequence[Node]) -> None:
    """Where "A." has "A.1" under it, the letters go on from the chapters' numbers."""
    lettered = [n.step for n in cuts if n.step and n.step.number.scheme in ("A.", BARE_LETTER)]
    if any(step.child is not None or step.number.scheme == BARE_LETTER for step in lettered):
        for step in lettered:
            step.number = step.number._replace(scheme="appendix")


def _is_counted(step: Step) -> bool:
    """A title may begin with a number that is no label, as "100 years of light" does."""
    tied = (step.before, step.after, step.child) != (None, None, None)
    if step.number.scheme == BARE_LETTER:
        return (
            step.child is not None
            or step.after is not None
            or (step.before is not None and not step.skipped)
        )
    return tied or step.first or step.number.named or len(step.number.parts) > 1


def _level(number: Number) -> int:
    return len(number.parts)


def _series(number: Number) -> tuple[str, int]:
    return number.scheme, _level(number)


class _Order:
    """Which heading holds which, as this document's own habits show."""

    def __init__(self, cuts: Sequence[Node], layout: Layout) -> None:
        self.layout = layout
        levels: dict[Face, Counter[int]] = defaultdict(Counter)
        self.stacked: Counter[tuple[Face, Face]] = Counter()
        self.first: dict[Face, int] = {}
        self.count = Counter(node.face for node in cuts)
        self.top_scheme = ""
        self.last_number = 0
        self.titles = Counter(node.mark.title.casefold() for node in cuts)
        for node in cuts:
            self.first.setdefault(node.face, node.mark.start)
            if node.number and node.firm:
                self.top_scheme = self.top_scheme or node.number.scheme
                if node.number.scheme != "appendix" and node.number.parts[0] < LETTERS:
                    self.last_number = node.mark.start
            if node.number and self._is_chapter_number(node.number):
                levels[node.face][_level(node.number)] += 1
        for upper, lower in pairwise(cuts):
            if layout.after[upper.mark.body - 1] == lower.mark.start:
                self.stacked[upper.face, lower.face] += 1
        self.levels = {
            face: sorted(level for level, count in counts.items() if count > counts.total() / 25)
            for face, counts in levels.items()
        }

    def _is_chapter_number(self, number: Number) -> bool:
        """Under "I." and "A.", a "1." is far from the top."""
        if number.scheme == DECIMAL:
            return _level(number) > 1 or self.top_scheme not in ("I.", "A.", "一、")
        return number.scheme in ("chapter", "appendix")

    def ancestors(self, path: Sequence[Node], node: Node) -> int:
        """How many of the open headings stay open."""
        if number := node.number:
            for place in reversed(range(len(path))):
                if other := path[place].number:
                    if self._is_sibling(path[place], other, node, number):
                        return place
                    if self._is_parent(path[place], other, node, number):
                        return self._below(path, place + 1, node)
            for place, upper in reversed(list(enumerate(path))):
                # Its series begins again.
                if (
                    upper.number
                    and _series(upper.number) == _series(number)
                    and upper.face == node.face
                    and _level(number) == 1
                ):
                    if not any(other.face[0] > node.face[0] for other in path[place + 1 :]):
                        return place
        kept = len(path)
        while kept and not self._holds(path[kept - 1], node):
            kept -= 1
            if self._is_peer(path[kept], node):
                break
        return kept

    def numbered_ancestors(self, path: Sequence[Node], node: Node, stray: Node) -> int:
        """How many of the open headings are needed to hold a dotted number."""
        for place in reversed(range(len(path))):
            other = path[place].number
            if other and node.number:
                if self._is_parent(path[place], other, node, node.number):
                    return place + 1
                # Nor may it part two siblings, unless it is as large as the title of a part.
                small = stray.face[0] < 1.1 * node.face[0] or _level(other) > 1
                if small and self._is_sibling(path[place], other, node, node.number):
                    return place + (stray.face != node.face or _level(other) > 1)
        return 0

    def _below(self, path: Sequence[Node], kept: int, node: Node) -> int:
        """A heading without a number can stand between a number and its parent."""
        while kept < len(path) and not path[kept].number and self._by_lists(path[kept], node):
            kept += 1
        return kept

    def _is_sibling(self, upper: Node, other: Number, node: Node, number: Number) -> bool:
        if _series(other) != _series(number) or other.parts[:-1] != number.parts[:-1]:
            return False
        step = number.parts[-1] - other.parts[-1]
        if len(number.parts) > 1 or number.named:
            return step >= 0 and (step > 0 or upper.face == node.face)
        return 0 < step <= 3 and abs(upper.face[0] - node.face[0]) < 1

    def _is_parent(self, upper: Node, other: Number, node: Node, number: Number) -> bool:
        level = _level(other)
        dotted = number.scheme in (DECIMAL, other.scheme, "section", "§")
        if other.scheme in _OUTERMOST and level == 1:
            return False
        return dotted and level < _level(number) and number.parts[:level] == other.parts[:level]

    def _is_peer(self, upper: Node, node: Node) -> bool:
        """A heading that is set like an open one takes its place, whatever stands above that."""
        same = upper.face == node.face and upper.look.style.color == node.look.style.color
        return same and not upper.number and not node.number and self._by_lists(upper, node) is None

    def _by_lists(self, upper: Node, node: Node) -> bool | None:
        for witness, depth in node.listed.items():
            if depth and upper.listed.get(witness):
                return upper.listed[witness] < depth
        return None

    def _holds(self, upper: Node, node: Node) -> bool:
        above, number = upper.number, node.number
        closing = number.scheme == "appendix" if number else self._is_back_matter(node)
        if above and above.scheme in _OUTERMOST and not (number and number.scheme in _OUTERMOST):
            if not closing and upper.face[0] >= (0.8 if number else 1.05) * node.face[0]:
                return True
        elif closing and not (above and above.scheme == "appendix") and self._is_like(upper, node):
            return False
        if (listed := self._by_lists(upper, node)) is not None:
            return listed
        if above and number and number.scheme == DECIMAL == above.scheme:
            if _level(number) > 1 and _level(above) > 1:
                return _level(above) < _level(number)
        if upper.face == node.face:
            return self._holds_alike(upper, node)
        if number and _level(number) == 1 and node.firm and not upper.firm and not above:
            # Only larger type puts an unnumbered guess above a chapter.
            if number.scheme == self.top_scheme and upper.face[0] <= node.face[0]:
                return False
        if upper.fixed and not self.layout.typeset and upper.face[0] >= node.face[0]:
            return True
        (size, *_), (own, *_) = upper.face, node.face
        if abs(size - own) > 0.17 * own:
            return size > own
        mine, theirs = self.levels.get(node.face), self.levels.get(upper.face)
        if mine and theirs and (mine[0] > theirs[-1] or mine[-1] < theirs[0]):
            return mine[0] > theirs[-1]
        votes = self.stacked[upper.face, node.face] - self.stacked[node.face, upper.face]
        if abs(size - own) > 0.04 * own and abs(votes) < 3:
            return size > own
        if abs(votes) > 0.12 * min(self.count[upper.face], self.count[node.face]):
            return votes > 0
        return self._prominence(upper) > self._prominence(node)

    def _is_back_matter(self, node: Node) -> bool:
        name = node.mark.title.casefold()
        late = node.mark.start > self.last_number and self.titles[name] < 2
        return late and BACK_MATTER.fullmatch(name) is not None

    def _is_like(self, upper: Node, node: Node) -> bool:
        """Whether the two are about as large, and the upper one isn't a heading of appendices."""
        return node.face[0] > 0.85 * upper.face[0] and not upper.mark.title.endswith(("ces", "es"))

    def _prominence(self, node: Node) -> tuple[float, ...]:
        size, bold, italic, caps, run_in, indent = node.face
        first = self.first.get(node.face, len(self.layout.lines))
        return not run_in, size, bold, caps, not italic, -indent, -first

    def _holds_alike(self, upper: Node, node: Node) -> bool:
        above, number = upper.number, node.number
        if above and number:
            if above.scheme == "appendix" and not number.named:
                return True
            if number.scheme == "appendix" or _series(above) == _series(number):
                return False
            if {above.scheme, number.scheme} <= {DECIMAL, "chapter", "appendix"}:
                return _level(above) < _level(number)
            first = node.step is not None and node.step.first
            return first or (number.named and number.scheme not in ("chapter", *_OUTERMOST))
        levels = self.levels.get(upper.face, [])
        if above:
            inside = (
                node.mark.start < self.last_number or above.parts[0] > LETTERS and _level(above) > 1
            )
            if "contents" in node.listed:
                return False
            if _level(above) > 1:
                return inside or levels[:1] != [1]
            return inside and (len(levels) > 1 or (not levels and not above.named))
        if number:
            return (
                _level(number) > 1 and levels[:1] != [_level(number)] and "contents" in upper.listed
            )
        colour, own = upper.look.style.color, node.look.style.color
        return own == self.layout.body.color != colour
