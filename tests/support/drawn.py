"""One-page PDFs whose every character and line is placed by the test."""

from pathlib import Path

import pikepdf
import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from support.pdfs import HEIGHT, WIDTH

FONTS = Path(reportlab.__file__).with_name("fonts")
LEFT, BASELINE = 72, 700


class Sheet:
    """Writes from left to right. Heights count up from the current baseline."""

    def __init__(self, path):
        self.path, self.canvas = path, Canvas(str(path), (WIDTH, HEIGHT), invariant=True)
        self.x, self.y = LEFT, BASELINE

    def write(self, text, size=10, rise=0, font="Helvetica"):
        """Returns the left and the right end of the text."""
        self.canvas.setFont(font, size)
        self.canvas.drawString(self.x, self.y + rise, text)
        left, self.x = self.x, self.x + pdfmetrics.stringWidth(text, font, size)
        return left, self.x

    def rule(self, ends, rise):
        self.canvas.setLineWidth(0.5)
        self.canvas.line(ends[0], self.y + rise, ends[1], self.y + rise)

    def next_line(self, step=12):
        self.x, self.y = LEFT, self.y - step

    def save(self):
        self.canvas.save()
        return self.path


def courier_as_boxes(path, boxes, name=None, unit=0.01):
    """Give what was written in Courier a font of boxes, which says nothing of what they are.

    `boxes` has the advance, bottom and top of each character, in `unit`s of the written size.
    """
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        fonts = pdf.pages[0].Resources.Font
        key = next(key for key, font in fonts.items() if font.BaseFont == "/Courier")
        glyphs, names = {}, []
        for char, (wide, low, high) in boxes.items():
            drawn = f"{wide} 0 5 {low} {wide - 5} {high} d1 5 {low} {wide - 10} {high - low} re f"
            glyph = f"/a{ord(char)}"
            glyphs[glyph] = pdf.make_stream(drawn.encode())
            names += [ord(char), pikepdf.Name(glyph)]
        fonts[key] = pikepdf.Dictionary(
            Type=pikepdf.Name.Font,
            Subtype=pikepdf.Name.Type3,
            FontBBox=[0, -30, 100, 80],
            FontMatrix=[unit, 0, 0, unit, 0, 0],
            FirstChar=0,
            LastChar=127,
            Widths=[boxes.get(chr(code), (33,))[0] for code in range(128)],
            CharProcs=glyphs,
            Encoding=pikepdf.Dictionary(Differences=names),
        )
        if name:
            fonts[key].BaseFont = pikepdf.Name(f"/{name}")
        pdf.save(path)
    return path


def replace_courier(path, name, program=None, glyphs=None, claims=None):
    """Give what was written in Courier another font.

    `program` is a Type 1 font of reportlab's to embed. For each written character, `glyphs` has
    the name of the glyph to draw, and `claims` the text that the font says it is.
    """
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        fonts = pdf.pages[0].Resources.Font.values()
        font = next(font for font in fonts if font.BaseFont == "/Courier")
        font.BaseFont = pikepdf.Name(f"/{name}")
        font.FirstChar, font.LastChar, font.Widths = 0, 255, [600] * 256
        font.FontDescriptor = pikepdf.Dictionary(
            FontName=font.BaseFont, Flags=4, FontBBox=[0, -200, 1000, 900], Ascent=900, Descent=-200
        )
        if program:
            font.FontDescriptor.FontFile = pdf.make_stream((FONTS / program).read_bytes())
        if glyphs:
            pairs = [(ord(char), pikepdf.Name(f"/{glyph}")) for char, glyph in glyphs.items()]
            font.Encoding = pikepdf.Dictionary(Differences=[one for pair in pairs for one in pair])
        if claims:
            entries = " ".join(
                f"<{ord(char):02x}> <{text.encode('utf-16-be').hex()}>"
                for char, text in claims.items()
            )
            font.ToUnicode = pdf.make_stream(
                "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
                f"{len(claims)} beginbfchar {entries} endbfchar endcmap".encode()
            )
        pdf.save(path)
    return path
