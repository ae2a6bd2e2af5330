"""What the witnesses saw, and the sections that were decided from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from okf_core.model.block import Block
from okf_core.model.extraction import Aside, Extraction
from okf_core.model.figure import Figure
from okf_core.model.fix import Decision
from okf_core.model.metrics import Metrics
from okf_core.model.options import Options


class Mark(NamedTuple):
    """ "A section starts here, because"."""

    start: int
    body: int  # The first line after the heading; `start` itself if the heading runs in.
    title: str
    depth: int  # From 1; it may skip levels. 0 if the witness can't tell.
    witnesses: tuple[str, ...]
    reason: str = ""  # The evidence in words, such as "bold 11 pt, continues 4.1".
    confidence: float = 1.0


class Missing(NamedTuple):
    """A heading that a witness names and that could not be placed."""

    witness: str
    title: str
    depth: int
    near: int  # The line where it was expected.
    reason: str


@dataclass(frozen=True)
class Draft:
    """The witnesses weighed, before any fix. Costly to make, and the same for all fixes."""

    extraction: Extraction
    metrics: Metrics
    blocks: Sequence[Block]  # In order, and without their insides.
    cuts: tuple[Mark, ...]  # In order, one at most on a line.
    asides: tuple[Aside, ...] = ()  # In order, disjoint.
    turned_down: tuple[Mark, ...] = ()  # In order, each with the depth that it would take.
    named: tuple[Mark, ...] = ()  # As each of bookmarks, contents and reference has them.
    missing: tuple[Missing, ...] = ()
    junk_bookmarks: str | None = None  # Why the bookmark tree was not used.
    cover_title: str | None = None  # In print, from the first page and the metadata.
    drawn_figures: tuple[Figure, ...] = ()  # Also those without a label, which have no block.
    figures: tuple[Block, ...] = ()  # Those of `blocks`, at hand before the others are made.
    proved: frozenset[int] = frozenset()  # The starts of those `named` whose list proved itself.

    @property
    def title(self) -> str | None:
        return self.cover_title or self.extraction.title


class Section(NamedTuple):
    """Lines `start` to `end`, less those set aside. Its children follow `end`."""

    start: int
    body: int  # The first line after the heading; `start` if no line is the heading alone.
    end: int
    title: str
    depth: int  # 0 for the text before the first heading, else one more than its parent's.
    parent: int | None  # A place in `Plan.sections`. The depth 0 section is nobody's parent.
    witnesses: tuple[str, ...] = ()  # Also "fix", "rule", and "size" for a later piece.
    reason: str = ""
    confidence: float = 1.0


@dataclass(frozen=True)
class Plan:
    source: str  # Relative to the sources folder, with forward slashes.
    draft: Draft
    options: Options
    sections: tuple[Section, ...]  # In order.
    asides: tuple[Aside, ...]  # In order, disjoint.
    decisions: tuple[Decision, ...] = ()  # What fixes and rules decided, dismissals too.
    title: str = ""  # The document's.

    @property
    def extraction(self) -> Extraction:
        return self.draft.extraction
