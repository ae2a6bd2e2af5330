"""Let a figure take in its labels and the drawings beside it, and then those beside them."""

from dataclasses import dataclass, field

from okf_core.layout.figures.page_lines import PageLines
from okf_core.layout.figures.shapes import around, overlap, widened
from okf_core.model.extraction import Box
from okf_core.text.sentences import ends_sentence

# Body sizes from a figure to another of its parts.
_REACH, _CAPTIONED_REACH = 1.5, 3.0
_SHARED_SIDE = 0.75  # Of the longer one, for two drawings in line.
_SHORT_LABEL = 15  # Characters.
_TICK = 3  # Characters, as in "10k" or "(a)". So few are no title, however large.


@dataclass(eq=False)
class OpenFigure:
    """A figure while it can still grow."""

    box: Box
    caption: int | None = None
    labels: set[int] = field(default_factory=set)


@dataclass
class Parts:
    """What a page has that may yet become part of a figure."""

    figures: list[OpenFigure]
    drawings: list[Box]  # Those that say too little by themselves.
    lines: set[int]


def grow(figure: OpenFigure, parts: Parts, text: PageLines) -> None:
    reach = text.geometry.size * (_REACH if figure.caption is None else _CAPTIONED_REACH)
    while True:
        near = widened(figure.box, reach)
        inside = parts.lines.intersection(text.inside(figure.box))
        taken = {index for index in inside if _is_label_inside(index, figure, text)}
        figure.labels |= taken
        taken |= {
            index
            for index in parts.lines - inside
            if overlap(near, text.boxes[index]) and _is_label_beside(index, figure, text)
        }
        figure.labels |= taken
        parts.lines -= taken
        boxes = [text.boxes[index] for index in taken]
        for other in [f for f in parts.figures if f is not figure and f.caption is None]:
            is_near = overlap(_with_caption(near, figure, text), other.box)
            if (is_near or _is_in_line(other.box, figure, text)) and _may_join(
                other.box, figure, text
            ):
                parts.figures.remove(other)
                figure.labels |= other.labels
                boxes.append(other.box)
        for box in [
            box for box in parts.drawings if overlap(near, box) or _is_in_line(box, figure, text)
        ]:
            if _is_part(box, figure, text) and _may_join(box, figure, text):
                parts.drawings.remove(box)
                boxes.append(box)
        if (grown := around([figure.box, *boxes])) == figure.box:
            return
        figure.box = grown


def _is_in_line(box: Box, figure: OpenFigure, text: PageLines) -> bool:
    """Whether a drawing without words is a further curve or bar, a little apart from the others.

    It is as wide as the figure and above or below it, or as high and beside it.
    """
    own = figure.box
    if not overlap(widened(own, _CAPTIONED_REACH * text.geometry.size), box):
        return False
    across = min(own.right, box.right) - max(own.left, box.left)
    down = min(own.bottom, box.bottom) - max(own.top, box.top)
    is_stacked = across > _SHARED_SIDE * max(own.width, box.width)
    is_beside = down > _SHARED_SIDE * max(own.height, box.height)
    is_solid = min(box.width, box.height) > text.geometry.size
    return (is_stacked or is_beside) and is_solid and not text.inside(box)


def _with_caption(near: Box, figure: OpenFigure, text: PageLines) -> Box:
    """A box made as wide as the figure's caption, which may be that of several drawings."""
    if figure.caption is None:
        return near
    caption = text.boxes[figure.caption]
    return near._replace(left=min(near.left, caption.left), right=max(near.right, caption.right))


def _is_part(box: Box, figure: OpenFigure, text: PageLines) -> bool:
    """Whether a drawing is no rule of the page and, without a caption's word, no box of text."""
    if min(box.width, box.height) < 1:
        return box.width <= figure.box.width and box.height <= figure.box.height
    return figure.caption is not None or all(map(text.is_small, text.inside(box)))


def _may_join(box: Box, figure: OpenFigure, text: PageLines) -> bool:
    """Whether a figure can take in a box without also taking in text that stands between."""
    if _is_beyond_caption(box, figure, text):
        return False
    if not (barriers := text.inside(around([figure.box, box]), text.barriers)):
        return True
    return set(barriers) <= {*text.inside(figure.box, barriers), *text.inside(box, barriers)}


def _is_label_inside(index: int, figure: OpenFigure, text: PageLines) -> bool:
    if text.is_prominent(index) and (figure.caption is None or text.is_at_margin(index)):
        return len(text.lines[index].text) <= _TICK or text.is_spread(index)
    is_prose = index in text.prose or text.opens_prose(index)
    return not (is_prose and text.lines[index].style in text.geometry.text_styles)


def _is_label_beside(index: int, figure: OpenFigure, text: PageLines) -> bool:
    line, box = text.lines[index], text.boxes[index]
    if index in text.prose or text.is_prominent(index) or text.opens_prose(index):
        return False
    if (ends_sentence(line.text) and " " in line.text) or index in text.narrow_prose:
        return False
    is_short, is_small = len(line.text) < _SHORT_LABEL, text.is_small(index)
    if text.is_at_margin(index) and not (is_small and is_short):
        return False
    if not _may_join(box, figure, text):
        return False
    if is_small or not any(map(str.isalpha, line.text)):
        return True
    if line.style in text.geometry.text_styles or line.style.bold:
        is_level = box.top < figure.box.bottom and figure.box.top < box.bottom
        is_named = figure.caption is not None and text.is_spread(index)
        return ((is_short and is_level) or is_named) and bool(figure.labels)
    return any(text.lines[label].style == line.style for label in figure.labels)


def _is_beyond_caption(box: Box, figure: OpenFigure, text: PageLines) -> bool:
    """Whether a box is level with the figure's caption, or on its far side."""
    if figure.caption is None:
        return False
    caption, own = text.boxes[figure.caption], figure.box
    if caption.top > own.top + own.height / 2:
        return box.bottom > caption.top + 1 and box.top > min(own.bottom, caption.top - 1)
    return box.top < caption.bottom - 1 and box.bottom < max(own.top, caption.bottom + 1)
