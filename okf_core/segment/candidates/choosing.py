"""Choose among the titles by the blocks that they are in."""

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import TOP
from okf_core.layout.steps import Layout
from okf_core.layout.titles.rows import is_row
from okf_core.layout.titles.title import Title
from okf_core.model.block import BlockKind

_WITHOUT_HEADINGS = (BlockKind.TABLE, BlockKind.NOTE)
_BETWEEN_TABLES = 1.0  # Body sizes of space, which is more than rows have.


def candidates(layout: Layout) -> list[Title]:
    """The titles that are no part of a table, a figure or a footnote.

    A prominent one stays in a table too, since forms and datasheets draw rules around headings.
    """
    barred = {i for block in layout.floats if block.kind in _WITHOUT_HEADINGS for i in block.lines}
    prominent = sizes.PROMINENT * layout.geometry.size
    labels = {i for block in layout.floats if block.kind is BlockKind.FIGURE for i in block.lines}
    titles = [title for title in layout.titles if title.start not in labels]
    return [
        title
        for title in titles
        if title.look.style.size > prominent or not _is_cell(title, barred, layout.geometry)
    ]


def _is_cell(title: Title, barred: set[int], geometry: Geometry) -> bool:
    if title.start not in barred:
        return geometry.typeset and is_row(geometry, title)
    # The rules of two tables can seem to be one's, with a heading such as "Note 8" between them.
    line, named = geometry.lines[title.start], title.label and title.label.numbers[0].named
    is_apart = _BETWEEN_TABLES < geometry.space[title.start] < TOP
    return not (named and is_apart and line.style.bold and not (line.lead or title.look.run_in))
