"""Small real PDFs for tests."""

import re
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
SENTENCE = (
    "the keeper checks each lamp before dusk and writes what she finds in the log so that "
    "whoever takes the next watch can see which parts were cleaned and which still need work"
)
WORDS = SENTENCE.split()


class Text(NamedTuple):
    text: str
    size: float = 10
    font: str = "Helvetica"
    x: float = 72
    y: float | None = None  # The baseline, from the top; None follows the line before.
    above: float = 0
    bookmark: int = 0  # The depth of a bookmark that points here.
    colour: str = "black"


class Rule(NamedTuple):
    y: float
    left: float = 72
    right: float = 216


class Shape(NamedTuple):
    """A black polygon, by its corners from the top left of the page."""

    corners: tuple[tuple[float, float], ...]


def wrapped(*rows, **more):
    """The lines of one paragraph."""
    return [Text(row, above=0 if place else 8, **more) for place, row in enumerate(rows)]


def heading(text, size=14, bookmark=0, **more):
    return Text(text, size, "Helvetica-Bold", above=14, bookmark=bookmark, **more)


def prose(lines=4, seed=0, words=15, **more):
    """A paragraph whose lines differ from seed to seed."""
    rows = [
        " ".join(
            WORDS[(seed * 7 + row * 3 + n * (1 + seed % 4)) % len(WORDS)] for n in range(words)
        )
        for row in range(lines)
    ]
    rows[0] = rows[0].capitalize()
    rows[-1] = " ".join(rows[-1].split()[: words // 2]) + f" at step {seed}."
    return [Text(row, above=6 if n == 0 else 0, **more) for n, row in enumerate(rows)]


def stores_table(lefts=(72, 200, 300), names=("Part", "Least", "Most"), more=(), extra=None):
    """A table with no rules, below the line before it. `extra` names a fourth column."""
    rows = [names, ("Wick", "12", "20"), ("Lens", "3", "4"), ("Oil", "40", "55"), *more]
    if extra:
        rows = [(*row, "9" if place else extra) for place, row in enumerate(rows)]
    return [
        # A negative space above keeps a cell level with the one before.
        Text(text, font="Helvetica" if number else "Helvetica-Bold", x=x, above=above)
        for number, row in enumerate(rows)
        for text, x in zip(row, (*lefts, 400), strict=False)
        for above in [-12.5 if x != lefts[0] else 2 if number else 14]
    ]


def _draw(canvas, item, baseline):
    x = item.x
    canvas.setFillColor(item.colour)
    for place, part in enumerate(re.split(r"\^\{(.*?)\}", item.text)):
        size, rise = (0.65 * item.size, 0.35 * item.size) if place % 2 else (item.size, 0)
        canvas.setFont(item.font, size)
        canvas.drawString(x, baseline + rise, part)
        x += canvas.stringWidth(part)


def write_pdf(path, pages, **canvas_options):
    """Each page is a list of Text, Rule, Shape and lists of them. `^{2}` in a text is raised."""
    canvas = Canvas(str(path), (WIDTH, HEIGHT), invariant=True, **canvas_options)
    for number, page in enumerate(pages):
        y = 72
        items = [t for item in page for t in (item if isinstance(item, list) else [item])]
        for place, item in enumerate(items):
            if isinstance(item, Rule):
                canvas.line(item.left, HEIGHT - item.y, item.right, HEIGHT - item.y)
                continue
            if isinstance(item, Shape):
                outline = canvas.beginPath()
                for corner, (x, down) in enumerate(item.corners):
                    (outline.lineTo if corner else outline.moveTo)(x, HEIGHT - down)
                canvas.drawPath(outline, stroke=0, fill=1)
                continue
            y = y + item.above + item.size * 1.25 if item.y is None else item.y
            _draw(canvas, item, HEIGHT - y)
            if item.bookmark:
                key = f"{number}.{place}"
                canvas.bookmarkPage(key, "XYZ", left=item.x, top=HEIGHT - y + item.size)
                canvas.addOutlineEntry(item.text, key, item.bookmark - 1)
        canvas.showPage()
    canvas.save()
    return path
