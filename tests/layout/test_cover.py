"""The title of a PDF, from its cover and its metadata."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from okf_core import Project
from support.pdfs import Text, heading, prose, write_pdf

BODY = [
    [heading("1 Scope"), prose(8, 1), heading("2 Method"), prose(8, 2)],
    [heading("3 Findings"), prose(8, 3)],
    [heading("4 Advice"), prose(8, 4)],
]
COVER = [
    Text("Inspection Report", 30, y=200),
    Text("North Point Light", 18, y=260),
    Text("Ada Keeper and Ben Trimmer", 12, y=400),
    Text("For the year ended June 30, 2021", y=430),
]


@pytest.fixture
def title(tmp_path, monkeypatch):
    def of(pages, metadata=""):
        save = Canvas.save
        monkeypatch.setattr(Canvas, "save", lambda own: (own.setTitle(metadata), save(own)))
        write_pdf(tmp_path / "lamps.pdf", pages)
        with Project(tmp_path) as project:
            return project.plan("lamps.pdf")["title"]

    return of


@pytest.mark.parametrize(
    "metadata",
    [
        "",
        "untitled",
        "Microsoft Word - report.doc",
        "0001234-21-000006",
        "Report",
        "Letter to a bank",
    ],
)
def test_a_cover_says_what_whose_and_when_whatever_the_metadata(title, metadata):
    assert (
        title([COVER, *BODY], metadata) == "Inspection Report – North Point Light (June 30, 2021)"
    )


def test_metadata_that_is_in_print_outranks_a_larger_masthead(title):
    own = "How lamps age in salt air"
    top = [Text("Journal of Lights", 20), Text(own, 16, above=30)]
    assert title([top + BODY[0], *BODY[1:]], own) == own


def test_a_title_reads_on_over_lines_and_sizes(title):
    cover = [Text("The care of", 18, y=200), Text("Lamps and", 36), Text("Lenses", 36)]
    assert title([cover, *BODY]) == "The care of Lamps and Lenses"


def test_a_part_number_joins_a_long_title(title):
    long = "Dual regulator for lamps of up to forty watts, with a timer"
    top = [Text("LR4020", 14), Text(long, 18, above=20)]
    assert title([top + BODY[0], *BODY[1:]]) == f"LR4020 – {long}"


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [("", "lamps"), ("Company template", "lamps"), ("Keeper log", "Keeper log")],
)
def test_a_first_heading_is_no_title(title, metadata, expected):
    assert title(BODY, metadata) == expected
