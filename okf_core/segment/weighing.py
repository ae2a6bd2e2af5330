"""Weigh what the witnesses said about each line, and decide which lines open sections."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from okf_core.model.plan import Mark
from okf_core.segment.blocks import block_at
from okf_core.segment.evidence import Evidence, confidence, points
from okf_core.segment.layout import Layout
from okf_core.segment.node import Node

_DECLARED = ("markup", "bookmark")
_TELL_DEPTH = ("underline", "contents", "tag")
_WORTH_NOTING = confidence(-2.2)
# What adds to a tree that the author made must be surer than what stands in for one.
_SURE_ENOUGH_TO_ADD = confidence(1.5)


def weigh(evidence: Evidence) -> list[Node]:
    layout = evidence.layout
    blocks = {block.start: block for block in evidence.blocks}
    said: dict[int, list[Mark]] = defaultdict(list)
    for testimony in evidence.heard.values():
        for mark in testimony.marks:
            said[mark.start].append(mark)
    nodes = []
    for start in sorted(said):
        marks = said[start]
        mark = _combined(marks)
        fixed = mark.witnesses[0] in _DECLARED
        if fixed or mark.confidence > _WORTH_NOTING:
            look = (blocks.get(start) or block_at(layout, start)).look
            listed = {
                m.witnesses[0]: m.depth for m in marks if m.depth and m.witnesses[0] in _TELL_DEPTH
            }
            if "contents" in mark.witnesses:
                listed.setdefault("contents", 0)
            nodes.append(Node(mark, look, fixed, listed))
    return _without_overlaps(nodes)


def _combined(marks: Sequence[Mark]) -> Mark:
    """One mark for a line, worded by the surest witness."""
    if len(marks) == 1:
        return marks[0]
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


def defer_to_the_author(nodes: list[Node], layout: Layout, only_declared: bool) -> None:
    """Where the author marked the headings, a guess is mostly a finding and no cut."""
    declared = [
        node for node in nodes if node.fixed or (node.cut and "underline" in node.mark.witnesses)
    ]
    guessed = [n for n in nodes if n.cut and not n.fixed and "underline" not in n.mark.witnesses]
    sure = [node for node in guessed if node.mark.confidence > _SURE_ENOUGH_TO_ADD]
    if layout.typeset:
        sound = bool(declared)
    elif len(declared) == 1:
        sound = len(sure) < 2 and not any("numbering" in node.mark.witnesses for node in guessed)
    else:
        sound = len(declared) * (1 if layout.plain else 4) > len(sure)
    if sound:
        titles = Counter(node.mark.title for node in guessed)
        for node in guessed:
            early = not layout.typeset and node.mark.start < declared[0].mark.start
            if early and not node.firm:
                node.mark = node.mark._replace(confidence=_WORTH_NOTING)  # A title page.
            barred = only_declared if layout.typeset else early and not node.firm
            label = not layout.typeset and titles[node.mark.title] > 4  # Such as "Example".
            node.cut = not barred and not label and _may_add(node, layout)


def _may_add(node: Node, layout: Layout) -> bool:
    if node.mark.confidence < _SURE_ENOUGH_TO_ADD:
        return False
    if "contents" in node.mark.witnesses:
        return layout.typeset or layout.plain
    if layout.typeset:
        # Numbers alone also run through lists and tables.
        return "typography" in node.mark.witnesses and len(node.mark.title) < 100
    # People set headings by hand in a word processor, and its HTML export keeps their size.
    size = node.look.style.size
    large = size > 1.1 * layout.size and node.firm
    return size > 0 and not node.look.run_in and (large or layout.extraction.reading_view)
