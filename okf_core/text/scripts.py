"""Scripts that need care: wide letters and no spaces, or writing from right to left."""

import re

FIRST_IDEOGRAPH = "\u2e80"
IDEOGRAPH = re.compile("[\u3000-\u9fff\uff01-\uff60]")  # With kana and their punctuation.
RIGHT_TO_LEFT = "\u05d0-\u05f2\u0620-\u065f\u066e-\u06d3"  # Hebrew and Arabic letters, as ranges.


def is_ideographic(char: str) -> bool:
    return char >= FIRST_IDEOGRAPH


def width_in_letters(text: str) -> int:
    """The length of a text, with each ideograph counted twice."""
    return len(text) if text.isascii() else len(text) + sum(map(is_ideographic, text))
