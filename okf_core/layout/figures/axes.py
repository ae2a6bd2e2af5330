"""The upright axis of a chart: numbers that rise in equal steps, one above the other."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from okf_core.layout.figures.shapes import around
from okf_core.layout.geometry import Geometry
from okf_core.model.extraction import Box

_TICK = re.compile(r"[$€£+]?([-−–]?)\s?(\d+(?:\.\d+)?) ?[%kKM]?")
_LONGEST_TICK = 8  # Characters.
_FEWEST_STEPS = 3
_FIRST_YEAR = 1900  # Tables often count the years backwards.
_UNEVEN = 1.25  # The longest step of one axis, to the shortest.


class _Tick(NamedTuple):
    box: Box
    value: float


def upright_axes(geometry: Geometry, indexes: Sequence[int]) -> Iterator[Box]:
    """The box around the numbers of each axis. A list or a table counts downwards instead."""
    lines = geometry.lines
    short = [index for index in indexes if len(lines[index].text) <= _LONGEST_TICK]
    if len(short) <= _FEWEST_STEPS:
        return
    ticks = [
        _Tick(geometry.boxes[index], float(match[2]) * (-1 if match[1] else 1))
        for index in short
        if (match := _TICK.fullmatch(lines[index].text.replace(",", "")))
    ]
    for rise, group in groupby(pairwise(ticks), _rise):
        if rise > 0 and len(steps := list(group)) >= _FEWEST_STEPS:
            if rise == 1 and steps[0][0].value > _FIRST_YEAR:
                continue
            heights = [abs(first.box.top - second.box.top) for first, second in steps]
            if max(heights) < _UNEVEN * min(heights):
                yield around([tick.box for step in steps for tick in step])


def _rise(step: tuple[_Tick, _Tick]) -> float:
    """By how much the upper of two numbers is larger; 0 unless one stands above the other."""
    upper, lower = sorted(step, key=lambda tick: tick.box.top)
    is_above = upper.box.left < lower.box.right + 1 and lower.box.left < upper.box.right + 1
    return round(upper.value - lower.value, 6) if is_above else 0
