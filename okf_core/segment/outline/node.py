"""A line that may open a section, while the tree is being decided."""

from typing import NamedTuple

from okf_core.layout.titles.title import Look
from okf_core.model.plan import Mark
from okf_core.segment.evidence import EVEN
from okf_core.text.labels.numbers import Number
from okf_core.text.labels.sequences import Step

_FIRM_NUMBERING = 0.95  # The confidence from which a number counts as much as a list does.


class Face(NamedTuple):
    """A look, mostly without its colour and font, which can change with the chapter or script."""

    size: float
    bold: bool
    italic: bool
    caps: bool
    run_in: bool
    indent: int
    variant: str | int = ""  # The font or the colour, where two levels differ in nothing else.


class Node:
    __slots__ = ("cut", "depth", "face", "fixed", "listed", "look", "mark", "number", "step")

    def __init__(self, mark: Mark, look: Look, fixed: bool, listed: dict[str, int]) -> None:
        self.mark = mark
        self.look = look
        self.fixed = fixed  # Whether the file declares it, with its depth.
        self.cut = fixed or mark.confidence > EVEN  # If not, it only asks for its depth.
        self.listed = listed  # Its depth by each witness that tells one.
        self.step: Step | None = None
        self.number: Number | None = None  # That of its step, which is asked for very often.
        self.depth = 0
        style, size = look.style, round(look.style.size * 2) / 2
        self.face = Face(size, style.bold, style.italic, look.caps, look.run_in, look.indent)

    def placed_mark(self) -> Mark:
        """Its mark, at the depth that was decided."""
        start, body, title, _, witnesses, reason, confidence = self.mark
        return Mark(start, body, title, self.depth, witnesses, reason, confidence)

    @property
    def firm(self) -> bool:
        """Whether more than its look speaks for it."""
        witnesses = self.mark.witnesses if self.cut else ()
        if self.fixed or "contents" in witnesses or "underline" in witnesses or "tag" in witnesses:
            return True
        return "numbering" in witnesses and self.mark.confidence > _FIRM_NUMBERING


def by_lists(upper: Node, node: Node) -> bool | None:
    """Whether a witness that tells the depth of both has the first above the second."""
    for witness, depth in node.listed.items():
        if depth and upper.listed.get(witness):
            return upper.listed[witness] < depth
    return None
