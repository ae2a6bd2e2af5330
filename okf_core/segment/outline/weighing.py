"""Weigh what the witnesses said about each line, and decide which lines open sections."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.reading import title_at
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, confidence, points
from okf_core.segment.outline.node import Node

_DECLARED = ("markup", "bookmark")
_TELL_DEPTH = ("underline", "contents", "tag")
_WORTH_NOTING = confidence(-3.2)
_TITLE_PAGE = confidence(-2.2)
# What adds to a tree that the author made must be surer than what stands in for one.
_SURE_ENOUGH_TO_ADD = confidence(1.5)
_AGREES = 0.55  # A witness that is less sure isn't named among a cut's reasons.

# An author's markup is the outline unless there are so many sure guesses for each heading.
_GUESSES_TO_OUTWEIGH, _GUESSES_TO_OUTWEIGH_IN_PLAIN_TEXT = 4, 1
_MOST_REPEATS = 4  # A title that stands more often is a label, such as "Example".
_LONGEST_ADDED = 99  # Characters.


def weigh(evidence: Evidence) -> list[Node]:
    """A node for each line that is declared a heading, or that the witnesses make likely enough."""
    geometry = evidence.geometry
    titles = {title.start: title for title in evidence.layout.titles}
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
            look = (titles.get(start) or title_at(geometry, start)).look
            if look.run_in and look.style.size > sizes.DISPLAY * geometry.size:
                look = look._replace(run_in=False)  # It only happens to be level with its text.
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
    agreeing = [mark for mark in marks if mark.confidence > _AGREES and mark not in declared]
    speaking = declared + agreeing or [max(marks, key=lambda mark: mark.confidence)]
    witnesses = tuple([mark.witnesses[0] for mark in speaking])
    reason = ", ".join([mark.reason for mark in speaking])
    first = speaking[0]
    sure = first.confidence if declared else confidence(sum([points(m.confidence) for m in marks]))
    return Mark(first.start, first.body, first.title, first.depth, witnesses, reason, sure)


def _without_overlaps(nodes: list[Node]) -> list[Node]:
    """Resolve cuts that fall inside the heading before them.

    Witnesses may disagree on where a wrapped heading starts.
    """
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


def defer_to_the_author(nodes: list[Node], geometry: Geometry, only_declared: bool) -> None:
    """Turn down most guesses where the author marked the headings. They become findings."""
    declared = [
        node for node in nodes if node.fixed or (node.cut and "underline" in node.mark.witnesses)
    ]
    guessed = [n for n in nodes if n.cut and not n.fixed and "underline" not in n.mark.witnesses]
    sure = [node for node in guessed if node.mark.confidence > _SURE_ENOUGH_TO_ADD]
    if geometry.typeset:
        sound = bool(declared)
    elif len(declared) == 1:
        sound = len(sure) <= 1 and not any("numbering" in node.mark.witnesses for node in guessed)
    else:
        each = _GUESSES_TO_OUTWEIGH_IN_PLAIN_TEXT if geometry.plain else _GUESSES_TO_OUTWEIGH
        sound = each * len(declared) > len(sure)
    if sound:
        titles = Counter(node.mark.title for node in guessed)
        for node in guessed:
            early = not geometry.typeset and node.mark.start < declared[0].mark.start
            if early and not node.firm:
                node.mark = node.mark._replace(confidence=_TITLE_PAGE)
            barred = only_declared if geometry.typeset else early and not node.firm
            label = not geometry.typeset and titles[node.mark.title] > _MOST_REPEATS
            node.cut = not barred and not label and _may_add(node, geometry)


def _may_add(node: Node, geometry: Geometry) -> bool:
    """Whether a guess is good enough to stand among the author's own headings."""
    if node.mark.confidence < _SURE_ENOUGH_TO_ADD:
        return False
    if "contents" in node.mark.witnesses:
        return geometry.typeset or geometry.plain
    if geometry.typeset:
        # Numbers alone also run through lists and tables.
        return "typography" in node.mark.witnesses and len(node.mark.title) <= _LONGEST_ADDED
    # People set headings by hand in a word processor, and its HTML export keeps their size.
    size = node.look.style.size
    large = size > sizes.LARGE * geometry.size and node.firm
    return size > 0 and not node.look.run_in and (large or geometry.extraction.reading_view)
