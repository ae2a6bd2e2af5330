"""The parts that a formula is read into: at first its characters, and in the end its rows."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from okf_core.model.block import FormulaRow
from okf_core.model.extraction import Box

# Type sizes from the baseline.
HEIGHT, DEPTH = 0.7, 0.15  # Of a character whose ink is not known.
AXIS = 0.26  # A minus and the bar of a fraction stand here.

LEFT = attrgetter("left")


class Stance(Enum):
    PLAIN = auto()  # It stands on its baseline. The others are centred on the axis.
    FRACTION = auto()
    TALL = auto()  # A bracket, a bar or a root.
    OPERATOR = auto()  # Such as a sum.
    GROUP = auto()  # Several rows in brackets.


class MathPart(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    text: str  # Without its indexes and exponents.
    row: FormulaRow
    stance: Stance = Stance.PLAIN
    is_doubtful: bool = False

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def baseline_in(self, size: float) -> float:
        """The baseline of the text of this size that it would be level with."""
        return self.baseline + (self.stance is not Stance.PLAIN) * AXIS * (size - self.size)


def extent(parts: Sequence[MathPart]) -> Box:
    lefts, tops, rights, bottoms = zip(*(part[:4] for part in parts), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def combined(
    main: MathPart, parts: Sequence[MathPart], row: FormulaRow, text: str | None = None
) -> MathPart:
    """Several parts as one, which stands as the `main` one does."""
    is_doubtful = any(part.is_doubtful for part in parts)
    text = main.text if text is None else text
    return MathPart(*extent(parts), main.baseline, main.size, text, row, main.stance, is_doubtful)


def replaced(
    parts: Iterable[MathPart], used: Iterable[MathPart], whole: MathPart
) -> list[MathPart]:
    gone = set(map(id, used))
    return sorted([*(part for part in parts if id(part) not in gone), whole], key=LEFT)


def main_size(parts: Sequence[MathPart]) -> float:
    """The size of the letters and digits that are no indexes. Signs may be enlarged."""
    letters = [part for part in parts if part.stance is Stance.PLAIN and part.text.isalnum()]
    return max(part.size for part in letters or parts)
