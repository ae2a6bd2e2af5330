"""The boxes of all characters of a page, at one call each and with no Python code in between."""

import ctypes
from array import array
from collections import deque
from collections.abc import Iterable
from itertools import repeat, starmap
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs, direct

_loose_box = direct(raw.FPDFText_GetLooseCharBox, None)

_BATCH = 4096  # Characters, of which most pages have fewer.
_FIRST_BATCH = list(range(_BATCH))  # To make each number anew takes a seventh of a call.
_SIDES = 4
_BOX_BYTES = _SIDES * ctypes.sizeof(ctypes.c_float)
_boxes = ctypes.create_string_buffer(_BATCH * _BOX_BYTES)
_slots: list[Any] = [ctypes.byref(_boxes, place * _BOX_BYTES) for place in range(_BATCH)]


class Edges(NamedTuple):
    """By PDFium's character index. A box is as wide as the advance, and as high as the font."""

    lefts: "array[float]"  # On the upright page.
    rights: "array[float]"
    # These two are left as PDFium gives them, since they only tell where something changes.
    heads: "array[float]"
    feet: "array[float]"


def read_edges(glyphs: Glyphs) -> Edges:
    sides, page, frame = array("f"), ctypes.byref(glyphs.text_page.contents), glyphs.frame
    for start in range(0, glyphs.count, _BATCH):
        end = min(start + _BATCH, glyphs.count)
        indexes = range(start, end) if start else _FIRST_BATCH[:end]
        # `zip` uses one tuple for the arguments of all calls, where `map` would make one for each.
        deque(starmap(_loose_box, zip(repeat(page), indexes, _slots)), maxlen=0)  # noqa: RUF058
        sides.frombytes(ctypes.string_at(_boxes, len(indexes) * _BOX_BYTES))
    # PDFium gives left, top, right and bottom. Each quarter turn gives a side the next one's name.
    lefts, heads, rights, feet = (
        sides[(side - frame.turns) % _SIDES :: _SIDES] for side in range(_SIDES)
    )
    zero = (frame.left, frame.bottom, frame.right, frame.top)[frame.turns]
    if zero or frame.turns > 1:
        distance = float(zero).__sub__ if frame.turns > 1 else float(zero).__rsub__
        lefts, rights = _floats(map(distance, lefts)), _floats(map(distance, rights))
    return Edges(lefts, rights, heads, feet)


def _floats(values: Iterable[float]) -> "array[float]":
    return array("f", list(values))
