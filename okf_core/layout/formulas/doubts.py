"""The signs that a formula says more on the page than its parts say in a row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.geometry import Geometry
from okf_core.model.extraction import Box, bounds

# An unknown sign, a piece of a tall bracket, or an operator whose limits stand above and below it.
_NO_ROW_HOLDS = re.compile("[\ufffd\ue000-\uf8ff\u239b-\u23b3∑∏∐∫∮⋀-⋃⨀-⨆]")
_BRACKETS = (("(", ")"), ("[", "]"))

# Type sizes.
_OVERLAP = 0.5  # By which neighbours may reach into each other, as a slanted letter does.
_DRAWN_SIGN = 0.8  # A stroke this tall is a bracket, a bar or a root.


def reads_badly(text: str) -> bool:
    """Whether a formula's text has a sign that a row can't hold, or lacks a bracket or a side."""
    return (
        _NO_ROW_HOLDS.search(text) is not None
        or any(text.count(opening) != text.count(closing) for opening, closing in _BRACKETS)
        or text.strip().startswith("=")
        or text.strip().endswith("=")
    )


def is_piled(spans: Sequence[tuple[float, float]], size: float) -> bool:
    """Whether any of a row's parts stand above each other, given where each starts and ends."""
    return any(
        min(first[1], second[1]) - second[0] > _OVERLAP * size
        for first, second in pairwise(sorted(spans))
    )


def has_drawn_sign(geometry: Geometry, indexes: Sequence[int], roots: Sequence[Box]) -> bool:
    """Whether an upright or a curved stroke stands among the lines, but for the `roots`' hooks."""
    area, size = bounds([geometry.boxes[index] for index in indexes]), geometry.size
    drawings = geometry.extraction.pages[geometry.page(indexes[0]) - 1].drawings
    return any(
        stroke.height > _DRAWN_SIGN * size
        and area.left < stroke.left <= stroke.right < area.right
        and area.top < (stroke.top + stroke.bottom) / 2 < area.bottom
        and not any(abs(stroke.left - root.left) < size for root in roots)
        for stroke in (*drawings.rules, *drawings.pictures)
    )
