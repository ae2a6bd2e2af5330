"""Weigh what the witnesses said about each line, and decide which lines open sections."""

from collections import defaultdict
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
