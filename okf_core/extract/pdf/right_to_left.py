"""Put the letters of right-to-left ligatures in order.

PDFium reverses a right-to-left word letter by letter, and so also the letters inside one glyph.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.text.scripts import RIGHT_TO_LEFT

RIGHT_TO_LEFT_WORD = re.compile(rf"[{RIGHT_TO_LEFT}]{{2,}}")
_PRESENTATION_FORMS = range(0xFB1D, 0xFEFD)


def order_ligatures(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length. The letters of one glyph are those that share a box."""

    def ordered(word: re.Match[str]) -> str:
        by_glyph = groupby(range(*word.span()), key=lambda at: glyphs.box(index(at)))
        return "".join(_in_order("".join(text[at] for at in places)) for _, places in by_glyph)

    return RIGHT_TO_LEFT_WORD.sub(ordered, text)


def _in_order(letters: str) -> str:
    """Some fonts list the letters backwards or name the ligature itself, and so read right."""
    if len(letters) == 1:
        return letters
    backwards = letters[::-1]
    return letters if letters in _ligatures() and backwards not in _ligatures() else backwards


@cache
def _ligatures() -> set[str]:
    """The letters of each ligature that Unicode knows."""
    forms = ("NFKC", "NFKD")
    known = {unicodedata.normalize(f, chr(code)) for code in _PRESENTATION_FORMS for f in forms}  # type: ignore[arg-type]
    return {*known, "لله"}  # Fonts draw the first letter of this word apart.
