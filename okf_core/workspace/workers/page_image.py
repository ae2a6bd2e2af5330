"""A page of a PDF, or parts of its pages, as pictures."""

import io
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from okf_core.model.errors import OkfError
from okf_core.model.extraction import Box
from okf_core.workspace.files import read_source

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

_LONGEST_SIDE = 5000  # Pixels. A poster at a high zoom would need gigabytes.
_FIGURE_SCALE = 2.5  # Pixels a point, or 180 an inch, at which labels of 5 points can be read.
_LONGEST_FIGURE_SIDE = 2400  # Pixels.


class PagePart(NamedTuple):
    page: int
    turn: int  # As in `Page`.
    box: Box


def page_png(path: Path, password: str | None, page: int, turn: int, scale: float) -> bytes:
    from okf_core.extract.pdf.document import open_pdf

    with closing(open_pdf(read_source(path), password)) as document:
        if not 1 <= page <= len(document):
            raise OkfError("bad-argument", f"The PDF has no page {page}.")
        shown = document[page - 1]
        scale = min(scale, _LONGEST_SIDE / max(*shown.get_size(), 1))
        png = io.BytesIO()
        shown.render(scale, rotation=turn).to_pil().save(png, "PNG", compress_level=1)
    return png.getvalue()


def part_pngs(
    data: bytes, password: str | None, parts: Sequence[PagePart]
) -> dict[PagePart, bytes]:
    """A PNG of each part. Parts of one page should be adjacent, so that it is loaded once."""
    from okf_core.extract.pdf.document import open_pdf

    pngs: dict[PagePart, bytes] = {}
    with closing(open_pdf(data, password)) as document:
        for number, on_page in groupby(parts, attrgetter("page")):
            with closing(document[number - 1]) as page:
                pngs |= {part: _part_png(page, part) for part in on_page}
    return pngs


def _part_png(page: "PdfPage", part: PagePart) -> bytes:
    width, height = page.get_size()[:: -1 if part.turn % 180 else 1]
    box = part.box
    scale = min(_FIGURE_SCALE, _LONGEST_FIGURE_SIDE / max(box.width, box.height))
    cut_off = box.left, height - box.bottom, width - box.right, box.top
    png = io.BytesIO()
    page.render(scale, rotation=part.turn, crop=cut_off).to_pil().save(png, "PNG")
    return png.getvalue()
