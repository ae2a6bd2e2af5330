"""A line that may open a section, while the tree is being decided."""

from typing import NamedTuple

from okf_core.model.plan import Mark
from okf_core.segment.blocks import Look
from okf_core.segment.labels import Number
from okf_core.segment.sequences import Step


class Face(NamedTuple):
    """A look, less its colour and mostly its font, which can change with the chapter or script."""

    size: float
    bold: bool
    italic: bool
    caps: bool
    run_in: bool
    indent: int
    font: str = ""


class Node:
    __slots__ = ("cut", "depth", "face", "fixed", "listed", "look", "mark", "step")

    def __init__(self, mark: Mark, look: Look, fixed: bool, listed: dict[str, int]) -> None:
        self.mark = mark
        self.look = look
        self.fixed = fixed  # Whether the file declares it, with its depth.
        self.cut = fixed or mark.confidence > 0.5  # If not, it only asks what depth it would have.
        self.listed = listed  # Its depth by each witness that tells one.
        self.step: Step | None = None
        self.depth = 0
        self.face = Face(
            round(look.style.size * 2) / 2, look.style.bold, look.style.italic, *look[1:]
        )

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
