"""Chinese, Japanese and Korean text, whose letters are wide and whose words have no spaces."""

FIRST_IDEOGRAPH = "\u2e80"


def is_ideographic(char: str) -> bool:
    return char >= FIRST_IDEOGRAPH


def width_in_letters(text: str) -> int:
    """The length of a text, with each ideograph counted twice."""
    return len(text) if text.isascii() else len(text) + sum(map(is_ideographic, text))
