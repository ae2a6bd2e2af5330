"""Give each cut its depth: by its number, by the lists that name it, and by its look."""

from collections.abc import Sequence

from okf_core.layout.geometry import Geometry
from okf_core.segment.outline.faces import settle_faces
from okf_core.segment.outline.node import Node
from okf_core.segment.outline.numbered import by_number, held_for
from okf_core.segment.outline.parents import Precedence
from okf_core.text.labels.numbers import BARE_LETTER, label_of
from okf_core.text.labels.sequences import Step, follow


def set_depths(cuts: Sequence[Node], geometry: Geometry, gone: Sequence[Node] = ()) -> Precedence:
    """Set the depth of each cut, and return the habits by which that was done.

    `gone` are those turned down since the last time. If none has a label, the numbers still hold.
    """
    if not gone or any(label_of(node.mark.title) for node in gone):
        _read_numbers(cuts)
    settle_faces(cuts)
    precedence = Precedence(cuts, geometry)
    _place(cuts, precedence, placing=True)
    return precedence


def _read_numbers(cuts: Sequence[Node]) -> None:
    steps = follow([label_of(node.mark.title) for node in cuts], [()] * len(cuts))
    for node, step in zip(cuts, steps, strict=True):
        node.step = step if step and _is_counted(step) else None
    _name_appendices(cuts)
    for node in cuts:
        node.number = node.step.number if node.step else None


def suppose_depths(nodes: Sequence[Node], precedence: Precedence) -> None:
    """Give what was turned down the depth that it would have among the cuts."""
    faces = {node.look: node.face for node in nodes if node.cut}
    for node in nodes:
        if not node.cut:
            node.face = faces.get(node.look, node.face)
            label = label_of(node.mark.title)
            step = label and Step(label.numbers[0])
            node.step = step if step and _is_counted(step) else None
            node.number = node.step.number if node.step else None
    _place(nodes, precedence, placing=False)


def _place(nodes: Sequence[Node], precedence: Precedence, placing: bool) -> None:
    """Set the depths of the cuts if `placing`, else those of the others."""
    path: list[Node] = []
    for node, (declared, numbered) in zip(nodes, _what_follows(nodes), strict=True):
        if node.fixed:
            node.depth = node.mark.depth
        elif node.cut == placing:
            kept = precedence.ancestors(path, node)
            if numbered and kept < len(path) and _is_stray(path, node):
                # A word in a figure can be larger than any heading, and must not part 4 from 4.1.
                kept = max(kept, held_for(path, numbered, node))
            # What is added must not take a declared heading from its parent.
            node.depth = max(path[kept - 1].depth + 1 if kept else 1, declared)
        if node.cut:
            while path and path[-1].depth >= node.depth:
                path.pop()
            path.append(node)


def _is_stray(path: Sequence[Node], node: Node) -> bool:
    """Whether neither a list nor its number ties a heading to those around it."""
    if node.step:
        return not node.firm and by_number(path, node, node.step.number) is None
    return not (node.firm and node.listed.get("contents", 1))


def _what_follows(nodes: Sequence[Node]) -> list[tuple[int, Node | None]]:
    """For each node, the next declared depth and the next cut that is firmly numbered."""
    following: list[tuple[int, Node | None]] = []
    depth, numbered = 1, None
    for node in reversed(nodes):
        following.append((depth, numbered))
        depth = node.mark.depth if node.fixed else depth
        numbered = node if node.step and node.cut and node.firm else numbered
    return following[::-1]


def _name_appendices(cuts: Sequence[Node]) -> None:
    """Count letters as appendices, if "A." has "A.1" under it."""
    lettered = [n.step for n in cuts if n.step and n.step.number.scheme in ("A.", BARE_LETTER)]
    if any(step.child is not None or step.number.scheme == BARE_LETTER for step in lettered):
        for step in lettered:
            step.number = step.number._replace(scheme="appendix")


def _is_counted(step: Step) -> bool:
    """Whether a number counts sections. That of "100 years of light" doesn't."""
    follows = step.before is not None and not step.skipped
    if follows or step.after is not None or step.child is not None:
        return True
    likely = step.skipped or step.first or step.number.named or len(step.number.parts) > 1
    return bool(likely) and step.number.scheme != BARE_LETTER
