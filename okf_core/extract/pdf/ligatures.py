"""The ligatures of TeX's old fonts, whose codes are those of white space: "fi" is a form feed."""

import re
from collections.abc import Callable

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.text.lazy_patterns import lazy_pattern

_LIGATURES = {"\x0b": "\ufb00", "\x0c": "\ufb01", "\r": "\ufb02"}
_LEAST_INK = 1.0  # Points of height.
_IN_A_WORD = lazy_pattern(r"(?<=[a-z])[\x0b\x0c]|[\x0b\x0c\r](?=[a-z])")


def may_have_ligatures(text: str) -> bool:
    return "\x0c" in text or "\x0b" in text or text.count("\r") > text.count("\n")


def name_ligatures(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length, with a ligature for each such code that is printed in a word."""

    def named(match: re.Match[str]) -> str:
        own = index(match.start())
        is_printed = glyphs.unmapped(own) and glyphs.box(own).height > _LEAST_INK
        return _LIGATURES[match[0]] if is_printed else match[0]

    return _IN_A_WORD.sub(named, text)
