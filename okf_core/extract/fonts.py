"""What a font's name tells."""

import re

_FIXED_WIDTH = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|\bcode\b", re.IGNORECASE
)


def is_fixed_width(font: str) -> bool:
    return bool(_FIXED_WIDTH.search(font))
