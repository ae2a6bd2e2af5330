"""Take out the spaces that PDFium sees in words whose letters are set unevenly."""

import re
from collections.abc import Callable

from okf_core.extract.pdf.glyphs import Glyphs

_SPACE = re.compile(r"(?<=\S) (?=\S)")
_WRITTEN_SHARE = 0.25  # Of a page's spaces. With fewer, its writer parts words by gaps alone.
_WIDEST_GAP = 0.22  # Type sizes.


def without_made_up_spaces(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length, with a soft hyphen, which a row leaves out, for each."""
    spaces = list(map(re.Match.start, _SPACE.finditer(text)))
    made_up = [at for at in spaces if glyphs.is_made_up(index(at))]
    if len(spaces) - len(made_up) < _WRITTEN_SHARE * len(spaces):
        return text
    chars = list(text)
    for at in made_up:
        before, after = index(at - 1), index(at + 1)
        if glyphs.is_one_piece(before, after) and text[at - 1] != "f":  # That one overhangs.
            gap = glyphs.origin(after)[0] - glyphs.advance(before)
            chars[at] = "\xad" if 0 <= gap < _WIDEST_GAP * glyphs.style(before).size else " "
    return "".join(chars)
