"""Tables that a real typesetter puts on a page, and the cells that come back."""

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from support.bundles import body
from support.pdfs import SENTENCE, Text

STYLE = getSampleStyleSheet()["Normal"]


def written(folder, *story):
    path = folder / "a.pdf"
    around = [Paragraph(f"First {SENTENCE}.", STYLE), *story, Paragraph("That is all.", STYLE)]
    SimpleDocTemplate(str(path), invariant=True).build(around)
    return body(path)


def table(rows, style=(), widths=90, **more):
    return Table(rows, widths, style=style, spaceBefore=14, spaceAfter=14, **more)


def rows_at(top, rows, lefts=(72, 150), step=16):
    """The cells of a table without rules, placed by hand."""
    return [
        Text(text, x=x, y=top + step * place)
        for place, row in enumerate(rows)
        for text, x in zip(row, lefts, strict=True)
        if text
    ]


def tables_in(text):
    """The rows of each table, without the rule under its header."""
    found = [block.split("\n") for block in text.split("\n\n") if block.startswith("|")]
    return [[row[2:-2].split(" | ") for row in (rows[0], *rows[2:])] for rows in found]
