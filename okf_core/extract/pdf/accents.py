"""Put accents that were drawn as glyphs of their own on their letters, as TeX's old fonts need.

PDFium leaves such an accent before its letter, or moves it further along the line.
"""

import unicodedata
from collections.abc import Callable
from itertools import chain

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.text.lazy_patterns import lazy_pattern

_COMBINING = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
ACCENTS = frozenset(_COMBINING)
# Code is full of backquotes, so a grave accent must stand before its vowel.
_ACCENT = lazy_pattern(r"[`´ˆ˜¯˘˙¨˚˝ˇ¸](?:(?<!`)|(?=[aeiouıAEIOU]))")
_TYPED = {"ˆ": "^", "˜": "~"}  # What these stand for in code and in addresses.
_REACH = 150  # Characters; about a line.
_GONE = "\xad"  # Keeps the offsets, and is left out when a row is cleaned.


def place_accents(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length, with each accent that stands on a letter joined to it."""
    chars = list(text)
    placed = []
    for match in _ACCENT.finditer(text):
        at = match.start()
        if (base := _letter_under(text, at, glyphs, index)) is not None:
            letter = "i" if chars[base] == "ı" else chars[base]
            if len(whole := unicodedata.normalize("NFC", letter + _COMBINING[text[at]])) == 1:
                chars[base], chars[at] = whole, " "
                placed.append(at)
        elif text[at] in _TYPED and (text[at - 1] == "/" or glyphs.style(index(at)).mono):
            chars[at] = _TYPED[text[at]]
    for at in placed:
        _close_gap(chars, at, glyphs, index)
    return "".join(chars)


def _letter_under(text: str, at: int, glyphs: Glyphs, index: Callable[[int], int]) -> int | None:
    accent = glyphs.box(index(at))
    middle = (accent.left + accent.right) / 2
    reach = 0 if text[at] == "`" else _REACH
    for place in chain(range(at + 1, at + 4), reversed(range(max(at - reach, 0), at))):
        if text[place : place + 1].isalpha() and text[place] not in _COMBINING:
            letter = glyphs.box(index(place))
            near = max(letter.top - accent.bottom, accent.top - letter.bottom) < letter.height / 2
            # Italics lean, so the accent's middle may be at the letter's edge.
            if near and letter.left < middle < letter.right + 0.1 * letter.height:
                return place
    return None


def _close_gap(chars: list[str], at: int, glyphs: Glyphs, index: Callable[[int], int]) -> None:
    """Remove the spaces where an accent stood.

    PDFium makes up spaces around a stray accent. One stays if the words are apart.
    """
    start = end = at
    while start >= 0 and chars[start] in (" ", _GONE):
        start -= 1
    while end < len(chars) and chars[end] in (" ", _GONE):
        end += 1
    if start < 0 or end == len(chars) or chars[start].isspace() or chars[end].isspace():
        return
    gap = glyphs.origin(index(end))[0] - glyphs.advance(index(start))
    chars[start + 1 : end] = _GONE * (end - start - 1)
    if gap > 0.15 * glyphs.style(index(start)).size:
        chars[end - 1] = " "
