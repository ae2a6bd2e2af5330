"""Where the ink is of the signs whose baseline and size don't say where they stand."""

import re
from collections.abc import Sequence

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.extraction import Box
from okf_core.text.mathematics import ACCENTS, CLOSING, LARGE_OPERATORS, OPENING, PIECES, ROOT

_TALL = 1.05  # Type sizes. An ordinary bracket is shorter.
_RARE = f"{PIECES}{LARGE_OPERATORS}{ROOT}{''.join(ACCENTS)}"
_RARE_SIGN = re.compile(f"[{_RARE}]")
_SIGN = re.compile(f"[{_RARE}{re.escape(OPENING + CLOSING)}|‖∣∥/]")


def may_have_tall_signs(text: str) -> bool:
    """Whether a level line is worth asking about. What a tall bracket holds is on other lines."""
    if text[-1] in OPENING or text[0] in CLOSING or text in "|‖∣∥/":
        return True
    return not text.isascii() and (text[0] in OPENING or _RARE_SIGN.search(text) is not None)


def inks_of(row: PrintedLine, indexes: Sequence[int], glyphs: Glyphs) -> dict[int, Box]:
    """The boxes of a line's tall brackets, large operators, roots and accents, by their offsets."""
    text, least = row.text, _TALL * row.style.size
    places = (match.start() for match in _SIGN.finditer(text))
    inks = ((at, glyphs.box(indexes[at])) for at in places if indexes[at] < glyphs.count)
    return {at: ink for at, ink in inks if text[at] in _RARE or ink.height > least}
