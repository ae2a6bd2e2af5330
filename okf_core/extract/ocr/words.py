"""Measure the type of each word on the picture, since Tesseract says nothing of it."""

import re
from itertools import zip_longest
from operator import mul
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from okf_core.extract.ocr import masks
from okf_core.extract.ocr.tesseract import SeenLine, SeenWord
from okf_core.model.extraction import Box

_ASCENDER = re.compile(r"[bdfhkl]")
_TALL = re.compile(r"[A-Zbdfhkl0-9А-ЯΑ-Ω]")
_ON_BASELINE = re.compile(r"[A-IK-PR-Za-eh-ik-or-xz0-9.:]+")  # No part of these hangs below it.
_TALLER = re.compile(r"[][(){}|/\\$@À-ÝЙ]")  # These reach above the capitals.
_ASCENDER_HEIGHT, _CAPITAL_HEIGHT = 0.715, 0.69  # Of the type size, in most typefaces.
_BODY = 0.93  # Of the type size: from descenders to ascenders.
_NO_DESCENDER = re.compile(r"[A-IK-PR-Za-fh-ik-or-xz0-9]{2,}")
_HANGING = 0.13  # Type sizes below the baseline.
_WITH_INDEX = 50  # The most confidence in a word that hangs lower than its letters do.
ITALIC = 0.05  # The least slant of italics.
_INK = 160
_SPECK, _SURE_MARK = re.compile(r"[.,:;'‘’`|_]"), 70
_SOLID_LEVELS = [255 * (level > 255 - _INK) for level in range(256)]
_SLANT = (1, 4)  # Pixels across and down, along the stem of an italic letter.
_SOLID = 0.68  # Of its box, that a bullet fills. A circle fills 0.79.
_SQUARE = 1.3
_LEAST_BULLET = 0.18  # Type sizes. A full stop is smaller.
_ON_THE_LINE = 0.08  # Type sizes below the baseline. An upright bar reaches lower than an I.


class ScannedWord(NamedTuple):
    """Lengths are in points."""

    text: str
    left: float
    right: float
    confidence: float  # From 0 to 100.
    size: float | None = None  # If its letters show it.
    stroke: float = 0.0  # The mean width of its strokes.
    slant: float = 0.0  # About 0 for upright letters, and 0.15 for italics.


class ScannedLine(NamedTuple):
    words: list[ScannedWord]
    box: Box
    baseline: float
    size: float
    is_turned: bool = False


class Gauge:
    def __init__(self, picture: Image.Image, scale: float) -> None:
        """The picture is dark on white, and has `scale` pixels a point."""
        self._ink, self._scale = ImageOps.invert(picture), scale

    def line(self, seen: SeenLine) -> ScannedLine:
        seen = seen._replace(words=_without_specks(seen.words))
        words = [self._word(word, seen.height / _BODY) for word in seen.words]
        sizes = [word.size for word in words if word.size and not seen.is_turned]
        size = max(median(sizes) if sizes else seen.height / _BODY / self._scale, 1)
        for place, word in enumerate(seen.words):
            if len(word.text) == 1 and (sign := self._sign(word, size * self._scale, place == 0)):
                words[place] = words[place]._replace(text=sign, confidence=100, size=None)
        lefts, tops, rights, bottoms = zip(*(word.box for word in seen.words), strict=True)
        edges = min(lefts), min(tops), max(rights), max(bottoms)
        baseline = median(word.baseline for word in seen.words) / self._scale
        box = Box(*(edge / self._scale for edge in edges))
        return ScannedLine(words, box, baseline, size, seen.is_turned)

    def _word(self, seen: SeenWord, size: float) -> ScannedWord:
        box, scale, (across, down) = seen.box, self._scale, _SLANT
        word = ScannedWord(seen.text, box.left / scale, box.right / scale, seen.confidence)
        ink = ImageOps.expand(self._ink.crop(box), down)
        if not (extent := _solid(ink).getbbox()):
            return word
        own = Box(*extent)
        foot = own.bottom if _ON_BASELINE.fullmatch(seen.text) else seen.baseline - box.top + down
        height = foot - own.top
        share = _ASCENDER_HEIGHT if _ASCENDER.search(seen.text) else _CAPITAL_HEIGHT
        shows_size = _TALL.search(seen.text) and not _TALLER.search(seen.text) and height > 0
        outline = _change(ink, 1, 0) + _change(ink, 0, 1)
        along, against = _change(ink, -across, down), _change(ink, across, down)
        slant = (against - along) / (against + along)
        hangs = own.bottom - (seen.baseline - box.top + down) > _HANGING * size
        # Tesseract reads "f" with a lowered "OUT" as "four", and is sure of it.
        has_index = hangs and _NO_DESCENDER.fullmatch(seen.text) and slant < ITALIC
        return word._replace(
            confidence=min(seen.confidence, _WITH_INDEX) if has_index else seen.confidence,
            size=height / share / scale if shows_size else None,
            stroke=2 * _total(ink) / outline / scale,
            slant=slant,
        )

    def _sign(self, seen: SeenWord, size: float, is_first: bool) -> str | None:
        """What a lone character is by its shape. Tesseract reads a bullet as e, and I as a bar."""
        ink = _solid(self._ink.crop(seen.box))
        if not (extent := ink.getbbox()):
            return None
        own = Box(*extent)
        short, long = sorted((own.width, own.height))
        is_blot = long < _SQUARE * short and masks.share_in(ink, extent) > _SOLID
        may_be_bullet = seen.text == "e" or (is_first and not seen.text.isupper())
        if may_be_bullet and is_blot and short > _LEAST_BULLET * size:
            return "•"
        stands = abs(seen.box.top + own.bottom - seen.baseline) < _ON_THE_LINE * size
        return "I" if seen.text == "|" and stands else None


def _without_specks(words: list[SeenWord]) -> list[SeenWord]:
    """Dirt, or the corner of a frame, is read as a doubtful mark. One before a digit may count."""
    kept = [
        word
        for word, after in zip_longest(words, words[1:])
        if not (word.confidence < _SURE_MARK and _SPECK.fullmatch(word.text))
        or (word.text in ".," and after and after.text[0].isdecimal())
    ]
    return kept or words


def _solid(ink: Image.Image) -> Image.Image:
    return ink.point(_SOLID_LEVELS)


def _change(ink: Image.Image, right: int, down: int) -> int:
    """How much the ink differs from itself when it is moved."""
    return _total(ImageChops.difference(ink, ImageChops.offset(ink, right, down))) or 1


def _total(ink: Image.Image) -> int:
    return sum(map(mul, ink.histogram(), range(256)))
