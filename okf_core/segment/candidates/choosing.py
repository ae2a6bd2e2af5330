"""Choose among the titles by the blocks that they are in."""

from okf_core.layout import sizes
from okf_core.layout.steps import Layout
from okf_core.layout.titles.rows import is_row
from okf_core.layout.titles.title import Title
from okf_core.model.block import BlockKind

_WITHOUT_HEADINGS = (BlockKind.TABLE, BlockKind.NOTE)


def candidates(layout: Layout) -> list[Title]:
    """The titles that are no part of a table, a figure or a footnote.

    A prominent one stays in a table too, since forms and datasheets draw rules around headings.
    """
    barred = {i for block in layout.floats if block.kind in _WITHOUT_HEADINGS for i in block.lines}
    prominent = sizes.PROMINENT * layout.geometry.size
    labels = {i for block in layout.floats if block.kind is BlockKind.FIGURE for i in block.lines}
    titles = [title for title in layout.titles if title.start not in labels]
    geometry = layout.geometry
    return [
        title
        for title in titles
        if title.look.style.size > prominent
        or not (title.start in barred or (geometry.typeset and is_row(geometry, title)))
    ]
