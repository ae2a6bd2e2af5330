"""Measure a font's glyphs by setting them. PDFium tells nothing else of a font of bitmaps."""

import ctypes
from collections.abc import Mapping
from typing import Any, NamedTuple

from pypdfium2 import raw

_NARROW, _WIDE = b"ilt", b"mwoae"
_TALLER = 1.1  # The narrow letters than the wide ones.
_SAME_WIDTH = 1.03  # Bitmaps round their widths to whole pixels.


class GlyphSize(NamedTuple):
    """In the font's own units. Heights count up from the baseline."""

    advance: float
    bottom: float
    top: float

    @property
    def reach(self) -> float:
        """How far the ink gets from the baseline."""
        return max(self.top, -self.bottom)


class BitmapFont(NamedTuple):
    """What was found out about a font without a name."""

    scale: float = 1.0  # Its true size, against the one that the file gives.
    is_tex: bool = False
    # By what PDFium gives for a glyph, and by whether that is only its code in the font.
    signs: Mapping[tuple[int, bool], str] = {}


def glyph_size(document: Any, font: Any, code: int, is_unicode: bool = False) -> GlyphSize | None:
    """None if the glyph has no ink. It advances as far as it gets wider when it is set twice."""
    left, bottom, right, top = _ink(document, font, [code], is_unicode)
    if right <= left or top <= bottom:
        return None
    return GlyphSize(_ink(document, font, [code, code], is_unicode)[2] - right, bottom, top)


def has_fixed_pitch(document: Any, font: Any, is_unicode: bool) -> bool:
    """Whether its narrow letters advance as far as its wide ones. It may lack some of each.

    Ideographs at those codes would too, but they are all equally tall.
    """
    narrow, wide = (
        [size for code in codes if (size := glyph_size(document, font, code, is_unicode))]
        for codes in (_NARROW, _WIDE)
    )
    if not (narrow and wide):
        return False
    advances = [size.advance for size in narrow + wide]
    is_latin = min(size.reach for size in narrow) > _TALLER * max(size.reach for size in wide)
    return is_latin and max(advances) < _SAME_WIDTH * min(advances)


def _ink(document: Any, font: Any, codes: list[int], is_unicode: bool) -> list[float]:
    """The left, bottom, right and top of some characters."""
    text = raw.FPDFPageObj_CreateTextObj(document, font, 1)
    try:
        if is_unicode:
            raw.FPDFText_SetText(text, (ctypes.c_ushort * (len(codes) + 1))(*codes))
        else:
            raw.FPDFText_SetCharcodes(text, (ctypes.c_uint * len(codes))(*codes), len(codes))
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(text, *edges)
    finally:
        raw.FPDFPageObj_Destroy(text)
    return [edge.value for edge in edges]
