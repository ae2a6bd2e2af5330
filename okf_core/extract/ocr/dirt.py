"""Take off what age and a scanner add to a page: grey paper, grain and specks.

A clean page is left as it is, since each step costs faint strokes or small signs.
"""

from bisect import bisect_left
from itertools import accumulate

from PIL import Image, ImageChops, ImageFilter

from okf_core.extract.ocr import masks

_DARKEST_PAPER, _WHITE_PAPER = 120, 240  # A darker page is printed so, and has light text.
_INK_AND_GRAIN = 0.3  # Of a page. Even close print covers less.
_LEAST_GRAIN = 4  # Levels of grey.
_MOST_GRAIN = 45
_GRAIN_REACH = 2.2  # Its darkest, as a multiple of the grey at that share.
_INK = 190
_AROUND_SPECK = 9  # Pixels at half the size, to either side.
_MOST_INK_AROUND = 9  # Of 255, which one speck of a point across gives.
_FEWEST_SPECKS = 200  # Their pixels, at half the size. A few dashes in a table have fewer.


def on_white_paper(picture: Image.Image) -> Image.Image:
    paper = _level_at(picture, 0.5)
    return _whitened(picture, paper) if _DARKEST_PAPER < paper < _WHITE_PAPER else picture


def without_grain(picture: Image.Image) -> Image.Image:
    """For a picture without shading, whose paper would be white but for its grain."""
    grain = min(255 - _level_at(picture, _INK_AND_GRAIN), _MOST_GRAIN)
    return (
        _whitened(picture, round(255 - _GRAIN_REACH * grain)) if grain >= _LEAST_GRAIN else picture
    )


def rub_out_specks(picture: Image.Image) -> None:
    """Those that have no other ink near them. It changes the picture."""
    ink = masks.darker_than(picture.reduce(2), _INK)
    is_alone = masks.darker_than(ink.filter(ImageFilter.BoxBlur(_AROUND_SPECK)), _MOST_INK_AROUND)
    specks = ImageChops.darker(ink, is_alone)
    if specks.histogram()[255] >= _FEWEST_SPECKS:
        picture.paste(255, mask=masks.grown(specks, 1, 1).resize(picture.size))


def _level_at(picture: Image.Image, share: float) -> int:
    """The grey that this share of the pixels is darker than."""
    counts = list(accumulate(picture.histogram()))
    return bisect_left(counts, share * counts[-1])


def _whitened(picture: Image.Image, white: int) -> Image.Image:
    return picture.point([min(255 * level // white, 255) for level in range(256)])
