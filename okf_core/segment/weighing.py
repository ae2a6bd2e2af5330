"""Weigh what the witnesses said about each line, and decide which lines open sections."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from okf_core.model.plan import Mark
from okf_core.segment.blocks import block_at
from okf_core.segment.evidence import Evidence, confidence, points
from okf_core.segment.layout import Layout
from okf_core.segment.hierarchy import Node

_DECLARED = ("markup", "bookmark")
_TELL_DEPTH = ("underline", "contents", "tag")
_WORTH_NOTING = confidence(-1.5)
# What adds to a tree that the author made must be surer than what stands in for one.
_SURE_ENOUGH_TO_ADD = confidence(1.5)


def weigh(evidence: Evidence, only_declared: bool) -> list[Node]:
    layout = evidence.layout
    blocks = {block.start: block for block in evidence.blocks}
    said: dict[int, list[Mark]] = defaultdict(list)
    for testimony in evidence.heard.values():
        for mark in testimony.marks:
            said[mark.start].append(mark)
    nodes = []
    for start in sorted(said):
        marks = said[start]
        mark = _combined(marks, start in blocks)
        fixed = mark.witnesses[0] in _DECLARED if mark.witnesses else False
        if fixed or mark.confidence > _WORTH_NOTING:
            look = (blocks.get(start) or block_at(layout, start)).look
            listed = {
                m.witnesses[0]: m.depth for m in marks if m.depth and m.witnesses[0] in _TELL_DEPTH
            }
            if "contents" in mark.witnesses:
                listed.setdefault("contents", 0)
            nodes.append(Node(mark, look, fixed or mark.confidence > 0.5, fixed, listed))
    nodes = _without_overlaps(nodes)
    _defer_to_the_author(nodes, layout, only_declared)
    _turn_down_front_matter(nodes, evidence)
    return nodes


def _combined(marks: Sequence[Mark], is_block: bool) -> Mark:
    """One mark for a line, worded by the surest witness."""
    declared = [mark for mark in marks if mark.witnesses[0] in _DECLARED]
    agreeing = [mark for mark in marks if mark.confidence > 0.55 and mark not in declared]
    speaking = declared + agreeing or [max(marks, key=lambda mark: mark.confidence)]
    witnesses = tuple(mark.witnesses[0] for mark in speaking)
    reason = ", ".join(mark.reason for mark in speaking)
    if declared:
        return declared[0]._replace(witnesses=witnesses, reason=reason)
    sure = confidence(sum(points(mark.confidence) for mark in marks))
    return speaking[0]._replace(witnesses=witnesses, reason=reason, confidence=sure)


def _without_overlaps(nodes: list[Node]) -> list[Node]:
    """Witnesses may disagree on where a heading of several lines starts."""
    kept: list[Node] = []
    for node in nodes:
        if kept and node.mark.start < kept[-1].mark.body:
            last = kept[-1]
            if node.fixed and last.fixed:
                last.mark = last.mark._replace(body=node.mark.start)
            elif (node.fixed, node.mark.confidence) > (last.fixed, last.mark.confidence):
                kept.pop()
            else:
                continue
        kept.append(node)
    return kept


def _defer_to_the_author(nodes: list[Node], layout: Layout, only_declared: bool) -> None:
    declared = sum(node.fixed for node in nodes)
    guessed = [node for node in nodes if node.cut and not node.fixed]
    if layout.typeset:
        sound = declared > 0
    else:
        strong = sum(node.mark.confidence > _SURE_ENOUGH_TO_ADD for node in guessed)
        sound = declared > 1 and declared * 4 > strong or (declared == 1 and strong < 2)
    if not sound:
        return
    for node in guessed:
        # Markup gives no sizes, and there a bold line is emphasis until its author says otherwise.
        sized = layout.typeset or layout.extraction.reading_view and node.look.style.size > 0
        node.cut = sized and not only_declared and node.mark.confidence > _SURE_ENOUGH_TO_ADD


def _turn_down_front_matter(nodes: list[Node], evidence: Evidence) -> None:
    """Keep out the document's title, the cover, and the labels of an imprint."""
    layout = evidence.layout
    cuts = [node for node in nodes if node.cut]
    if not cuts or not (layout.typeset or layout.plain):
        return
    faces = Counter(node.face for node in cuts)
    firm = [
        n
        for n in cuts
        if n.fixed
        or {"contents", "underline"} & {*n.mark.witnesses}
        or "numbering" in n.mark.witnesses
        and n.mark.confidence > 0.95
    ]
    pages = len(layout.extraction.pages)
    cover = pages > 3 and _is_cover(layout)
    begins = firm[0].mark.start if firm else 0
    if pages and layout.page(begins) > max(12, pages / 8):
        begins = 0
    top = max((n.face[0] for n in firm[:5]), default=0)
    later = {node.face for node in cuts if layout.page(node.mark.start) > 1}
    largest = max(face[0] for face in faces)
    for place, node in enumerate(cuts):
        start = node.mark.start
        if start >= begins and layout.page(start) > 1 or node in firm[:1]:
            break
        alone = faces[node.face] == 1 or (pages > 3 and node.face not in later)
        title = (
            alone and len(cuts) > 2 and (node.face[0] == largest or place == 0) and layout.typeset
        )
        minor = start < begins and node.face[0] < 0.96 * top
        if (
            title
            or (cover and layout.page(start) == 1)
            or (minor and not _under(cuts[:place], node, top))
        ):
            node.cut = False
            node.mark = node.mark._replace(confidence=min(node.mark.confidence, 0.2))


def _under(earlier: list[Node], node: Node, top: float) -> bool:
    return any(other.cut and other.face[0] >= 0.96 * top for other in earlier)


def _is_cover(layout: Layout) -> bool:
    page = layout.extraction.pages[0]
    lines = layout.lines[page.start : page.end]
    prose = sum(
        len(line.text) > 60 and line.text.count(" ") > 8 and line.style.size < 1.15 * layout.size
        for line in lines
    )
    return prose < 3
