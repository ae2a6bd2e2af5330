"""Guesses that look like headings, but that have no place in the document's tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.segment.labels import DECIMAL, label_of, spellings, squash
from okf_core.segment.layout import TOP, Layout
from okf_core.segment.node import Node
from okf_core.segment.words import BACK_MATTER, CONTINUED, FRONT_MATTER, INDEX

_PRUNED = 0.3


def turn_down(nodes: Sequence[Node]) -> bool:
    for node in set(nodes):
        node.cut = False
        # The surer it was, the sooner it is shown as a hint.
        node.mark = node.mark._replace(confidence=_PRUNED * node.mark.confidence)
    return bool(nodes)


def labels_out_of_place(cuts: Sequence[Node], layout: Layout) -> Iterator[Node]:
    """One look keeps one depth. Where a slight or rare look would stand at a depth that the
    contents or dotted numbers account for, it marks a term, a note or a box."""
    outline = [node for node in cuts if _is_outlined(node)]
    listed = sum(node.fixed or "contents" in node.mark.witnesses for node in outline)
    if (listed < 8 and len(outline) < max(8, len(cuts) / 4)) or layout.plain:
        return
    depths = Counter(node.depth for node in outline)
    deepest = max((d for d, count in depths.items() if count > len(outline) / 20), default=0)
    members = Counter(node.look for node in cuts)
    outlined = Counter(node.look for node in outline)
    faces = {node.face for node in outline}
    # Where the contents list some unnumbered headings of a look, the others are headings too.
    taught = {
        node.look
        for node in outline
        if not node.number and node.depth > 1 and node.face.size > 1.02 * layout.size
    }
    for node in cuts:
        title = node.mark.title
        if (
            node.depth > deepest
            or _is_outlined(node)
            or "tag" in node.mark.witnesses
            or node.look in taught
        ):
            continue
        if node.depth == 1 and (FRONT_MATTER.fullmatch(title) or BACK_MATTER.fullmatch(title)):
            continue
        if (
            "numbering" in node.mark.witnesses
            and node.number
            and (node.number.scheme != DECIMAL or node.face in faces)
        ):
            continue
        slight = node.face.size < 1.1 * layout.size
        if outlined[node.look] < 0.25 * members[node.look]:
            if slight or (members[node.look] < 4 and node.depth > 1 and node.face not in faces):
                yield node
        elif slight and node.depth > 1:
            yield node


def _is_outlined(node: Node) -> bool:
    if node.fixed or "contents" in node.mark.witnesses:
        return True
    if not (step := node.step) or "numbering" not in node.mark.witnesses:
        return False
    dotted = step.number.level > 1 or step.child is not None
    return dotted and step.number.scheme in (DECIMAL, "chapter", "appendix")


def continued(cuts: Sequence[Node], layout: Layout) -> Iterator[Node]:
    """A heading that is said again at the top of the next page."""
    for before, node in pairwise(cuts):
        page = layout.page(node.mark.start)
        if (
            not node.fixed
            and node.face == before.face
            and page == layout.page(before.mark.start) + 1
        ):
            title, earlier = (squash(CONTINUED.sub("", n.mark.title)) for n in (node, before))
            if title == earlier and layout.space[node.mark.start] == TOP:
                yield node


def index_entries(cuts: Sequence[Node], layout: Layout) -> Iterator[Node]:
    """An index sets its letters and terms like headings."""
    index: Node | None = None
    for node in cuts:
        if index and node.depth > index.depth:
            if not node.fixed:
                yield node
        else:
            late = node.mark.start > 0.6 * len(layout.lines) and not node.number
            index = node if late and INDEX.fullmatch(node.mark.title) else None


def orphans(cuts: Sequence[Node], layout: Layout) -> Iterator[Node]:
    """A guessed heading needs text or a child under it, and a part's title counts once."""
    repeats = {
        first if second.fixed else second
        for first, second in pairwise(cuts)
        if not (first.fixed and second.fixed)
        and _first_line(first, layout) >= second.mark.start
        and not label_of(second.mark.title)
        and squash(second.mark.title) in spellings(first.mark.title)
    }
    following: Node | None = None
    dropped = False  # Whether the following one is an orphan.
    for node in reversed(cuts):
        first = _first_line(node, layout)
        plain = node.look.style in layout.text_styles
        empty = first < 0 or (
            following is not None
            and first >= following.mark.start
            and (following.depth <= node.depth or (dropped and plain))
        )
        # A repealed paragraph keeps its number and its type, and has no text.
        vouched = node.fixed or bool(node.listed) or (node.firm and not plain)
        if node in repeats:
            yield node
            continue
        following, dropped = node, empty and not vouched
        if dropped:
            yield node


def _first_line(node: Node, layout: Layout) -> int:
    mark = node.mark
    first = layout.after[mark.body - 1] if mark.body > mark.start else mark.start
    while first >= 0 and layout.aside[first]:
        first = layout.after[first]
    return first
