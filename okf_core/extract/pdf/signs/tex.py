"""The signs of TeX's fonts for mathematics, by their codes.

These fonts name their glyphs in a way of their own, so that ∑ reads as "X" or as nothing. A file
may have given the glyphs other codes, and a wrong sign is worse than an unknown one. So a large
sign must have its usual height, and a small one a code that few renumbered fonts reach.
"""

import re

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.symbol_fonts import UNKNOWN_SIGN

EXTENSION_FONT = re.compile(r"(?i)CMEX|MathExt|^[tp]xex$")
_SYMBOL_FONT = re.compile(r"(?i)CMB?SY|MathSymbols|^[tp]xb?sy$")
_SAME_HEIGHT = 0.08  # Type sizes.

# Brackets that are taller than a line hold what no row of text can show. They stay unknown, so that
# their formula is marked as one to check on the page.
_TALL_BRACKETS = frozenset((*range(0x08, 0x46), *range(0x68, 0x70), *range(0x71, 0x80)))
# The first code of each run, the height of its signs in type sizes, and the signs.
_LARGE_RUNS = (
    (0x00, 1.2, "()[]⌊⌋⌈⌉"),
    (0x50, 1.0, "∑∏"),
    (0x52, 1.11, "∫"),
    (0x53, 1.0, "⋃⋂⨄⋀⋁"),
    (0x58, 1.4, "∑∏"),
    (0x5A, 2.22, "∫"),
    (0x5B, 1.4, "⋃⋂⨄⋀⋁"),
    (0x62, 0.18, "ˆˆˆ"),
    (0x65, 0.12, "˜˜˜"),
    (0x70, 1.2, "√"),
    *((code, 1.0, sign) for code, sign in zip(b"FJLN`", "⨆⨀⨁⨂∐", strict=True)),
    *((code, 1.4, sign) for code, sign in zip(b"GKMOa", "⨆⨀⨁⨂∐", strict=True)),
    (0x48, 1.11, "∮"),
    (0x49, 2.22, "∮"),
)
_LARGE = {
    code: (sign, height)
    for first, height, signs in _LARGE_RUNS
    for code, sign in enumerate(signs, first)
}
_SMALL = dict(enumerate("∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠", 0x5B))


def tex_sign(glyphs: Glyphs, index: int) -> str | None:
    """The sign that a character without a meaning shows, if its font is one of these."""
    style, code = glyphs.style(index), glyphs.code(index)
    is_large = EXTENSION_FONT.search(style.font)
    if not (is_large or _SYMBOL_FONT.search(style.font)) or not glyphs.unmapped(index):
        return None
    if not is_large:
        return _SMALL.get(code)
    if code in _TALL_BRACKETS:
        return UNKNOWN_SIGN
    sign, height = _LARGE.get(code, (None, 0))
    return sign if abs(glyphs.box(index).height / style.size - height) < _SAME_HEIGHT else None
