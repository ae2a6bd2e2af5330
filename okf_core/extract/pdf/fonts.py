"""What a font's name and flags say about its look."""

import re
from functools import lru_cache

from okf_core.model.extraction import Style
from okf_core.text.lazy_patterns import lazy_pattern

# Weights that PDFium reports are guesses from stem widths, so the name comes first.
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|halbfett|-medi(?!um))|Bd|Blk|[-.,_](?:B|BI|Sb|SB|Smbd\w*)(?:\+\w+)?$"
    r"|^(?:CM|EC|SF)(?:B\d|BX|BI|SSBX|SX|RB)|^\w{3,8}T[BZ]I?$"
)
_ITALIC = re.compile(
    r"(?i:ital|oblique|slant|kursiv)|It(?:MT)?$|[-.,_]B?I(?:\+\w+)?$|^(?:CM|EC|SF)(?:BX)?(?:TI|SL)"
)
_MONO = re.compile(
    r"(?i:courier|mono(?!type)|consol|menlo|monaco|typewriter|code(?:pro|-|$)|NimbusMon|iosevka|[12]mn?-|^hack)"
    r"|^(?:CM|EC|SF)(?:SL|I)?TT|^t1?xb?tt"
)
# These have a fixed pitch by nature, and set prose.
_IDEOGRAPHIC = lazy_pattern(
    r"Sun|Song|Hei|Ming|Mincho|Gothic|Kai|Batang|Gulim|Dotum|CJK|[^ -~]|\\x"
)
_REGULAR = re.compile(
    r"(?i:regu|roman|book|light|normal)|^(?:CM|EC|SF)(?:RM?|TI|SL|TT|SSI?|MI|SY|CS?C|EX)\d"
)
_SUBSET = re.compile(r"^\w{6}\+")

FIXED_PITCH, _ITALIC_FLAG, _FORCE_BOLD = 1, 1 << 6, 1 << 18


@lru_cache(maxsize=1024)
def face(name: bytes, flags: int, weight: int) -> Style:
    """The part of a style that the font alone decides."""
    font = _SUBSET.sub("", name.decode("utf-8", "backslashreplace"))
    heavy = (bool(flags & _FORCE_BOLD) or weight >= 700) and not _REGULAR.search(font)
    return Style(
        font,
        bold=bool(_BOLD.search(font)) or heavy,
        italic=bool(_ITALIC.search(font) or flags & _ITALIC_FLAG),
        mono=bool(_MONO.search(font) or (flags & FIXED_PITCH and not _IDEOGRAPHIC.search(font))),
    )
