"""A chart, a diagram or a picture."""

from typing import NamedTuple

from okf_core.model.extraction import Box


class Figure(NamedTuple):
    """A figure on a page."""

    page: int
    box: Box  # With its labels, and without its caption.
    labels: tuple[int, ...]  # The lines inside it, in order.
    caption: int | None  # The line that opens its caption.
