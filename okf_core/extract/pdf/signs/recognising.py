"""Tell which sign a glyph is, by comparing it with the standard fonts that PDFium has."""

from collections.abc import Iterator
from contextlib import closing
from functools import cache, lru_cache
from string import ascii_letters, digits
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.signs.shapes import (
    GlyphShape,
    extent_difference,
    shape_likeness,
    shape_of,
)
from okf_core.extract.symbol_fonts import UNKNOWN_SIGN, sign_of, signs_of

_SIGNS = {
    "Symbol": "−+±×÷=≠≈∼<>≤≥°′″•⋅.,∞√→←↔↑↓∗∑∈()[]%/©®™µΩΔΦαβγδεηθλπρστφϕχω",
    "ZapfDingbats": "✓✔✗✘■●◆▲▼★❑",
}
_TEXT_FONTS = ("Helvetica", "Times-Roman", "Times-Italic")
_NO_SIGNS = ascii_letters + digits + "&#?!:;"  # A glyph that is most like these is left alone.
# TeX draws these two larger and on the line, and then raises them. Each is given with its extent.
_BEFORE_RAISING = {"°": (0.39, 0.39, 0.25), "′": (0.23, 0.51, 0.3)}

_LEAST_LIKENESS = 0.9
_LEAST_FOR_LETTER = 0.84  # Greek letters differ more from typeface to typeface.
_LEAD_OVER_CLAIM = 0.12  # To overrule the character that the font says it is.
_SURE_OF_CLAIM = 0.88  # No sign could have that lead.
_LEAST_IN_PLACE, _LEAD_IN_PLACE = 0.78, 0.04  # For the Greek letter at the claim's code.
_UNLIKE_CLAIM = 0.8  # Of the letters in typefaces for text, 98 in 100 are more like their own.
_MOST_EXTENT_DIFFERENCE = 0.12  # A glyph that differs more isn't worth comparing.
_SAME_EXTENT = 0.05  # Type sizes.


def sign_by_shape(glyphs: Glyphs, index: int, must_be_like_claim: bool = False) -> str | None:
    """The sign that a character of the page shows, if that is clear and its font says otherwise.

    With `must_be_like_claim`, a glyph that is neither a known sign nor what it claims is U+FFFD.
    """
    font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(glyphs.text_page, index))
    if raw.FPDFFont_GetIsEmbedded(font) != 1:
        return None
    code, is_mapped = glyphs.code(index), not glyphs.unmapped(index)
    shape = shape_of(glyphs.document, font, code, is_mapped)
    if not shape:
        return None
    # Several glyphs may have one code point, and then the shape may be another's.
    size, ink = glyphs.style(index).size, glyphs.box(index)
    if abs(ink.height / size - shape.height) > _SAME_EXTENT:
        return None
    return _recognised(shape, chr(code), must_be_like_claim)


@lru_cache(maxsize=1024)
def _recognised(shape: GlyphShape, claim: str, must_be_like_claim: bool) -> str | None:
    as_claimed = max((shape_likeness(shape, own) for _, own in _text_shapes(claim)), default=0)
    if as_claimed > _SURE_OF_CLAIM:
        return None
    likeness, sign = _most_alike(shape, _sign_shapes())
    if sign == claim:
        return None
    if (
        likeness > (_LEAST_FOR_LETTER if sign.isalpha() else _LEAST_LIKENESS)
        and likeness > as_claimed + _LEAD_OVER_CLAIM
        and likeness > _most_alike(shape, _text_shapes(_NO_SIGNS))[0]
    ):
        return sign
    if not must_be_like_claim:
        return None
    # Most Greek fonts have their letters where Symbol has them, so less likeness will do there.
    greek = sign_of("Symbol", ord(claim)) if claim in ascii_letters else None
    likeness, _ = _most_alike(shape, [one for one in _sign_shapes() if one[0] == greek])
    if likeness > max(as_claimed + _LEAD_IN_PLACE, _LEAST_IN_PLACE):
        return greek
    return UNKNOWN_SIGN if 0 < as_claimed < _UNLIKE_CLAIM else None


def _most_alike(shape: GlyphShape, known: list[tuple[str, GlyphShape]]) -> tuple[float, str]:
    near = (one for one in known if extent_difference(shape, one[1]) < _MOST_EXTENT_DIFFERENCE)
    return max(((shape_likeness(shape, other), char) for char, other in near), default=(0, ""))


@cache
def _sign_shapes() -> list[tuple[str, GlyphShape]]:
    shapes: list[tuple[str, GlyphShape]] = []
    for name, signs in _SIGNS.items():
        codes = [(sign, code) for code, sign in (signs_of(name) or {}).items() if sign in signs]
        shapes += _shapes(name, codes, is_unicode=False)
    return shapes + [
        (sign, GlyphShape(*_BEFORE_RAISING[sign], shape.pixels))
        for sign, shape in shapes
        if sign in _BEFORE_RAISING
    ]


@cache
def _text_shapes(chars: str) -> list[tuple[str, GlyphShape]]:
    codes = [(char, ord(char)) for char in chars if " " < char <= "ÿ" and char.isprintable()]
    return [one for name in _TEXT_FONTS if codes for one in _shapes(name, codes, is_unicode=True)]


def _shapes(
    name: str, codes: list[tuple[str, int]], is_unicode: bool
) -> Iterator[tuple[str, GlyphShape]]:
    with closing(pdfium.PdfDocument.new()) as document:
        font: Any = raw.FPDFText_LoadStandardFont(document, name.encode())
        for char, code in codes:
            if shape := shape_of(document.raw, font, code, is_unicode):
                yield char, shape
        raw.FPDFFont_Close(font)
