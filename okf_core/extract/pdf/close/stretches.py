"""The stretches of a line that each have one baseline and one size."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.signs.tex import EXTENSION_FONT
from okf_core.model.extraction import new_record

_SAME_HEIGHT = 0.02  # Type sizes.
_MINUS_HEIGHT = 0.25  # Type sizes above the baseline.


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


def is_level(text: str, heads: "array[float]", feet: "array[float]", size: float) -> bool:
    """Whether a line's characters all stand at one height. Spaces that PDFium made up are flat."""
    level = _count(feet, 0)
    if level == len(feet):
        return True
    space = text.find(" ")
    is_flat = space > 0 and heads[space] == feet[space] != feet[0]
    if is_flat and level + _count(heads, space) == len(text):
        return True
    levels = set(compress(feet, map(ne, heads, feet)))
    return not levels or max(levels) - min(levels) < _SAME_HEIGHT * size


def _count(values: "array[float]", place: int) -> int:
    """How often the value at this place occurs. Bytes are counted five times as quickly."""
    packed, start = values.tobytes(), place * values.itemsize
    return packed.count(packed[start : start + values.itemsize])


def stretches_of(
    line: PlacedText, heads: Sequence[float], feet: Sequence[float], glyphs: Glyphs
) -> list[Stretch]:
    """The stretches of a line that has several.

    PDFium is asked only where the foot of the characters' boxes changes.
    """
    text, indexes = line.text, line.indexes
    changes = compress(range(1, len(text)), map(ne, feet, feet[1:]))
    openings: list[tuple[int, float, float]] = []
    known: dict[tuple[float, float], tuple[float, float]] = {}  # Baseline and size, by the box.
    foot = baseline = size = float("inf")
    for at in (0, *changes):
        while text[at] == " ":
            at += 1
        if feet[at] == foot:
            continue
        foot = feet[at]
        if (box := (heads[at], foot)) not in known:
            known[box] = _baseline_and_size(glyphs, indexes[at])
        own_baseline, own_size = known[box]
        if own_size and (own_size != size or abs(own_baseline - baseline) > _SAME_HEIGHT * size):
            baseline, size = own_baseline, own_size
            openings.append((at, baseline, size))
    if len(openings) <= 1:
        return []
    ends = [len(text[:start].rstrip()) for start, _, _ in openings[1:]] + [len(text)]
    return [
        new_record(Stretch, (start, end, baseline, size))
        for (start, baseline, size), end in zip(openings, ends, strict=False)
    ]


@lru_cache(maxsize=256)
def _has_large_signs(font: str) -> bool:
    return EXTENSION_FONT.search(font) is not None


def _baseline_and_size(glyphs: Glyphs, index: int) -> tuple[float, float]:
    """TeX's large signs hang from their origin, and have their middle where a minus has its."""
    style = glyphs.style(index)
    if not _has_large_signs(style.font):
        return glyphs.origin(index)[1], style.size
    ink = glyphs.box(index)
    return (ink.top + ink.bottom) / 2 + _MINUS_HEIGHT * style.size, style.size
