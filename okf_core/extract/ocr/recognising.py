"""Read the picture of one page: set it upright, clean it, and have Tesseract find its words."""

import io
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from okf_core.extract.ocr import dirt, masks
from okf_core.extract.ocr.rules import rub_out_rules
from okf_core.extract.ocr.shading import without_shading
from okf_core.extract.ocr.sheets import INCH, upright
from okf_core.extract.ocr.skew import skew_of
from okf_core.extract.ocr.tesseract import (
    Seen,
    SeenLine,
    SeenWord,
    Segmenting,
    Tesseract,
    parse_hocr,
)
from okf_core.extract.ocr.words import Gauge, ScannedLine
from okf_core.model.extraction import Box, Drawings, Fill

DPI = 300  # What Tesseract reads best, even from a coarser scan.

_MOST_PIXELS = 18_000_000  # An A3 sheet. A larger page mostly has larger type.
_LONGEST_SIDE = 20_000  # Pixels. Tesseract takes no more than 32,767.
_SURE = 70  # Tesseract's confidence in a word that is seldom wrong.
_SURE_SHARE = 0.5  # Of the letters. With fewer, the page may be sideways or upside down.
_INK = 160
_LEAST_INK = 60  # Pixels, as in one small digit.
# Heights of a line, and pixels, by which a word's ink may stick out of its box.
_BESIDE_WORD, _ABOVE_WORD = 0.8, 4
_SMALLEST_LETTER, _SHORTEST_WORD = 12, 2  # Pixels, and letters.
_BLUR, _CLEARANCE = 3, 9  # Pixels from a word, between which it must be white.
_PALE = 205  # What is lighter is paper, or a watermark.
_MOST_LEFT_OVER = 0.04  # Of the page. More ink than this outside the words is a picture.
_LEAST_PHOTO = 50  # Points, both ways.


class ScannedPage(NamedTuple):
    """Lengths are in points on the upright page. `turn` and `skew` are as in `Page`."""

    width: float
    height: float
    turn: int
    skew: float
    lines: list[ScannedLine]
    drawings: Drawings
    dots: list[Box]


def scale_for(width: float, height: float) -> float:
    """The pixels a point at which a page of this size is read."""
    by_area: float = (_MOST_PIXELS / max(width * height, 1)) ** 0.5
    return min(DPI / INCH, by_area, _LONGEST_SIDE / max(width, height, 1))


def recognise(picture: Image.Image, scale: float, tesseract: Tesseract) -> ScannedPage:
    """The picture is grey, and has `scale` pixels a point."""
    page = _read(picture, scale, 0, tesseract)
    letters = sum(len(word.text) for line in page.lines for word in line.words)
    if _sure_letters(page) < _SURE_SHARE * letters and (turn := tesseract.turn(_pgm(picture), DPI)):
        return max(page, _read(picture, scale, turn, tesseract), key=_sure_letters)
    return page


def _sure_letters(page: ScannedPage) -> int:
    words = (word for line in page.lines if not line.is_turned for word in line.words)
    return sum(len(word.text) for word in words if word.confidence >= _SURE)


def _read(picture: Image.Image, scale: float, turn: int, tesseract: Tesseract) -> ScannedPage:
    def see(part: Image.Image, segmenting: Segmenting) -> Seen:
        return parse_hocr(tesseract.hocr(_pgm(part), segmenting, DPI))

    def in_points(box: Box) -> Box:
        return Box(*(round(edge / scale, 1) for edge in box))

    picture = upright(dirt.on_white_paper(picture), turn, 0)
    skew = skew_of(picture)
    picture, fills = without_shading(upright(picture, 0, skew))
    picture = dirt.without_grain(picture)
    ruling = rub_out_rules(picture)
    dirt.rub_out_specks(picture)
    seen = see(picture, Segmenting.PAGE) if _ink_in(picture) > _LEAST_INK else Seen([], [])
    lines = [*seen.lines, *_passed_over(picture, seen, see)]
    drawings = Drawings(
        tuple(map(in_points, ruling.rules)),
        tuple(Fill(in_points(fill.box), fill.color) for fill in fills),
        tuple(b for b in map(in_points, seen.photos) if min(b.width, b.height) > _LEAST_PHOTO),
    )
    return ScannedPage(
        picture.width / scale,
        picture.height / scale,
        turn,
        skew,
        list(map(Gauge(picture, scale).line, lines)),
        drawings,
        list(map(in_points, ruling.dots)),
    )


def _passed_over(
    picture: Image.Image, seen: Seen, see: Callable[[Image.Image, Segmenting], Seen]
) -> list[SeenLine]:
    """Read the ink that is in no word. Tesseract passes over lone digits and pale text."""
    rest = picture.copy()
    for line in seen.lines:
        for word in line.words:
            left, top, right, bottom = map(int, word.box)
            across, down = int(_BESIDE_WORD * line.height), _ABOVE_WORD
            rest.paste(255, (left - across, top - down, right + across, bottom + down))
    rest = rest.point([255 if level >= _PALE else level // 2 for level in range(256)])
    if not _LEAST_INK < _ink_in(rest) < _MOST_LEFT_OVER * rest.width * rest.height:
        return []
    return [
        line._replace(words=[word])  # Each alone, since they may be in different columns.
        for line in see(rest, Segmenting.ONE_BLOCK).lines
        for word in line.words
        if _is_text(word) and _stands_alone(word.box, rest)
    ]


def _is_text(word: SeenWord) -> bool:
    """Specks and bits of drawings come out as small letters and punctuation."""
    is_worded = word.text[0].isupper() or sum(map(str.isalpha, word.text)) >= _SHORTEST_WORD
    return word.box.height > _SMALLEST_LETTER and (
        any(map(str.isdigit, word.text)) or (is_worded and word.confidence >= _SURE)
    )


def _stands_alone(box: Box, picture: Image.Image) -> bool:
    """Whether there is white above and below, as there isn't in a drawing or in turned text."""
    above = box.left, max(box.top - _CLEARANCE, 0), box.right, max(box.top - _BLUR, 0)
    low = picture.height
    below = box.left, min(box.bottom + _BLUR, low), box.right, min(box.bottom + _CLEARANCE, low)
    return not any(any(picture.crop(edges).histogram()[:_PALE]) for edges in (above, below))


def _ink_in(picture: Image.Image) -> int:
    return masks.darker_than(picture, _INK).histogram()[255]


def _pgm(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PPM")
    return file.getvalue()
