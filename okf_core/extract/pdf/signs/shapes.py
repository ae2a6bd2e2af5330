"""The shape of one glyph, and how alike two shapes are."""

import ctypes
from functools import lru_cache
from itertools import product
from math import atan2, dist, hypot, log, sqrt, tau
from typing import Any, NamedTuple

from pypdfium2 import raw

_PIXELS = 16  # To a side.
_INSET = 0.01  # Pixels, so that rounding adds no row to the picture.
_ZONES = 4  # To a side. So few blur the differences between typefaces.
_DIRECTIONS = 8
_STROKE = 0.1  # Type sizes added to each extent, since the weight of a stroke says little.
# What a difference in the extent of the ink takes from a likeness of 1.
_PROPORTION_WEIGHT, _SIZE_WEIGHT, _HEIGHT_WEIGHT = 0.08, 0.05, 0.25


class GlyphShape(NamedTuple):
    """A glyph's ink: its extent in type sizes, and a picture of it, stretched to a square."""

    width: float
    height: float
    middle: float  # Above the baseline.
    pixels: bytes


def shape_of(document: Any, font: Any, code: int, is_unicode: bool) -> GlyphShape | None:
    """The shape of the glyph with a code point, or with a code of the font. None if it is blank."""
    glyph = raw.FPDFPageObj_CreateTextObj(document, font, 1)
    try:
        if is_unicode:
            raw.FPDFText_SetText(glyph, (ctypes.c_ushort * 2)(code, 0))
        else:
            raw.FPDFText_SetCharcodes(glyph, (ctypes.c_uint * 1)(code), 1)
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(glyph, *edges)
        left, bottom, right, top = (edge.value for edge in edges)
        if right <= left or top <= bottom:
            return None
        across, up = ((_PIXELS - 2 * _INSET) / side for side in (right - left, top - bottom))
        raw.FPDFPageObj_Transform(
            glyph, across, 0, 0, up, _INSET - left * across, _INSET - bottom * up
        )
        pixels = _pixels(document, glyph)
    finally:
        raw.FPDFPageObj_Destroy(glyph)
    return (
        GlyphShape(right - left, top - bottom, (top + bottom) / 2, pixels) if any(pixels) else None
    )


def _pixels(document: Any, glyph: Any) -> bytes:
    """How much ink each pixel has, row by row."""
    bitmap = raw.FPDFTextObj_GetRenderedBitmap(document, None, glyph, 1)
    if not bitmap:
        return b""
    size = raw.FPDFBitmap_GetStride(bitmap) * raw.FPDFBitmap_GetHeight(bitmap)
    alphas = ctypes.string_at(raw.FPDFBitmap_GetBuffer(bitmap), size)[3::4]
    raw.FPDFBitmap_Destroy(bitmap)
    return alphas if len(alphas) == _PIXELS**2 else b""


def extent_difference(one: GlyphShape, other: GlyphShape) -> float:
    """How much two shapes differ in proportion, size and height, on the scale of a likeness."""
    wider = log((one.width + _STROKE) / (other.width + _STROKE))
    taller = log((one.height + _STROKE) / (other.height + _STROKE))
    return (
        _PROPORTION_WEIGHT * abs(wider - taller)
        + _SIZE_WEIGHT * abs(wider + taller) / 2
        + _HEIGHT_WEIGHT * abs(one.middle - other.middle)
    )


def shape_likeness(one: GlyphShape, other: GlyphShape) -> float:
    """1 for the same shape. Edges are compared and not ink, so bold and light come out alike."""
    # Their product, as both have a length of 1. This way takes a fifth of the time.
    edges = 1 - dist(_edge_counts(one.pixels), _edge_counts(other.pixels)) ** 2 / 2
    return edges - extent_difference(one, other)


@lru_cache(maxsize=1024)
def _edge_counts(pixels: bytes) -> tuple[float, ...]:
    """How much edge faces in each direction in each zone, as a vector of length 1."""
    blank = bytes(_PIXELS + 2)
    rows = (b"\0" + pixels[at : at + _PIXELS] + b"\0" for at in range(0, len(pixels), _PIXELS))
    grid = [blank, *rows, blank]
    counts = [0.0] * (_ZONES**2 * _DIRECTIONS)
    for (y, x), zones in _CORNERS.items():
        falling, rising = grid[y + 1][x + 1] - grid[y][x], grid[y][x + 1] - grid[y + 1][x]
        if falling or rising:
            across, down = falling + rising, falling - rising
            direction, rest = divmod(atan2(down, across) / tau * _DIRECTIONS, 1)
            strength, first = hypot(across, down), int(direction) % _DIRECTIONS
            near, far, second = strength * (1 - rest), strength * rest, (first + 1) % _DIRECTIONS
            for zone, share in zones:
                counts[zone + first] += near * share
                counts[zone + second] += far * share
    total = sum(counts)
    return tuple([sqrt(count / total) for count in counts])


def _shares(place: float) -> list[tuple[int, float]]:
    """The whole numbers around a place, each with a share by its nearness."""
    whole, rest = divmod(place, 1)
    return [(int(whole), 1 - rest), (int(whole) + 1, rest)] if rest else [(int(whole), 1.0)]


# For each corner between pixels, where the counts of the zones around it start, and their shares.
_CORNERS = {
    corner: [
        ((row * _ZONES + column) * _DIRECTIONS, down * across)
        for (row, down), (column, across) in product(
            *(_shares(at * (_ZONES - 1) / _PIXELS) for at in corner)
        )
    ]
    for corner in product(range(_PIXELS + 1), repeat=2)
}
