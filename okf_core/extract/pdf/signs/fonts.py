"""The fonts of a page that may draw something else than they say: a sign, or a bar too."""

import ctypes
import re
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs, direct
from okf_core.extract.pdf.objects import PageObjects
from okf_core.extract.pdf.signs.tex import TexFont, tex_font
from okf_core.extract.symbol_fonts import signs_of

_NAME_OF_SIGNS = re.compile(r"(?i:sym|greek|ding|sorts)|Pi(?![a-z])|MP\d|CMEX|CMB?SY|MSAM|MathExt")
# TeX's fonts have letters of unusual shapes. If they say what a glyph is, that is true.
_NAME_OF_TEX = re.compile(r"Math(?!ematicalPi)|^(?:CM|MS[AB]M|EU[FS]M|rsfs|r?[tp]x)")
_NAME_WITH_BARS = re.compile(r"(?i)ove?r?-?bar|over(?:line|score)")
_NAME_BYTES = 128
_FEW_GLYPHS = 2500  # Bytes of a font. One with a whole alphabet has several times that.
_WORD = re.compile(r"[A-Za-z][a-z]{3}|[A-Z]{4}|\d{3}")  # A font that sets one holds no signs.
# What a font of signs gives when nobody has told it better: the letter at the same code.
_CLAIM = re.compile(r"[!-~¡-¨ª«¬¯²-´¸-ÖØ-öø-ÿ]")
_MOST_PIECES = 200  # Of text in one font on a page. Asking for each goes through the whole page.
_PIECE_UNITS = 256

_font_name = direct(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)
_font_data = direct(raw.FPDFFont_GetFontData)
_object_text = direct(raw.FPDFTextObj_GetText, ctypes.c_ulong)


class DoubtedFont(NamedTuple):
    address: int
    name: str
    size: int  # Of the embedded font, in bytes.
    has_signs: bool  # Whether its name says so.
    is_tex: bool
    claims: set[str]  # The characters that it gives on this page, and that may be false.


class OddFonts(NamedTuple):
    doubted: list[DoubtedFont]
    barred: set[int]  # The addresses of fonts whose letters have a bar above.
    nameless: list[int]  # Those of fonts of bitmaps or drawings.
    tex: dict[int, TexFont]  # Those of TeX's fonts for mathematics, with their families.


class _FontName(NamedTuple):
    name: str
    has_signs: bool
    has_bars: bool
    is_tex: bool


def odd_fonts(objects: PageObjects, glyphs: Glyphs, ordinary: set[int]) -> OddFonts:
    """A font is doubted if it sets no word, and has few glyphs or a name that tells of signs.

    Those that no page could doubt are added to `ordinary`, and not looked at again.
    """
    found = OddFonts([], set(), [], {})
    name, size = ctypes.create_string_buffer(_NAME_BYTES), ctypes.c_size_t()
    for address in filterfalse(ordinary.__contains__, objects.fonts):
        font = ctypes.c_void_p(address)
        name.value = b""
        _font_name(font, name, ctypes.c_size_t(_NAME_BYTES))
        named = _read_name(name.value)
        if family := tex_font(named.name):
            found.tex[address] = family
        if not named.name:
            found.nameless.append(address)
        elif named.has_bars:
            found.barred.add(address)
        else:
            _font_data(font, None, ctypes.c_size_t(0), ctypes.byref(size))
            if not (named.has_signs or (0 < size.value < _FEW_GLYPHS and not named.is_tex)):
                ordinary.update(() if family else (address,))
            elif claims := _claims(objects, glyphs, address, named.name):
                doubted = DoubtedFont(
                    address, named.name, size.value, named.has_signs, named.is_tex, claims
                )
                found.doubted.append(doubted)
    return found


@lru_cache(maxsize=1024)
def _read_name(encoded: bytes) -> _FontName:
    name = re.sub(r"^\w{6}\+", "", encoded.decode("latin-1"))
    return _FontName(
        name,
        has_signs=bool(_NAME_OF_SIGNS.search(name)),
        has_bars=bool(_NAME_WITH_BARS.search(name)),
        is_tex=bool(_NAME_OF_TEX.search(name)),
    )


def _claims(objects: PageObjects, glyphs: Glyphs, font: int, name: str) -> set[str]:
    buffer, page = ctypes.create_string_buffer(2 * _PIECE_UNITS), glyphs.text_page
    claims: set[str] = set()
    for count, piece in enumerate(objects.texts_in(font)):
        length = _object_text(piece, page, buffer, ctypes.c_ulong(len(buffer)))
        if length > len(buffer) or count == _MOST_PIECES:
            return set()
        text = buffer[:length].decode("utf-16-le", "replace")  # type: ignore[attr-defined]
        if _WORD.search(text) and signs_of(name) is None:
            return set()
        claims.update(_CLAIM.findall(text))
    return claims
