"""Pages whose `UserUnit` makes their unit larger or smaller than a point.

PDFium ignores that key and has no way to read it, so pdfminer reads it where a file has it.
"""

import contextlib
import io
import re
import zlib
from collections.abc import Iterator

import pypdfium2 as pdfium

_KEY = b"/UserUnit"
_PACKED_OBJECTS = re.compile(rb"/ObjStm\b.{0,300}?stream\r?\n", re.DOTALL)
_LARGEST_PACK = 16 * 1024 * 1024  # Bytes that one stream of objects is unpacked to.
_LEAST_UNIT, _GREATEST_UNIT = 0.001, 75_000  # The latter is Acrobat's limit.


def user_units(data: bytes, password: str | None) -> dict[int, float]:
    """The size in points of each page's unit, by the page's index, where it is not 1."""
    if not _may_have_key(data):
        return {}
    from pdfminer.pdfpage import PDFPage
    from pdfminer.pdftypes import resolve1

    units = {}
    for attempt in dict.fromkeys(("", password or "")):
        with contextlib.suppress(Exception):  # PDFium opens damaged files that pdfminer doesn't.
            for index, page in enumerate(PDFPage.get_pages(io.BytesIO(data), password=attempt)):
                unit = float(resolve1(page.attrs.get("UserUnit", 1)))
                if unit != 1 and _LEAST_UNIT <= unit <= _GREATEST_UNIT:
                    units[index] = unit
            break
    return units


def scale_to_points(document: pdfium.PdfDocument, units: dict[int, float]) -> None:
    """Redraw these pages in points, in memory. Destinations keep the old unit."""
    for index, unit in units.items():
        with contextlib.suppress(pdfium.PdfiumError), contextlib.closing(document[index]) as page:
            box = [edge * unit for edge in page.get_bbox()]
            pdfium.raw.FPDFPage_TransFormWithClip(
                page, pdfium.raw.FS_MATRIX(unit, 0, 0, unit, 0, 0), None
            )
            pdfium.raw.FPDFPage_TransformAnnots(page, unit, 0, 0, unit, 0, 0)
            page.set_mediabox(*box)
            page.set_cropbox(*box)


def _may_have_key(data: bytes) -> bool:
    return _KEY in data or any(pack is None or _KEY in pack for pack in _packs(data))


def _packs(data: bytes) -> Iterator[bytes | None]:
    """Each stream of packed objects; None for one that is encrypted or packed in another way."""
    for found in _PACKED_OBJECTS.finditer(data):
        packed = data[found.end() : data.find(b"endstream", found.end())]
        try:
            yield zlib.decompressobj().decompress(packed, _LARGEST_PACK)
        except zlib.error:
            yield None
