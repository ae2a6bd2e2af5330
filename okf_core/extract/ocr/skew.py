"""The angle by which a page lay askew in the scanner."""

from array import array
from math import dist, radians, tan

from PIL import Image, ImageOps

_MOST_DEGREES = 6
_STEPS = (0.25, 0.025)  # Degrees: over the whole range, and then around the best.
_LEAST_DEGREES = 0.06  # Less moves the end of a line by two pixels, and turning blurs.
_STRIPS = 48
_PARTS = 3  # Scored apart, since the lines of two columns needn't be level with each other.
_CLEAR_GAIN = 1.02  # Over the page as it is. A photo has no best angle.


def skew_of(picture: Image.Image) -> float:
    """The degrees clockwise at which its rows of pixels differ most, as lines and gaps do."""
    ink = ImageOps.invert(picture.reduce(2)).convert("F")
    strips = ink.resize((_STRIPS, ink.height), Image.Resampling.BOX)

    def sharpness(degrees: float) -> float:
        rise = -tan(radians(degrees)) * ink.width / _STRIPS
        shear = (1, 0, 0, rise, 1, -rise * _STRIPS / 2)
        level = strips.transform(strips.size, Image.Transform.AFFINE, shear)
        rows = array("f", level.resize((_PARTS, ink.height), Image.Resampling.BOX).tobytes())
        return dist(rows[_PARTS:], rows[:-_PARTS])

    best, reach = 0.0, float(_MOST_DEGREES)
    for step in _STEPS:
        count = round(reach / step)
        angles = [best + step * n for n in range(-count, count + 1)]
        scores = list(map(sharpness, angles))
        # Several angles move no strip by a whole pixel, and so score alike.
        tied = [angle for angle, score in zip(angles, scores, strict=True) if score == max(scores)]
        best, reach = tied[len(tied) // 2], step
    is_clear = abs(best) >= _LEAST_DEGREES and sharpness(best) > _CLEAR_GAIN * sharpness(0)
    return round(best, 3) if is_clear else 0.0
