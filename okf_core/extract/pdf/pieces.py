"""Mend a page's pieces of text before PDFium reads them, where their font calls for it."""

import ctypes
import re
from struct import Struct

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import direct
from okf_core.extract.pdf.objects import PageObjects

# Acrobat's blank markers around an index, and the arrows and corners of LaTeX's pictures.
_NO_TEXT = re.compile(rb"(?:^|\+)(?:ZWAdobeF|LINEW?10|L?CIRCLEW?10)$")
_NAME_BYTES = 128
_LETTER_BY_LETTER = 300  # Objects on a page.
_DOUBLED = (
    0.25,
    0.5,
)  # Of a letter's width, by which the next is further on. Bold copies are nearer.
_NUDGE = 0.06  # Of its height.
_IDEOGRAPH = ord("一")  # Chinese, Japanese and Korean fonts all have it, a type size wide.
_LEAST_WIDTH = 0.01  # Points. PDFium's own limit.

_is_embedded = direct(raw.FPDFFont_GetIsEmbedded)
_bounds = direct(raw.FPDFPageObj_GetBounds, None)
_read_bounds = Struct("4f").unpack_from
_out = ctypes.create_string_buffer(16)
_sides = [ctypes.byref(_out, at) for at in (0, 4, 8, 12)]


def mend_pieces(objects: PageObjects, sound: set[int], slanted: set[int]) -> None:
    """Ordinary fonts are added to `sound` or `slanted`, and not looked at again."""
    for font in objects.fonts - sound - slanted:
        name = ctypes.create_string_buffer(_NAME_BYTES)
        raw.FPDFFont_GetBaseFontName(ctypes.cast(font, raw.FPDF_FONT), name, _NAME_BYTES)
        if _NO_TEXT.search(name.value):
            for piece in objects.texts_in(font):
                raw.FPDFPageObj_SetIsActive(ctypes.cast(piece, raw.FPDF_PAGEOBJECT), False)
        elif _lacks_ideographs(font):
            _keep_lone_ideographs(objects, font)
        else:
            (slanted if b"Ital" in name.value else sound).add(font)
    if len(objects) > _LETTER_BY_LETTER:
        for font in objects.fonts & slanted:
            _keep_double_letters(objects, font)


def _keep_double_letters(objects: PageObjects, font: int) -> None:
    """Move the second letter of a slanted "ff" on a little, where each letter is a piece.

    The two overlap so far that PDFium takes them for one that is drawn twice, and drops the second.
    """
    last_left = last_foot = last_width = 0.0
    for piece in objects.texts_in(font):
        _bounds(piece, *_sides)
        left, foot, right, head = _read_bounds(_out)
        width = right - left
        is_same = foot == last_foot and abs(width - last_width) < _LEAST_WIDTH
        if is_same and _DOUBLED[0] * width < left - last_left < _DOUBLED[1] * width:
            handle = ctypes.cast(piece, raw.FPDF_PAGEOBJECT)
            raw.FPDFPageObj_Transform(handle, 1, 0, 0, 1, _NUDGE * (head - foot), 0)
        last_left, last_foot, last_width = left, foot, width


def _keep_lone_ideographs(objects: PageObjects, font: int) -> None:
    """Give a width to each piece that is one ideograph in a font which the file doesn't embed.

    On a system without such a font, PDFium knows no ink for them. It then measures a piece from the
    start of its first character to the start of its last, and drops one that has no width.
    """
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
