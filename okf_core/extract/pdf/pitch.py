"""Whether a font that has no name has a fixed pitch, as TeX's typewriter has in bitmaps."""

import ctypes
from typing import Any

from pypdfium2 import raw

_NARROW, _WIDE = b"iltr", b"mwoae"
_SAME_WIDTH = 1.03  # Bitmaps round their widths to whole pixels.


def has_fixed_pitch(document: Any, font: Any, is_unicode: bool) -> bool:
    """Whether its narrow letters advance as far as its wide ones. It may lack some of each."""
    narrow, wide = (
        [width for letter in letters if (width := _advance(document, font, letter, is_unicode))]
        for letters in (_NARROW, _WIDE)
    )
    return bool(narrow and wide) and max(narrow + wide) < _SAME_WIDTH * min(narrow + wide)


def _advance(document: Any, font: Any, code: int, is_unicode: bool) -> float:
    """How much wider a letter is when it is set twice. PDFium tells no widths of such a font."""
    once, twice = (_ink_width(document, font, [code] * count, is_unicode) for count in (1, 2))
    return twice - once if once else 0.0


def _ink_width(document: Any, font: Any, codes: list[int], is_unicode: bool) -> float:
    text = raw.FPDFPageObj_CreateTextObj(document, font, 1)
    try:
        if is_unicode:
            raw.FPDFText_SetText(text, (ctypes.c_ushort * (len(codes) + 1))(*codes))
        else:
            raw.FPDFText_SetCharcodes(text, (ctypes.c_uint * len(codes))(*codes), len(codes))
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        raw.FPDFPageObj_GetBounds(text, left, bottom, right, top)
    finally:
        raw.FPDFPageObj_Destroy(text)
    return right.value - left.value
