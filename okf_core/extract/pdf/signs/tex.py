"""The signs of TeX's fonts for mathematics, by their codes.

These fonts name their glyphs in a way of their own, so that ∑ reads as "X" or as nothing. A file
may have given the glyphs other codes, and a wrong sign is worse than an unknown one. So a large
sign must have its usual height, and a small one a code that few renumbered fonts reach.
"""

import re
from collections.abc import Callable, Iterable

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.tex_fonts.codes import LARGE_SIGNS, SYMBOLS
from okf_core.extract.symbol_fonts import UNKNOWN_SIGN

EXTENSION_FONT = re.compile(r"(?i)CMEX|MathExt|^[tp]xex$")
_SYMBOL_FONT = re.compile(r"(?i)CMB?SY|MathSymbols|^[tp]xb?sy$")
_SAME_HEIGHT = 0.08  # Type sizes.

# Brackets that are taller than a line hold what no row of text can show. They stay unknown, so that
# their formula is marked as one to check on the page.
_TALL_BRACKETS = frozenset((*range(0x08, 0x46), *range(0x68, 0x70), *range(0x71, 0x80)))
_FIRST_SURE_SYMBOL = 0x5B


def tex_sign(glyphs: Glyphs, index: int) -> str | None:
    """The sign that a character without a meaning shows, if its font is one of these."""
    style, code = glyphs.style(index), glyphs.code(index)
    is_large = EXTENSION_FONT.search(style.font)
    if not (is_large or _SYMBOL_FONT.search(style.font)) or not glyphs.unmapped(index):
        return None
    if not is_large:
        return SYMBOLS.get(code) if code >= _FIRST_SURE_SYMBOL else None
    if code in _TALL_BRACKETS:
        return UNKNOWN_SIGN
    sign, height = LARGE_SIGNS.get(code, (None, 0))
    return sign if abs(glyphs.box(index).height / style.size - height) < _SAME_HEIGHT else None


def name_bitmap_signs(
    text: str, glyphs: Glyphs, index: Callable[[int], int], fonts: Iterable[int]
) -> str:
    """The text at the same length, with the true signs of these fonts without a name."""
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
