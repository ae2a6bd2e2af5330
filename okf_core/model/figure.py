"""A chart, a diagram or a picture."""

import re
from typing import NamedTuple

from okf_core.model.extraction import Box

_PICTURE_NAME = re.compile(r"(.+)\.figure-\d+\.png")


class Figure(NamedTuple):
    """A figure on a page."""

    page: int
    box: Box  # With its labels, and without its caption.
    labels: tuple[int, ...]  # The lines inside it, in order.
    caption: int | None  # The line that opens its caption.


class Picture(NamedTuple):
    """The image of a figure, as a file beside its concept."""

    name: str  # Its path in the bundle.
    page: int
    box: Box  # In whole points, with a margin.
    line: int  # The line at which it stands in the text.


def picture_name(concept: str, number: int) -> str:
    """That of a concept's first, second or later picture. No id holds a dot."""
    return f"{concept}.figure-{number}.png"


def concept_of_picture(name: str) -> str | None:
    """The id of the concept that a file would be a picture of, by its name."""
    found = _PICTURE_NAME.fullmatch(name)
    return found[1] if found else None
