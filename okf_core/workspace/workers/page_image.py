"""A page of a source, or parts of its pages, as pictures."""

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
    from PIL.Image import Image

_LONGEST_SIDE = 5000  # Pixels. A poster at a high zoom would need gigabytes.
_FIGURE_SCALE = 2.5  # Pixels a point, or 180 an inch, at which labels of 5 points can be read.
_LONGEST_FIGURE_SIDE = 2400  # Pixels.


class PagePart(NamedTuple):
    page: int
    turn: int  # As in `Page`, like the next.
    skew: float
    box: Box


def page_png(
    path: Path, password: str | None, page: int, turn: int, skew: float, scale: float
) -> bytes:
    from okf_core.extract.ocr.sheets import open_sheets, upright

    with closing(open_sheets(read_source(path), password)) as sheets:
        if not 1 <= page <= len(sheets):
            raise OkfError("bad-argument", f"The source has no page {page}.")
        scale = min(scale, _LONGEST_SIDE / max(*sheets.size(page - 1), 1))
        return _png(upright(sheets.picture(page - 1, scale, "RGB"), turn, skew), compress_level=1)


def part_pngs(
    data: bytes, password: str | None, parts: Sequence[PagePart]
) -> dict[PagePart, bytes]:
    """A PNG of each part. Parts of one page should be adjacent, so that it is drawn once."""
    from okf_core.extract.ocr.sheets import open_sheets, upright

    pngs: dict[PagePart, bytes] = {}
    with closing(open_sheets(data, password)) as sheets:
        for (number, turn, skew), on_page in groupby(parts, attrgetter("page", "turn", "skew")):
            scale = min(_FIGURE_SCALE, _LONGEST_SIDE / max(*sheets.size(number - 1), 1))
            page = upright(sheets.picture(number - 1, scale, "RGB"), turn, skew)
            for part in on_page:
                left, top, right, bottom = (round(scale * edge) for edge in part.box)
                right, bottom = min(right, page.width), min(bottom, page.height)
                figure = page.crop((max(left, 0), max(top, 0), right, bottom))
                figure.thumbnail((_LONGEST_FIGURE_SIDE, _LONGEST_FIGURE_SIDE))
                pngs[part] = _png(figure)
    return pngs


def _png(picture: "Image", **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", **options)
    return file.getvalue()
