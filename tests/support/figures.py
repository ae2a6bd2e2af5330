"""Charts and diagrams, and PDFs that hold them."""

from reportlab.graphics.shapes import Drawing, Line, Polygon, PolyLine, Rect, String
from reportlab.lib.colors import red
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from support.pdfs import SENTENCE

STYLES = getSampleStyleSheet()
TEXT = Paragraph(f"{SENTENCE.capitalize()}, and {SENTENCE}.", STYLES["BodyText"])


def typeset(folder, *story, name="lamp.pdf", on_page=lambda *_: None, encrypt=None):
    document = SimpleDocTemplate(str(folder / name), invariant=True, encrypt=encrypt)
    document.build(list(story), onFirstPage=on_page, onLaterPages=on_page)
    return folder / name


def caption(text):
    return Paragraph(text, STYLES["Italic"])


def label(x, y, text, **more):
    return String(x, y, text, **{"fontName": "Helvetica", "fontSize": 8, **more})


def diagram(color=red):
    """Three boxes with bold names, and slanted arrows between them."""
    drawing = Drawing(380, 150)
    for place, name in enumerate(("TANK", "PUMP", "BURNER")):
        x, y = 30 + 120 * place, 110 - 45 * place
        drawing.add(Rect(x, y, 80, 30, fillColor=color))
        drawing.add(label(x + 10, y + 10, name, fontName="Helvetica-Bold", fontSize=10))
        if place:
            drawing.add(Line(x - 40, y + 45, x, y + 30))
            drawing.add(Polygon([x, y + 30, x - 8, y + 30, x - 5, y + 36]))
    return drawing


def chart(curve=True):
    """A grid with a curve or with bars, and its axes outside it."""
    drawing = Drawing(300, 190, label(140, 172, "OIL USED", fontName="Helvetica-Bold"))
    for step in range(5):
        drawing.add(Line(60, 45 + 30 * step, 260, 45 + 30 * step))
        drawing.add(label(56, 42 + 30 * step, str(20 * step), textAnchor="end"))
    for step in range(5):
        drawing.add(Line(60 + 50 * step, 45, 60 + 50 * step, 165))
    for step in range(5):
        drawing.add(label(58 + 50 * step, 34, str(step + 1)))
    drawing.add(label(150, 22, "Month"))
    if curve:
        drawing.add(PolyLine([60, 50, 120, 130, 200, 90, 260, 160]))
    for step in range(4 * (not curve)):
        drawing.add(Rect(75 + 50 * step, 45, 20, 25 * (step + 1), fillColor=red))
    return drawing
