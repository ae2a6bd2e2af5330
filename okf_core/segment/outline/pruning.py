"""Guesses that look like headings, but that have no place in the document's tree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import TOP
from okf_core.layout.titles.title import Look
from okf_core.segment.outline.node import Node
from okf_core.text.labels.numbers import DECIMAL, label_of
from okf_core.text.titles import spellings, squash
from okf_core.text.vocabulary import (
    API_FIELD,
    CONTINUED,
    INDEX,
    REFERENCES,
    is_front_or_back_matter,
)

_PRUNED = 0.3  # What is left of a confidence: the surer it was, the sooner it is shown as a hint.

# The outline is the cuts that a list or dotted numbers account for.
_FEWEST_OUTLINED = 8
_OUTLINED_SHARE = 0.25  # Of all cuts, or of those of one look.
_USUAL_DEPTH_SHARE = 1 / 20
_MINOR_DEPTH, _NEAR_PAGES = 3, 15
_WIDE_SHARE = 0.4  # Of the pages. Numbers that span so many speak for the whole document.
_FEWEST_OF_A_LOOK = 4
_ABOVE_BODY_SIZE = 1.02
_SURE = 0.75  # A confidence.

_FEWEST_FIELDS = 5  # Of one look. Fewer may be sections that happen to have such a title.
_DEEPEST_REFERENCES = 2
_MOST_LINES_OF_AN_ENTRY = 3
_INDEX_STARTS = 0.6  # The share of a document's lines that come before its index, at least.


def turn_down(nodes: Sequence[Node]) -> bool:
    """Make these nodes no cuts, and say whether there were any."""
    for node in set(nodes):
        node.cut = False
        node.mark = node.mark._replace(confidence=_PRUNED * node.mark.confidence)
    return bool(nodes)


class _Reach:
    """Where the outline has each minor depth. Elsewhere it says nothing about that depth.

    A file may bind several documents together, and one section may have a list of its own.
    """

    def __init__(self, cuts: Sequence[Node], outline: Sequence[Node], geometry: Geometry) -> None:
        self._geometry = geometry
        self._parents: dict[Node, Node | None] = {}
        latest: dict[int, Node] = {}
        for node in cuts:
            latest[node.depth], self._parents[node] = node, latest.get(node.depth - 1)
        # By depth and page, the parents of the listed headings. None stands for any parent.
        self._held: dict[tuple[int, int], set[Node | None]] = defaultdict(set)
        dotted: dict[int, list[int]] = defaultdict(list)
        for node in outline:
            page = geometry.page(node.mark.start)
            if is_dotted := node.number is not None and node.number.level > 1:
                dotted[node.depth].append(page)
            parent = self._parents[node] if "contents" in node.listed and not is_dotted else None
            self._held[node.depth, page].add(parent)
        wide = _WIDE_SHARE * len(geometry.extraction.pages)
        self._everywhere = {depth for depth, own in dotted.items() if own[-1] - own[0] >= wide}

    def covers(self, node: Node) -> bool:
        if node.depth in self._everywhere:
            return True
        page = self._geometry.page(node.mark.start)
        near = range(page - _NEAR_PAGES, page + _NEAR_PAGES + 1)
        parents = {parent for at in near for parent in self._held.get((node.depth, at), ())}
        return len(parents) > 1 or not parents.isdisjoint((None, self._parents[node]))


def labels_out_of_place(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The cuts of a slight or rare look that would stand at a depth which the outline has.

    One look keeps one depth, so these mark terms, notes or boxes.
    """
    outline = [node for node in cuts if _is_outlined(node)]
    if geometry.plain or not _is_reliable(outline, cuts):
        return
    depths = Counter(node.depth for node in outline)
    usual = (depth for depth, count in depths.items() if count > _USUAL_DEPTH_SHARE * len(outline))
    deepest = max(usual, default=0)
    members = Counter(node.look for node in cuts)
    outlined = Counter(node.look for node in outline)
    faces = {node.face for node in outline}
    top_looks = {node.look for node in outline if node.depth == 1}
    # Where the contents list some unnumbered headings of a look, the others are headings too.
    taught = {
        node.look
        for node in outline
        if not node.number and node.depth > 1 and node.face.size > _ABOVE_BODY_SIZE * geometry.size
    }
    taught |= _heading_looks(cuts, geometry)
    reach = cache(lambda: _Reach(cuts, outline, geometry))  # Most documents never ask.
    holders = {a for a, b in pairwise(cuts) if b.depth > a.depth and _is_outlined(b)}
    for node in cuts:
        title = node.mark.title
        if (
            node.depth > deepest
            or _is_outlined(node)
            or "tag" in node.mark.witnesses
            or node.look in taught
            or node in holders
        ):
            continue
        is_usual = is_front_or_back_matter(title)
        if node.depth == 1 and (is_usual or node.look in top_looks):
            continue
        if (
            "numbering" in node.mark.witnesses
            and node.number
            and (node.number.scheme != DECIMAL or node.face in faces)
        ):
            continue
        if node.depth >= _MINOR_DEPTH and not reach().covers(node):
            continue
        slight = node.face.size < sizes.LARGE * geometry.size
        if outlined[node.look] < _OUTLINED_SHARE * members[node.look]:
            if slight or (
                members[node.look] < _FEWEST_OF_A_LOOK and node.depth > 1 and node.face not in faces
            ):
                yield node
        elif slight and node.depth > 1:
            yield node


def _heading_looks(cuts: Sequence[Node], geometry: Geometry) -> set[Look]:
    """The looks that are too striking for a term, and too varied in their words for a label."""
    striking: dict[Look, list[Node]] = defaultdict(list)
    for node in cuts:
        style = node.look.style
        if style.bold and style.color != geometry.body.color and not node.look.run_in:
            striking[node.look].append(node)
    sure = {
        look: {node.mark.title for node in own if node.mark.confidence > _SURE}
        for look, own in striking.items()
    }
    return {
        look
        for look, titles in sure.items()
        if len(titles) > max(_FEWEST_OF_A_LOOK, len(striking[look]) / 2)
    }


def _is_reliable(outline: Sequence[Node], cuts: Sequence[Node]) -> bool:
    listed = sum(node.fixed or "contents" in node.mark.witnesses for node in outline)
    return listed >= _FEWEST_OUTLINED or len(outline) >= max(
        _FEWEST_OUTLINED, _OUTLINED_SHARE * len(cuts)
    )


def _is_outlined(node: Node) -> bool:
    if node.fixed or "contents" in node.mark.witnesses:
        return True
    if not (step := node.step) or "numbering" not in node.mark.witnesses:
        return False
    dotted = step.number.level > 1 or step.child is not None
    return dotted and step.number.scheme in (DECIMAL, "chapter", "appendix")


def continued(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The headings that are only said again on a later page."""
    for before, node in pairwise(cuts):
        page = geometry.page(node.mark.start)
        if page and not (node.fixed or node.listed) and CONTINUED.search(node.mark.title):
            yield node
        elif (
            not node.fixed
            and node.face == before.face
            and page == geometry.page(before.mark.start) + 1
        ):
            title, earlier = (squash(CONTINUED.sub("", n.mark.title)) for n in (node, before))
            if title == earlier and geometry.space[node.mark.start] == TOP:
                yield node


def field_labels(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The labels in a reference's entries, such as "Returns", and the others of their look.

    A cut there would part a function from what is said about it.
    """
    slight = [
        node
        for node in cuts
        if node.face.size <= _ABOVE_BODY_SIZE * geometry.size and not (node.firm or node.face.caps)
    ]
    fields = {node for node in slight if API_FIELD.fullmatch(node.mark.title)}
    looks = Counter(node.look for node in fields)
    uses = Counter(node.mark.title for node in slight)
    for node in slight:
        if looks[node.look] >= _FEWEST_FIELDS and (node in fields or uses[node.mark.title] > 1):
            yield node


def index_entries(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The letters and terms of an index, which are set like headings."""
    index: Node | None = None
    for node in cuts:
        if index and node.depth > index.depth:
            if not node.fixed:
                yield node
        else:
            late = node.mark.start > _INDEX_STARTS * len(geometry.lines) and not node.number
            index = node if late and INDEX.fullmatch(node.mark.title) else None


def cited_works(cuts: Sequence[Node]) -> Iterator[Node]:
    """The numbered entries of a list of references, whose titles may be set in italics."""
    depth = 0  # That of the list's heading, while its entries last.
    for node in cuts:
        if 0 < depth < node.depth and _is_cited(node):
            yield node
        elif node.depth > _DEEPEST_REFERENCES:
            depth = 0
        else:
            label = label_of(node.mark.title)
            depth = (
                node.depth if REFERENCES.fullmatch(label.rest if label else node.mark.title) else 0
            )


def _is_cited(node: Node) -> bool:
    label = label_of(node.mark.title)
    is_counted = label is not None and label.numbers[0].series == (DECIMAL, 1)
    return is_counted and not (node.face.bold or node.fixed or node.listed)


def orphans(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The guesses with neither text nor a child under them, and the repeats of a part's title."""
    repeats = {
        first if second.fixed else second
        for first, second in pairwise(cuts)
        if not (first.fixed and second.fixed)
        and _first_line(first, geometry) >= second.mark.start
        and not label_of(second.mark.title)
        and squash(second.mark.title) in spellings(first.mark.title)
    }
    following: Node | None = None
    dropped = False  # Whether the following one is an orphan.
    later: set[str] = set()  # A numbered title that comes again is in a list of what follows.
    for node in reversed(cuts):
        first = _first_line(node, geometry)
        plain = node.look.style in geometry.text_styles
        is_previewed = False
        if node.number and node.number.named:
            name = squash(node.mark.title)
            # Such a list may have the number on one line, and the title on the next.
            if following and 0 < following.mark.start - first <= _MOST_LINES_OF_AN_ENTRY:
                rest = "".join(line.bare for line in geometry.lines[first : following.mark.start])
                if name + squash(rest) in later:
                    name, first = name + squash(rest), following.mark.start
            is_previewed = name in later
            later.add(name)
        empty = first < 0 or (
            following is not None
            and first >= following.mark.start
            and (following.depth <= node.depth or (dropped and (plain or is_previewed)))
        )
        # A repealed paragraph keeps its number and its type, and has no text.
        vouched = node.fixed or bool(node.listed) or (node.firm and not (plain or is_previewed))
        if node in repeats:
            yield node
            continue
        following, dropped = node, empty and not vouched
        if dropped:
            yield node


def _first_line(node: Node, geometry: Geometry) -> int:
    """The first line of text under a heading; -1 if the document ends there."""
    mark = node.mark
    first = geometry.after[mark.body - 1] if mark.body > mark.start else mark.start
    while first >= 0 and geometry.aside[first]:
        first = geometry.after[first]
    return first
