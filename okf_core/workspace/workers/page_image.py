"""A page of a PDF as a picture."""

import io
from contextlib import closing
from pathlib import Path

from okf_core.model.errors import OkfError
from okf_core.workspace.files import read_source

_LONGEST_SIDE = 5000  # Pixels. A poster at a high zoom would need gigabytes.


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
