"""Keep the ideographs that stand alone in a font which the file doesn't embed.

On a system without such a font, PDFium knows no ink for them. It then measures a piece of text from
the start of its first character to the start of its last, and drops a piece that has no width.
"""

import ctypes
from struct import Struct

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import direct
from okf_core.extract.pdf.objects import PageObjects

_IDEOGRAPH = ord("一")  # Chinese, Japanese and Korean fonts all have it, a type size wide.
_LEAST_WIDTH = 0.01  # Points. PDFium's own limit.

_is_embedded = direct(raw.FPDFFont_GetIsEmbedded)
_bounds = direct(raw.FPDFPageObj_GetBounds, None)
_read_bounds = Struct("4f").unpack_from
_out = ctypes.create_string_buffer(16)
_sides = [ctypes.byref(_out, at) for at in (0, 4, 8, 12)]


def keep_lone_ideographs(objects: PageObjects) -> None:
    """Give each such piece a width, before the page's text is read."""
    for font in filter(_lacks_ideographs, objects.fonts):
        for piece in objects.texts_in(font):
            _bounds(piece, *_sides)
            left, _, right, _ = _read_bounds(_out)
            if right - left < _LEAST_WIDTH:
                _widen(ctypes.cast(piece, raw.FPDF_PAGEOBJECT))


def _lacks_ideographs(address: int) -> bool:
    if _is_embedded(ctypes.c_void_p(address)):
        return False
    width = ctypes.c_float()
    raw.FPDFFont_GetGlyphWidth(ctypes.cast(address, raw.FPDF_FONT), _IDEOGRAPH, 1, width)
    return abs(width.value - 1) < _LEAST_WIDTH


def _widen(piece: object) -> None:
    """Have a piece measured again as if it were outlined, since the outline's width counts."""
    mode = raw.FPDFTextObj_GetTextRenderMode(piece)
    raw.FPDFTextObj_SetTextRenderMode(piece, raw.FPDF_TEXTRENDERMODE_STROKE)
    raw.FPDFPageObj_SetStrokeWidth(piece, 1)
    raw.FPDFPageObj_Transform(piece, 1, 0, 0, 1, 0, 0)
    raw.FPDFTextObj_SetTextRenderMode(piece, mode)
