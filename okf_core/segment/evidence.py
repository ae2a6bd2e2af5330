"""What a witness is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from okf_core.model.extraction import Aside
from okf_core.model.plan import Mark, Missing
from okf_core.segment.blocks import Block
from okf_core.segment.layout import Layout
from okf_core.segment.matching import Finder


class Testimony(NamedTuple):
    marks: Sequence[Mark] = ()
    missing: Sequence[Missing] = ()
    asides: Sequence[Aside] = ()
    distrust: str | None = None  # Why what the file declares was not used.


@dataclass
class Evidence:
    layout: Layout
    blocks: list[Block]
    finder: Finder
    reference: Sequence[Mark]  # The sections of another copy of the document.
    heard: dict[str, Testimony] = field(default_factory=dict)  # The witnesses so far that count.


def confidence(points: float) -> float:
    """Evidence adds up in points, which are log odds."""
    return round(1 / (1 + exp(-min(max(points, -9), 9))), 4)


def points(confidence: float) -> float:
    bounded = min(max(confidence, 0.0001), 0.9999)
    return log(bounded / (1 - bounded))
