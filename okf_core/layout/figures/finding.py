"""Find the figures of a document, each with its labels and its caption."""

from collections.abc import Iterable, Iterator

from okf_core.layout.figures.captioning import give_caption
from okf_core.layout.figures.growing import OpenFigure, Parts, grow
from okf_core.layout.figures.page_lines import PageLines
from okf_core.layout.figures.shapes import (
    WHOLE_PAGE,
    around,
    decorations,
    holds,
    in_foreground,
    overlap,
    widened,
)
from okf_core.layout.figures.verdict import DrawingKind, is_large, judge_all
from okf_core.layout.geometry import Geometry
from okf_core.layout.tables.regions import lines_in
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Box, Page
from okf_core.model.figure import Figure

REASON = "text inside a drawing"

_FEWEST_SHAPES = 3  # Curves, slanted lines or small images that make a figure without a caption.
_FEWEST_LABELS = 3  # Without a caption. One or two lines at a picture may well be its caption.
_MARGIN = 0.12  # Of a page's height or width. A picture there is a logo.
_LARGEST_ICON = 50.0  # Points.
_PLATE_MARGIN = 20.0  # Points. A scan, or the photo on a cover, reaches the edge.


def figure_blocks(figures: Iterable[Figure]) -> list[Block]:
    """A block for the labels of each figure that has some."""
    return [Block(BlockKind.FIGURE, figure.labels, REASON) for figure in figures if figure.labels]


def find_figures(geometry: Geometry) -> Iterator[Figure]:
    """The figures of all pages, each from the top down."""
    pages = geometry.extraction.pages
    repeated = decorations(pages)
    for number, page in enumerate(pages, 1):
        drawn = page.drawings
        if drawn.pictures or drawn.rules or drawn.fills:
            text, own = PageLines(geometry, number), set(drawn.pictures) - repeated
            pictures = set(in_foreground(own, page))
            pictures.update(box for box in own - pictures if _is_plate(box, page, text))
            if text.figure_captions or _may_be_figure(pictures) or text.axes:
                yield from _page_figures(page, pictures, text)


def _is_plate(picture: Box, page: Page, text: PageLines) -> bool:
    """Whether a picture as large as a background is none: it has margins, and no text on it."""
    has_margins = holds(widened(Box(0, 0, page.width, page.height), -_PLATE_MARGIN), picture)
    return has_margins and is_large(picture) and not text.inside(picture)


def _may_be_figure(pictures: set[Box]) -> bool:
    if len(pictures) >= _FEWEST_SHAPES:
        return is_large(around(list(pictures)))
    return any(map(is_large, pictures))


def _page_figures(page: Page, pictures: set[Box], text: PageLines) -> list[Figure]:
    pictures = {box for box in pictures if not (is_large(box) and _lies_under_text(box, text))}
    ruled = in_foreground([*page.drawings.rules, *(f.box for f in page.drawings.fills)], page)
    boxes: dict[DrawingKind, list[Box]] = {verdict: [] for verdict in DrawingKind}
    for judged in judge_all([*pictures, *ruled], pictures, text):
        if not _is_thumb_tab(judged.box, page):
            boxes[judged.verdict].append(judged.box)
    parts = Parts(
        [OpenFigure(box) for box in sorted(boxes[DrawingKind.FIGURE])],
        sorted(boxes[DrawingKind.UNSURE]),
        set(),
    )
    worded = boxes[DrawingKind.TABLE] + boxes[DrawingKind.TEXT]
    found = [
        Figure(text.number, box, (), caption)
        for caption in text.figure_captions
        if (box := give_caption(caption, parts, worded, text))
    ]
    if parts.figures:
        found += _grown(parts, boxes[DrawingKind.TABLE], page, text)
    return sorted(found, key=lambda figure: (figure.box.top, figure.box.left))


def _grown(parts: Parts, tables: list[Box], page: Page, text: PageLines) -> Iterator[Figure]:
    """The figures with their labels. Those with a caption have the first choice."""
    cells = (lines_in(box, text.indexes, text.geometry) for box in tables)
    parts.lines = set(text.indexes).difference(text.running, *cells)
    for figure in sorted(parts.figures, key=lambda figure: figure.caption is None):
        if figure in parts.figures:
            grow(figure, parts, text)
    for figure in parts.figures:
        box, labels = figure.box, tuple(sorted(figure.labels))
        if figure.caption is not None:
            yield Figure(text.number, box, labels, figure.caption)
        elif not _is_ornament(box, page):
            if len(labels) >= _FEWEST_LABELS:
                yield Figure(text.number, box, labels, None)
            elif not text.has_paragraph([i for i in text.indexes if overlap(box, text.boxes[i])]):
                yield Figure(text.number, box, (), None)


def _is_thumb_tab(box: Box, page: Page) -> bool:
    """Whether a drawing is a small mark on the side edge of the page, which names the chapter."""
    is_on_edge = box.left <= 0 or box.right >= page.width
    return is_on_edge and box.width < _MARGIN * page.width


def _is_ornament(box: Box, page: Page) -> bool:
    """Whether a drawing is an icon, a logo in the margin, or the artwork of a whole cover."""
    top, bottom = _MARGIN * page.height, (1 - _MARGIN) * page.height
    fills_page = box.height > WHOLE_PAGE * page.height and box.width > WHOLE_PAGE * page.width
    is_icon = max(box.width, box.height) < _LARGEST_ICON
    return is_icon or box.bottom < top or box.top > bottom or fills_page


def _lies_under_text(picture: Box, text: PageLines) -> bool:
    """Whether a picture is a background, or one of which the page shows only a part."""
    inside = text.inside(picture)
    is_titled = any(text.is_prominent(index) and text.is_at_margin(index) for index in inside)
    return is_titled or text.has_paragraph(inside)
