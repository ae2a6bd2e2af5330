"""Find the rules and the rows of dots on a page, and rub them out.

Tables need the rules, and Tesseract reads both as letters. Lengths are pixels at 300 an inch.
"""

from operator import sub
from typing import NamedTuple

from PIL import Image, ImageChops

from okf_core.extract.ocr import masks
from okf_core.model.extraction import Box

_FAINT = 215  # A grey hairline is no darker than this, once it has been scanned.
_SHORTEST_LEVEL = 90  # More than a long dash, or the serifs of a word that run together.
_SHORTEST_UPRIGHT = 44  # The wall of one row, which must end at a level rule.
_SURE_UPRIGHT = 200  # Taller than any letter.
_THICKEST = 12
_SLENDER = 20  # A level rule is this many times as long as thick. The bar of a large T is less.
_BESIDE, _STEMS = 4, 0.2  # Serifs that run together have stems on one side, over this share.
_TOUCH = 8
_BLUR = 1  # The pale edge of a rule.

# Rows of dots are found at half the size.
_DOT_INK = 190
_HALF_GAP, _DOT, _FEWEST_DOTS = 9, 2, 50  # Half a gap, half a dot's height, and a row's length.
_CLEARANCE = 2  # From words.
_STRAY = 0.02  # Of the rows beside the dots, that may have ink.


class RubbedOut(NamedTuple):
    rules: list[Box]  # With no thickness.
    dots: list[Box]  # Leaders, or dotted rules.


def rub_out_rules(picture: Image.Image) -> RubbedOut:
    """It changes the picture."""
    ink = masks.darker_than(picture, _FAINT)
    level = [
        patch
        for patch in masks.patches(ink, _SHORTEST_LEVEL)
        if patch.thickness <= min(_THICKEST, patch.box.width / _SLENDER)
        and abs(sub(*_ink_beside(patch, ink, _BESIDE))) < _STEMS
    ]
    rules = [Box(p.left, _middle(p), p.right, _middle(p)) for p in level]
    walls = []
    for patch in masks.patches(ink.transpose(Image.Transpose.TRANSPOSE), _SHORTEST_UPRIGHT):
        wall = Box(_middle(patch), patch.left, _middle(patch), patch.right)
        if patch.thickness <= _THICKEST and _is_wall(wall, rules):
            walls.append(wall)
            for top, left, bottom, right in patch.runs:
                _rub_out(picture, (left, top, right, bottom))
    for patch in level:
        for run in patch.runs:
            _rub_out(picture, run)
        _mend_strokes(picture, patch)
    return RubbedOut(rules + walls, _rub_out_dots(picture))


def _rub_out(picture: Image.Image, edges: masks.Edges) -> None:
    left, top, right, bottom = edges
    picture.paste(255, (left - _BLUR, top - _BLUR, right + _BLUR, bottom + _BLUR))


def _mend_strokes(picture: Image.Image, rule: masks.Patch) -> None:
    """Join again the strokes of letters that a rule ran through."""
    left, top, right, bottom = rule.edges
    top, bottom = top - _BLUR, bottom + _BLUR
    if top > 0 and bottom < picture.height and bottom - top <= _THICKEST:
        above, below = (picture.crop((left, row, right, row + 1)) for row in (top - 1, bottom))
        crossing = ImageChops.lighter(above, below).resize((right - left, bottom - top))
        picture.paste(crossing, (left, top), masks.darker_than(crossing, _DOT_INK))


def _middle(patch: masks.Patch) -> float:
    return (patch.box.top + patch.box.bottom) / 2


def _ink_beside(patch: masks.Patch, ink: Image.Image, away: int) -> tuple[float, float]:
    """The share of ink in a row of pixels above a patch, and in one below."""
    left, top, right, bottom = patch.edges
    above, below = top - away - 1, bottom + away
    return (
        masks.share_in(ink, (left, above, right, above + 1)),
        masks.share_in(ink, (left, below, right, below + 1)),
    )


def _is_wall(wall: Box, level: list[Box]) -> bool:
    """Whether an upright line is long, or reaches from rule to rule, as no letter does."""
    if wall.height >= _SURE_UPRIGHT:
        return True
    crossing = [rule.top for rule in level if rule.left - _TOUCH < wall.left < rule.right + _TOUCH]
    return all(any(abs(at - end) < _TOUCH for at in crossing) for end in (wall.top, wall.bottom))


def _rub_out_dots(picture: Image.Image) -> list[Box]:
    """Joined up, dots make a thin line where words make a thick one."""
    ink = masks.darker_than(picture.reduce(2), _DOT_INK)
    joined = masks.closed(ink, _HALF_GAP, 0)
    words = masks.grown(masks.opened(joined, 0, _DOT), 0, _CLEARANCE)
    joined.paste(0, mask=words)
    found = []
    for patch in masks.patches(joined, _FEWEST_DOTS):
        if max(_ink_beside(patch, ink, _DOT)) > _STRAY:
            continue
        left, top, right, bottom = (2 * edge for edge in patch.edges)
        picture.paste(255, (left, top - 2 * _BLUR, right, bottom + 2 * _BLUR))
        found.append(Box(left, top, right, bottom))
    return found
