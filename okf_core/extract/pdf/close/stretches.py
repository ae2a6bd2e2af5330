"""The stretches of a line that each have one baseline and one size."""

from collections.abc import Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from okf_core.extract.pdf.glyphs import Glyphs

_SAME_HEIGHT = 0.02  # Type sizes.


class PlacedText(NamedTuple):
    """A line's text, with PDFium's index and the edges of each of its characters."""

    text: str
    indexes: Sequence[int]
    lefts: Sequence[float]
    rights: Sequence[float]


class Stretch(NamedTuple):
    """A range of a line's text with no space at either end."""

    start: int
    end: int
    baseline: float
    size: float


def is_level(heads: Sequence[float], feet: Sequence[float], size: float) -> bool:
    """Whether these characters all stand at one height. Spaces that PDFium made up are flat."""
    levels = set(compress(feet, map(ne, heads, feet)))
    return not levels or max(levels) - min(levels) < _SAME_HEIGHT * size


def stretches_of(line: PlacedText, feet: Sequence[float], glyphs: Glyphs) -> list[Stretch]:
    """PDFium is asked only where the foot of the characters' boxes changes."""
    text, indexes = line.text, line.indexes
    changes = compress(range(1, len(text)), map(ne, feet, feet[1:]))
    openings: list[tuple[int, float, float]] = []
    foot = baseline = size = float("inf")
    for at in (0, *changes):
        while text[at] == " ":
            at += 1
        if feet[at] == foot:
            continue
        foot = feet[at]
        own_baseline, own_size = glyphs.origin(indexes[at])[1], glyphs.style(indexes[at]).size
        if own_size and (own_size != size or abs(own_baseline - baseline) > _SAME_HEIGHT * size):
            baseline, size = own_baseline, own_size
            openings.append((at, baseline, size))
    ends = [len(text[:start].rstrip()) for start, _, _ in openings[1:]] + [len(text)]
    return [
        Stretch(start, end, baseline, size)
        for (start, baseline, size), end in zip(openings, ends, strict=False)
    ]
