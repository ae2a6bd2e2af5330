"""The signs of TeX's fonts for mathematics, by their codes.

These fonts name their glyphs in a way of their own, so that ∑ reads as "X" or as nothing. A file
may have given the glyphs other codes, and a wrong sign is worse than an unknown one. So a glyph
must have the height of its model, or a code that few renumbered fonts reach.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.tex_fonts.codes import (
    AMS_SYMBOLS,
    LARGE_SIGNS,
    MATH,
    PUNCTUATION,
    SYMBOLS,
)
from okf_core.extract.symbol_fonts import UNKNOWN_SIGN
from okf_core.text.lazy_patterns import lazy_pattern

EXTENSION_FONT = re.compile(r"(?i)CMEX|MathExt|^[tp]xex$")
_SAME_HEIGHT = 0.09  # Type sizes.
_LOW_LETTER = 0.55  # Type sizes. The "fl" that TeX has at the code of a return is taller.
_CENTRE_LINE = "\u2104"
_LONE_RETURN = re.compile(r"\r(?!\n)")
_NO_CODE = 0x100
_SIZED_SIGN = re.compile(r"(\S)[\ufe00-\ufe0f]")  # Some maps give a sign's size as a selector.


class TexFont(NamedTuple):
    """A family of TeX's fonts."""

    name: re.Pattern[str]
    model: str  # The one whose glyphs were measured, if any was.
    signs: Mapping[int, str]
    first_sure: int  # From this code on, a glyph needn't be like its model.
    # The codes that pass for characters, and that no other search of a page's text finds.
    passing: re.Pattern[str]


_CONTROLS = lazy_pattern(r"[\x00\t\x0b\x0c\x1c-\x1f]|\r(?!\n)|(?<!\r)\n")
_LARGE = TexFont(EXTENSION_FONT, "cmex", LARGE_SIGNS, _NO_CODE, re.compile(r"[\x00\s]"))
_FAMILIES = (
    _LARGE,
    TexFont(re.compile(r"(?i)CMB?SY|MathSymbols|^[tp]xb?sy$"), "cmsy", SYMBOLS, 0x5B, _CONTROLS),
    TexFont(
        re.compile(r"(?i)CMMI|LMMathItalic"),
        "cmmi",
        MATH,
        _NO_CODE,
        re.compile(r"""["#$%&'./\[-`{-}]"""),
    ),
    TexFont(re.compile(r"MSAM"), "", AMS_SYMBOLS, 0x21, _CONTROLS),
)


@lru_cache(maxsize=1024)
def tex_font(name: str) -> TexFont | None:
    return next((family for family in _FAMILIES if family.name.search(name)), None)


def tex_sign(glyphs: Glyphs, index: int) -> str | None:
    """The sign that a character without a meaning shows, if its font is one of these."""
    family, code = tex_font(glyphs.style(index).font), glyphs.code(index)
    if not glyphs.style(index).font and glyphs.unmapped(index):
        return _punctuation(glyphs, index)
    if not family or (code and not glyphs.unmapped(index)):  # PDFium takes 0 for a character.
        return None
    if code in family.signs and (code >= family.first_sure or _is_like(family, glyphs, index)):
        return family.signs[code]
    return UNKNOWN_SIGN if family is _LARGE else None  # That font has no letters.


def _punctuation(glyphs: Glyphs, index: int) -> str | None:
    """The quotation marks and dashes of a font of bitmaps, by their codes and heights."""
    sign, low, high = PUNCTUATION.get(glyphs.code(index), (None, 0, 0))
    ink, baseline, size = glyphs.box(index), glyphs.origin(index)[1], glyphs.style(index).size
    return (
        sign if low < (baseline - ink.bottom) / size < (baseline - ink.top) / size < high else None
    )


def _is_like(family: TexFont, glyphs: Glyphs, index: int) -> bool:
    """Whether a glyph reaches as far up and down as the one with its code in the model does."""
    from okf_core.extract.pdf.tex_fonts.bitmaps import model_sizes

    if not (model := model_sizes().get(family.model, {}).get(glyphs.code(index))):
        return False
    ink, baseline, size = glyphs.box(index), glyphs.origin(index)[1], glyphs.style(index).size
    pairs = (ink.top, model.top), (ink.bottom, model.bottom)
    return all(abs((baseline - own) / size - usual / 100) < _SAME_HEIGHT for own, usual in pairs)


def name_tex_signs(
    text: str, glyphs: Glyphs, index: Callable[[int], int], fonts: Mapping[int, TexFont]
) -> str:
    """The text at the same length, with the signs that pass for white space or punctuation.

    `fonts` has the family of each of TeX's fonts on the page, by the font's address.
    """

    def named(match: re.Match[str]) -> str:
        own = index(match.start())
        if glyphs.unmapped(own) and glyphs.font(own) in fonts:
            return tex_sign(glyphs, own) or match[0]
        return match[0]

    for passing in dict.fromkeys(family.passing for family in fonts.values()):
        text = passing.sub(named, text)
    if _LARGE in fonts.values():
        text = _SIZED_SIGN.sub("\xad\\1", text)  # A row's cleaning leaves the soft hyphen out.
    return text


def _equals_or_minus(glyphs: Glyphs, index: int) -> str:
    return (glyphs.unmapped(index) and tex_sign(glyphs, index)) or "="


def _c_or_return(glyphs: Glyphs, index: int) -> str:
    """Ghostscript takes the glyph that is named "c" for a carriage return."""
    style = glyphs.style(index)
    return (
        "c" if not style.font and 0 < glyphs.box(index).height < _LOW_LETTER * style.size else "\r"
    )


def _bracket_or_sign(glyphs: Glyphs, index: int) -> str:
    """In the same way, the name that dvips gives "]" is taken for that of a centre line."""
    return _CENTRE_LINE if glyphs.style(index).font else "]"


def name_bitmap_signs(
    text: str, glyphs: Glyphs, index: Callable[[int], int], fonts: Iterable[int]
) -> str:
    """The text at the same length, with the true signs of these fonts without a name."""
    text = re.sub("=", lambda found: _equals_or_minus(glyphs, index(found.start())), text)
    text = _LONE_RETURN.sub(lambda found: _c_or_return(glyphs, index(found.start())), text)
    text = re.sub(_CENTRE_LINE, lambda found: _bracket_or_sign(glyphs, index(found.start())), text)
    signs = {font: own for font in fonts if (own := glyphs.bitmap_font(font).signs)}
    if not signs:
        return text

    def named(match: re.Match[str]) -> str:
        at = index(match.start())
        own = signs.get(glyphs.font(at) or 0)
        if not own or raw.FPDFText_IsGenerated(glyphs.text_page, at):
            return match[0]
        code = glyphs.code(at)
        return own.get((code, glyphs.unmapped(at) or not code), match[0])

    claims = "".join(chr(code) for own in signs.values() for code, _ in own)
    return re.sub(f"[{re.escape(claims)}{UNKNOWN_SIGN}]", named, text)
