"""When type counts as smaller or larger than other type, as a ratio of the two sizes."""

TINY = 0.8  # As the labels of a diagram are.
SMALL = 0.9  # As footnotes and cells are.
SMALLER = 0.95  # By more than the rounding of sizes explains.
LARGER = 1.05
LARGE = 1.1  # A point more than the usual ten, which a reader sees at once.
PROMINENT = 1.15
DISPLAY = 1.25  # Only titles are set so.

_SAME_SIZE = 0.06  # Fonts of one nominal size differ by this share.


def is_same_size(size: float, other: float) -> bool:
    return abs(size - other) < _SAME_SIZE * other
