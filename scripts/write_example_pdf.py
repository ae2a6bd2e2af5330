"""Write examples/kiln-manual.pdf: a made-up manual with two faults to fix.

Its bookmarks leave out one heading, and one table has no rule between two of its columns.
"""

from pathlib import Path

from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table
from reportlab.platypus.tableofcontents import TableOfContents

TITLE = "Electric Kiln Manual"
NOT_BOOKMARKED = "3.2 Cooling"
MARGIN = 48

SCHEDULES = [
    ["Firing", "First ramp", "Second ramp", "Top", "Hold"],
    ["Bisque", "60 °C/h", "150 °C/h", "1000 °C", "10 min"],
    ["Earthenware", "120 °C/h", "180 °C/h", "1080 °C", "10 min"],
    ["Stoneware", "120 °C/h", "150 °C/h", "1240 °C", "20 min"],
]
RESISTANCES = [
    ["Part", "Code", "Min  Max", "Unit"],
    ["Top element", "E1", "21.5  23.5", "ohm"],
    ["Middle element", "E1", "24.0  26.5", "ohm"],
    ["Floor element", "E1", "18.5  20.0", "ohm"],
    ["Relay coil", "E2", "70.0  85.0", "ohm"],
]
TABLES = {"3.1 Programs": SCHEDULES, "4 Faults": RESISTANCES}
SECTIONS = {
    "1 Safety": "The kiln reaches 1,300 °C inside, and its steel jacket gets hot enough to burn "
    "skin. Only members who have been shown how may load or start it. Never leave paper, wood or "
    "plastic within half a metre of the jacket.",
    "1.1 Ventilation": "Clay and glazes give off sulphur and metal fumes as they heat. Switch on "
    "the extractor fan before every firing, and leave it running until the display shows less "
    "than 200 °C. Do not work in the kiln room during a firing.",
    "1.2 Protective gear": "Wear leather gauntlets whenever you touch the lid or a bung. Look "
    "through the spy hole only with shade 3 goggles, because the glow can damage your eyes even "
    "when it does not feel bright.",
    "2 Loading": "A well packed kiln fires more evenly and costs less for each pot. Sort the work "
    "by height first, and put the lowest pieces on the bottom shelf.",
    "2.1 Shelves and props": "Stand each shelf on three props, and place every prop directly "
    "above the one below it. Keep shelves and pots at least 25 mm from the elements and from the "
    "thermocouple. Renew the batt wash wherever it has flaked off.",
    "2.2 Bisque ware": "Load only pots that are bone dry. A pot that feels cold against your cheek "
    "still holds water, and may burst as that turns to steam. Unglazed pots may touch, and bowls "
    "of one size may be stacked rim to rim.",
    "2.3 Glazed ware": "Glazed pots must not touch each other: leave a finger's width between "
    "them. Wipe the glaze off each foot and 5 mm up the wall. Stand any pot with an untried glaze "
    "on a waste tile, so that a run cannot ruin the shelf.",
    "3 Firing": "Write your name, the program and the starting time in the log. Close the lid, "
    "check that the safety switch has clicked, choose the program and press Start.",
    "3.1 Programs": "The controller holds three programs. Each climbs slowly to 600 °C, then "
    "faster to its top temperature, which it holds before it switches off.",
    "3.2 Cooling": "Let the kiln cool by itself with the lid shut and the bungs in place. This "
    "takes about eighteen hours after a stoneware firing. Do not open the lid until the display "
    "shows less than 100 °C, or the sudden draught will crack the pots.",
    "3.3 Unloading": "Lift the pots out with gloves, and set them on the wooden rack, never on the "
    "cold floor. Drips of glaze are as sharp as broken glass: grind them off at once.",
    "4 Faults": "If the controller shows E1, the kiln is heating too slowly, which usually means "
    "that an element has broken. E3 means that the thermocouple is loose. Switch off at the wall, "
    "note the code in the log and hang the red tag on the lid. The technician replaces any part "
    "whose resistance is outside these limits when it is cold.",
}

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=15, spaceAfter=6)
COVER = ParagraphStyle("cover", fontName="Helvetica-Bold", fontSize=24, leading=30, spaceAfter=14)
HEADINGS = [
    ParagraphStyle(
        f"heading {size}",
        fontName="Helvetica-Bold",
        fontSize=size,
        leading=size + 4,
        spaceBefore=size,
        spaceAfter=5,
        keepWithNext=True,
    )
    for size in (15, 12)
]


class Manual(SimpleDocTemplate):
    def afterFlowable(self, flowable: Flowable) -> None:
        if not isinstance(flowable, Paragraph) or flowable.text not in SECTIONS:
            return
        title, level = flowable.text, HEADINGS.index(flowable.style)
        self.notify("TOCEntry", (level, title, self.page))
        if title != NOT_BOOKMARKED:
            top = self.frame._y + flowable.height + flowable.style.spaceAfter
            self.canv.bookmarkPage(title, "XYZ", left=MARGIN, top=top)
            self.canv.addOutlineEntry(title, title, level)


def draw_furniture(canvas: Canvas, manual: Manual) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.drawString(MARGIN + 6, A5[1] - 30, f"{TITLE}, second edition")
    canvas.drawCentredString(A5[0] / 2, 26, str(manual.page))


def story() -> list[Flowable]:
    entries = [ParagraphStyle("entry", BODY, leftIndent=indent) for indent in (0, 14)]
    flowables = [
        Spacer(0, 30),
        Paragraph(TITLE, COVER),
        Paragraph("How to load, fire and unload the studio's top-loading kiln.", BODY),
        Paragraph("Contents", HEADINGS[0]),
        TableOfContents(levelStyles=entries, dotsMinLevel=0),
    ]
    for title, text in SECTIONS.items():
        level = title.count(".")
        if not level:
            flowables.append(PageBreak())
        flowables += [Paragraph(title, HEADINGS[level]), Paragraph(text, BODY)]
        if title in TABLES:
            rules = [("GRID", (0, 0), (-1, -1), 0.5, "grey"), ("SIZE", (0, 0), (-1, -1), 9)]
            flowables.append(Table(TABLES[title], style=rules))
    return flowables


if __name__ == "__main__":
    path = Path(__file__).parents[1] / "examples" / "kiln-manual.pdf"
    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    manual = Manual(str(path), pagesize=A5, title=TITLE, lang="en", invariant=True, **margins)
    manual.multiBuild(story(), onLaterPages=draw_furniture)
