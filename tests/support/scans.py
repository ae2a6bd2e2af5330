"""Scans for tests: typeset pages as pictures, with any text that a program has put on them."""

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from support.pdfs import HEIGHT, WIDTH, write_pdf

DPI = 200


def pictures_of(folder, pages):
    """Each page, as `write_pdf` takes it, in grey."""
    document = pypdfium2.PdfDocument(write_pdf(folder / ".typeset", pages).read_bytes())
    return [page.render(DPI / 72, grayscale=True).to_pil() for page in document]


def write_scan(path, pictures, text=(), hidden=None, **canvas_options):
    """Each page bears the lines of `text`: to be seen, "invisible", or "under" the picture."""
    canvas = Canvas(str(path), invariant=True, **canvas_options)
    for picture in pictures:
        size = (WIDTH, HEIGHT) if picture.height > picture.width else (HEIGHT, WIDTH)
        canvas.setPageSize(size)
        lines = canvas.beginText(72, HEIGHT - 30)
        lines.setTextRenderMode(3 if hidden == "invisible" else 0)
        lines.textLines(list(text))
        if hidden == "under":
            canvas.drawText(lines)
        canvas.drawImage(ImageReader(picture), 0, 0, *size)
        if hidden != "under":
            canvas.drawText(lines)
        canvas.showPage()
    canvas.save()
    return path
