"""What a witness is shown, and what it answers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from okf_core.layout.geometry import Geometry
from okf_core.layout.steps import Layout
from okf_core.layout.titles.title import Title
from okf_core.model.plan import Mark, Missing
from okf_core.segment.weights import Cues, Weights

EVEN = 0.5  # A confidence that says nothing.
CERTAIN = 9  # Points. More are not counted, so that other witnesses still matter.
_DIGITS = 4


class Testimony(NamedTuple):
    marks: Sequence[Mark] = ()
    missing: Sequence[Missing] = ()
    distrust: str | None = None  # Why what the file declares was not used.
    cues: Mapping[int, Sequence[Cues]] = {}  # By line, what a mark's confidence is the sum of.


class Evidence(NamedTuple):
    layout: Layout
    candidates: list[Title]
    reference: Sequence[Mark]  # The sections of another copy of the document.
    heard: dict[str, Testimony]  # The witnesses so far that count.
    weights: Weights

    @property
    def geometry(self) -> Geometry:
        return self.layout.geometry


@lru_cache(maxsize=4096)  # Titles that are set alike have the same points.
def confidence(points: float) -> float:
    """The chance that so many points stand for. Evidence adds up in points, which are log odds."""
    bounded = CERTAIN if points > CERTAIN else -CERTAIN if points < -CERTAIN else points
    return round(1 / (1 + exp(-bounded)), _DIGITS)


@lru_cache(maxsize=4096)
def points(confidence: float) -> float:
    bounded = min(max(confidence, 10**-_DIGITS), 1 - 10**-_DIGITS)
    return log(bounded / (1 - bounded))
