"""Open a PDF, or say why it can't be."""

import pypdfium2 as pdfium

from okf_core.extract.pdf.units import scale_to_points, user_units
from okf_core.model.errors import Rejected
from okf_core.model.limits import MAX_PAGES


class OpenPdf(pdfium.PdfDocument):  # type: ignore[misc]
    """A PDF whose pages all measure in points."""

    units: dict[int, float]  # By index, the pages that had another unit, which destinations keep.


def open_pdf(data: bytes, password: str | None = None) -> OpenPdf:
    try:
        document = _load(data, password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Rejected(
                "password-required",
                ("The password is wrong." if password else "The PDF needs a password.")
                + " Give it in OKF_PDF_PASSWORD, or save a copy without one.",
            ) from None
        raise Rejected(
            "damaged-file",
            "The PDF is damaged or cut short. Download or export it again.",
        ) from None
    if (pages := len(document)) > MAX_PAGES:
        document.close()
        raise Rejected(
            "too-large",
            f"The PDF has {pages:,} pages, and the limit is {MAX_PAGES:,}. Split it into volumes.",
        )
    document.units = {i: unit for i, unit in user_units(data, password).items() if i < pages}
    scale_to_points(document, document.units)
    return document


def _load(data: bytes, password: str | None) -> OpenPdf:
    # One password serves a whole folder, and must not lock the files that have an empty one.
    try:
        return OpenPdf(data)
    except pdfium.PdfiumError:
        if not password:
            raise
        return OpenPdf(data, password)
