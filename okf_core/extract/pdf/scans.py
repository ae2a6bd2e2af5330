"""Tell a scanned page from a typeset one, whatever text has been put on it."""

import ctypes
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.objects import PageObjects
from okf_core.model.extraction import Drawings

PICTURE = "it is a picture with no text, as a scan is"
STAMPED = "it is a scan that has only a stamp or a header as text"

_COVERED = 0.5  # Of a page, by its pictures.
_SHEET = 0.7  # Of a page. A smaller picture between a head and a foot is a figure.
FEWEST_CHARACTERS = 12  # With fewer, any large picture is taken for a scan.
_LONGEST_STAMP = 500  # Characters. A court's header and a library's terms of use make about 300.
_LONGEST_SIDE = 800  # Pixels, at which the strokes of body text are about one wide.
_INK = bytes(level < 170 for level in range(256))  # Grey levels as 1 for ink and 0 for paper.
_MOST_INK = 0.3  # Of the page. A photo or a coloured cover has more.
_WIDEST_STROKE = 4.0  # Pixels, on average.
_FEWEST_STROKES = 800  # Crossings of ink in all rows of pixels. A line of text has about 500.

_Part = tuple[float, float]  # The top and the height of a strip across a page, as shares of it.
_WHOLE = (0.0, 1.0)
_STRIP = 0.03


def is_covered(objects: PageObjects, drawings: Drawings, size: tuple[float, float]) -> bool:
    """Whether images take most of a page."""
    width, height = size
    return objects.has_image and sum(box.area for box in drawings.pictures) > (
        _COVERED * width * height
    )


def unread_picture(
    page: Any, objects: PageObjects, glyphs: Glyphs, drawings: Drawings
) -> str | None:
    """Why a covered page's text isn't what it shows, if it isn't."""
    if glyphs.count < FEWEST_CHARACTERS:
        return PICTURE
    width, height = glyphs.frame.size
    if glyphs.count > _LONGEST_STAMP or _largest_area(drawings) < _SHEET * width * height:
        return None
    ink = _without_text(page, objects).translate(_INK)
    amount, strokes = ink.count(1), ink.count(b"\0\1")
    is_writing = strokes >= max(_FEWEST_STROKES, amount / _WIDEST_STROKE)
    return STAMPED if is_writing and amount < _MOST_INK * len(ink) else None


def has_hidden_text(
    page: Any, objects: PageObjects, glyphs: Glyphs, samples: Sequence[int]
) -> bool:
    """Whether a covered page's text can't be seen, as that which an OCR program adds can't.

    It is either drawn without ink, or before the picture that then hides it.
    """
    if glyphs.count < FEWEST_CHARACTERS:
        return False
    if 2 * sum(map(glyphs.is_invisible, samples)) > len(samples):
        return True
    if not objects.ends_with_drawing:
        return False
    # Text that shows does so in the strip around any of its letters, which is quick to draw.
    middle = glyphs.origin(samples[len(samples) // 2])[1] / (glyphs.frame.size[1] or 1)
    strip = min(max(middle - _STRIP / 2, 0), 1 - _STRIP), _STRIP
    return all(_grey(page, part) == _without_text(page, objects, part) for part in (strip, _WHOLE))


def _largest_area(drawings: Drawings) -> float:
    """That of one picture. Some scanners store theirs as strips of one width."""
    areas: defaultdict[tuple[int, int], float] = defaultdict(float)
    for box in set(drawings.pictures):
        areas[round(box.left), round(box.right)] += box.area
    return max(areas.values())


def _without_text(page: Any, objects: PageObjects, part: _Part = _WHOLE) -> bytes:
    texts = [
        ctypes.cast(text, raw.FPDF_PAGEOBJECT)
        for font in objects.fonts
        for text in objects.texts_in(font)
    ]
    for text in texts:
        raw.FPDFPageObj_SetIsActive(text, False)
    try:
        return _grey(page, part)
    finally:
        for text in texts:
            raw.FPDFPageObj_SetIsActive(text, True)


def _grey(page: Any, part: _Part) -> bytes:
    """A small picture of a part of the page, with a byte for each pixel."""
    size = raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)
    width, height = (max(round(side * _LONGEST_SIDE / max(*size, 1)), 1) for side in size)
    top, rows = round(part[0] * height), max(round(part[1] * height), 1)
    pixels = ctypes.create_string_buffer(b"\xff" * (width * rows), width * rows)
    bitmap = raw.FPDFBitmap_CreateEx(width, rows, raw.FPDFBitmap_Gray, pixels, width)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, -top, width, height, 0, 0)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels.raw
