"""Bullets that are drawn and are no characters, as browsers print them."""

from bisect import bisect_left

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_level
from okf_core.model.block import Marker
from okf_core.model.extraction import THIN, Box, Page
from okf_core.text.lazy_patterns import lazy_pattern

DRAWN_BULLET = Marker(0, "- ", certain=True)
REASON = "a bullet is drawn before it"

_WORDED = lazy_pattern(
    r"[^\W\d_]{2} [a-zà-ÿа-я]{2}|[a-z]{3} [A-Z][a-z]+ |[一-鿿]{4}"
)  # Unlike a label.
_ALIKE = 0.6  # Points by which the widths of two bullets may differ.
_MOST_SHAPES = 300  # Small ones on a page. More are the dots of a chart or of its borders.
_MOST_OBLONG = 1.6  # Its longer side over its shorter one.

# Type sizes.
_SMALLEST, _LARGEST = 0.15, 1.15
_NEAREST, _FARTHEST = 0.15, 2.4  # From the text.
_OFF_MIDDLE = 0.3
_DEEPEST_NESTING = 4  # Of one bullet beyond another.


class DrawnBullets:
    """Answers `index in bullets`: whether that line, and another near it, follow a small shape."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._pages: dict[int, dict[int, Box]] = {}

    def __contains__(self, index: int) -> bool:
        number = self._geometry.page(index)
        if not (own := self._on_page(number).get(index)):
            return False
        near = range(max(number - 1, 1), min(number + 1, len(self._geometry.extraction.pages)) + 1)
        return any(
            abs(shape.width - own.width) < _ALIKE
            and abs(shape.left - own.left) < _DEEPEST_NESTING * self._geometry.size
            and _WORDED.search(self._geometry.lines[other].text)
            for page in near
            for other, shape in self._on_page(page).items()
            if other != index
        )

    def _on_page(self, number: int) -> dict[int, Box]:
        if number not in self._pages:
            geometry, page = self._geometry, self._geometry.extraction.pages[number - 1]
            shapes = _small_shapes(page, 2 * geometry.size)
            indexes = range(page.start, page.end) if shapes else ()
            middles = list(map(_middle, shapes))
            found = ((index, _shape_before(geometry, index, shapes, middles)) for index in indexes)
            self._pages[number] = {index: shape for index, shape in found if shape}
        return self._pages[number]


def _shape_before(
    geometry: Geometry, index: int, shapes: list[Box], middles: list[float]
) -> Box | None:
    """The shape that stands alone right before a line of text."""
    line, box = geometry.lines[index], geometry.boxes[index]
    start, end = bisect_left(middles, box.top), bisect_left(middles, box.bottom)
    if start >= end:
        return None
    size = line.style.size
    near = [
        s for s in shapes[start:end] if box.left - _FARTHEST * size < s.right and s.left < box.left
    ]
    if not near or geometry.in_table[index] or size < sizes.TINY * geometry.size:
        return None
    shape = near[0]
    is_bullet = (
        all(abs(other.left - shape.left) < 1 for other in near)  # A fill and its outline.
        and _SMALLEST * size < max(shape.width, shape.height) < _LARGEST * size
        and box.left - shape.right > _NEAREST * size
        and abs(_middle(shape) - _middle(box)) < _OFF_MIDDLE * size
        and not is_level(geometry.lines[geometry.before[index]], line)
    )
    return shape if is_bullet else None


def _small_shapes(page: Page, largest: float) -> list[Box]:
    """Those about as wide as high, from the top down. A tiny square is kept as a short rule."""
    rules, fills, pictures = page.drawings
    shapes = [
        box
        for box in (*pictures, *[fill.box for fill in fills])
        if (width := box.right - box.left) < largest
        and width < _MOST_OBLONG * (height := box.bottom - box.top)
        and height < _MOST_OBLONG * width
    ]
    if len(shapes) <= _MOST_SHAPES:
        shapes += [r for r in rules if r.right - r.left <= THIN and r.bottom - r.top <= THIN]
    return sorted(shapes, key=_middle) if len(shapes) <= _MOST_SHAPES else []


def _middle(box: Box) -> float:
    return (box.top + box.bottom) / 2
