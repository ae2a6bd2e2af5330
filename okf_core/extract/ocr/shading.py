"""Take the shading off a page, so that all its text is dark on white.

Tesseract has one threshold for a whole page, and takes shaded cells for photos.
"""

from PIL import Image, ImageChops, ImageOps

from okf_core.extract.ocr import masks
from okf_core.model.extraction import Box, Fill

_COARSE = 4  # Shading is looked for at a quarter of the size, where a pixel is about a point.
_STROKES = (2, 4)  # Coarse pixels, as are the next two. Half a stroke of text, and of a heading.
_HALF_HEIGHT, _SHORTEST = 4, 20  # Of a shaded cell.
_DARK = 190  # Text on a darker grey may be white.
_DARKEST_GROUND = 185  # What is darker, and no band, is ink.
_DARK_SHARE = 0.66  # Of a dark band. Large bold words cover less of their box.
_LEAST_SHADE = 10  # Levels of grey below the paper's.
_RECTANGLE = 0.8  # Of its box. A shadow or a stain fills less.
_GREY = 0x010101


def without_shading(picture: Image.Image) -> tuple[Image.Image, list[Fill]]:
    """The picture on white, and the shaded rectangles that it had, in pixels."""
    picture, small = picture.copy(), picture.reduce(_COARSE)
    dark = masks.darker_than(small, _DARK)
    bands = [patch for half in _STROKES for patch in _rectangles(masks.closed(dark, half, half))]
    fills = []
    for patch in sorted(bands, key=lambda patch: -patch.box.area):
        counts = picture.crop(_fine(patch)).histogram()  # One that was turned over is light now.
        if sum(counts[:_DARK]) > _DARK_SHARE * sum(counts):
            fills.append(_fill(patch, small))
            _turn_over(picture, patch, fills[-1].color // _GREY)

    ground = masks.closed(picture.reduce(_COARSE) if fills else small, _HALF_HEIGHT, _HALF_HEIGHT)
    ground = ground.point([max(level, _DARKEST_GROUND) for level in range(256)])
    shaded = masks.darker_than(ground, _commonest(ground) - _LEAST_SHADE)
    fills += (_fill(patch, ground) for patch in _rectangles(shaded))
    # Shading is widened, or its edge would be left as a line.
    ground = masks.shrunk(ground, 1, 1).resize(picture.size, Image.Resampling.NEAREST)
    return ImageOps.invert(ImageChops.subtract(ground, picture)), fills


def _rectangles(mask: Image.Image) -> list[masks.Patch]:
    patches = masks.patches(masks.opened(mask, _HALF_HEIGHT, _HALF_HEIGHT), _SHORTEST)
    return [p for p in patches if p.area > _RECTANGLE * p.box.area and p.box.height > _HALF_HEIGHT]


def _fine(patch: masks.Patch) -> masks.Edges:
    left, top, right, bottom = patch.edges
    return _COARSE * left, _COARSE * top, _COARSE * right, _COARSE * bottom


def _fill(patch: masks.Patch, small: Image.Image) -> Fill:
    level = _commonest(small.crop(patch.edges))
    return Fill(Box(*_fine(patch)), level * _GREY)


def _turn_over(picture: Image.Image, patch: masks.Patch, ground: int) -> None:
    """Make a dark band white, and what stands out from it black, be that lighter or darker."""
    left, top, right, bottom = _fine(patch)
    levels = [
        255 * level // ground if level < ground else 255 * (255 - level) // (255 - ground or 1)
        for level in range(256)
    ]
    if ground < _DARK // 2:  # Nothing is printed darker on this, and its noise isn't ink.
        levels[:ground] = [255] * ground
    band = picture.crop((left, top, right, bottom)).point(levels)
    # Its edges are known only to a coarse pixel, and would leave a frame.
    picture.paste(255, (left - _COARSE, top - _COARSE, right + _COARSE, bottom + _COARSE))
    picture.paste(ImageOps.crop(band, _COARSE), (left + _COARSE, top + _COARSE))


def _commonest(picture: Image.Image) -> int:
    counts = picture.histogram()
    return counts.index(max(counts))
