"""Make one sign of two glyphs that are printed over each other, as TeX builds ≠, ∉, © and ®."""

import re
import unicodedata
from collections.abc import Callable

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.text.lazy_patterns import lazy_pattern

_SLASH = "\u0338"
_RELATIONS = "=<>≤≥∈∋≡≈∼≃≅⊂⊃⊆⊇∃"
# Where their font has no Unicode map, TeX's slash has the code of "6", and its ring that of CR.
_RING = "(?:[©○◯\u20dd]|\r(?!\n))"
_PAIR = lazy_pattern(
    f"[6{_SLASH}] ?[{_RELATIONS}]|[{_RELATIONS}] ?{_SLASH}|{_RING} ?[cR]|[cR] ?{_RING}"
)
_RARE = frozenset(f"©○◯\u20dd{_SLASH}{_RELATIONS}")
_RINGED = {"c": "©", "R": "®"}
_GONE = "\xad"  # Keeps the offsets, and is left out when a row is cleaned.


def may_overprint(text: str, rare: str) -> bool:
    """A quick first look. `rare` has the characters of the text that are not ASCII."""
    return not _RARE.isdisjoint(rare) or "6=" in text or "\rc" in text or "\rR" in text


def join_overprints(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length."""

    def joined(pair: re.Match[str]) -> str:
        first, last = (glyphs.box(index(at)) for at in (pair.start(), pair.end() - 1))
        narrow, wide = sorted((first, last), key=lambda box: box.width)
        x, y = (narrow.left + narrow.right) / 2, (narrow.top + narrow.bottom) / 2
        if not (narrow.width and wide.left < x < wide.right and wide.top < y < wide.bottom):
            return pair[0]
        (base,) = (char for char in pair[0] if char in _RINGED or char in _RELATIONS)
        sign = _RINGED.get(base) or unicodedata.normalize("NFC", base + _SLASH)
        return sign.rjust(len(pair[0]), _GONE)  # At the end of a line, that would be a hyphen.

    return _PAIR.sub(joined, text)
