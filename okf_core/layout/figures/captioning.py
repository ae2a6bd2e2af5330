"""Find the drawing that a figure's caption speaks of."""

from okf_core.layout.figures.growing import OpenFigure, Parts
from okf_core.layout.figures.page_lines import PageLines
from okf_core.layout.figures.shapes import overlap
from okf_core.layout.figures.verdict import LEAST_ROW, LEAST_SIDE, is_large
from okf_core.model.extraction import Box

# From a caption to its figure, in body sizes.
_CAPTION_REACH = 8.0
_BELOW_CAPTION = 2.0  # Added for a drawing below it, since most captions follow their figure.
_SIDEWAYS = 0.25  # The weight of a distance across the page.


def give_caption(caption: int, parts: Parts, worded: list[Box], text: PageLines) -> Box | None:
    """Give a caption to the nearest drawing, which makes that a figure.

    The `worded` ones, which are tables and listings, keep their lines under any caption. If the
    caption is for one of those, the result is the part of the page that it names.
    """
    own, size = text.whole_caption(caption), text.geometry.size
    free = {figure.box: figure for figure in parts.figures if figure.caption is None}
    unsure = [
        box
        for box in parts.drawings
        if min(box.width, box.height) >= LEAST_ROW and max(box.width, box.height) >= LEAST_SIDE
    ]

    def remoteness(box: Box) -> float:
        beside = max(box.left - own.right, own.left - box.right, 0)
        gap = max(box.top - own.bottom, own.top - box.bottom, 0) + _SIDEWAYS * beside
        return gap / size + _BELOW_CAPTION * (box.top > own.top) + (box not in free)

    above = [box for box in worded if box.bottom < own.bottom]
    for box in sorted([*free, *unsure, *above], key=remoteness):
        if remoteness(box) > _CAPTION_REACH:
            break
        if box in above:
            return None if text.barriers_between(box, own) else box
        # A note may stand between a figure and its caption.
        if len(text.barriers_between(box, own)) <= (box in free):
            if box not in free:
                parts.drawings.remove(box)
                parts.figures.append(free.setdefault(box, OpenFigure(box)))
            free[box].caption = caption
            return None
    shown = (_above_caption(box, own, text) for box in worded if overlap(box, own))
    return next(filter(is_large, shown), None)


def _above_caption(drawing: Box, caption: Box, text: PageLines) -> Box:
    """The part of a drawing between its caption and the text above.

    A drawing of which the page shows only a detail seems to lie under both.
    """
    upper = drawing._replace(bottom=caption.top)
    wide = upper._replace(left=caption.left, right=caption.right)
    barriers = (text.boxes[index] for index in text.inside(upper, text.barriers))
    return upper._replace(
        top=max((box.bottom for box in barriers if overlap(box, wide)), default=upper.top)
    )
