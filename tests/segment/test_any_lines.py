"""Whatever the lines are, each is in one section or set aside, and nothing raises."""

from hypothesis import given, settings
from hypothesis import strategies as st

from okf_core.workspace import Workspace
from support.pdfs import Text, write_pdf

PIECES = [
    *["1", "1.", "1.1", "1.2 Oil", "2 Fog", "2.0", "A", "A.1 Log", "IV.", "(a)", "§ 3", "Chapter"],
    *["Chapter 2", "ONE", "Part I", "Contents", "Index", "Lamps", "LAMPS", "lamps and", "Note:"],
    *["Lamps . . . . 2", "2 Fog . . . 3", ". . . 4", "iv", "Table 1", "12 March 2020", "•", "-"],
    *["=====", "-----", "The keeper checks each lamp before dusk and writes in the log.", "", "²"],
]
MARKUP = [
    "# ",
    "## ",
    "* ",
    "> ",
    "```",
    "    ",
    "**",
    "![](a.png)",
    "\f",
    "\u200b",
    "第一章",
    "| a |",
]


def check(path, **options):
    with Workspace.open(path, **options) as workspace:
        analysis = workspace.analyse(path)
    plan, count = analysis.plan, len(analysis.plan.extraction.lines)
    aside = [index for start, end, _ in plan.asides for index in range(start, end)]
    held = [index for section in plan.sections for index in range(section.start, section.end)]
    assert len(set(held)) == len(held)
    assert len(set(aside)) == len(aside)
    assert {*aside, *held} == set(range(count))
    assert all(section.title.strip() for section in plan.sections)
    assert all(0 <= finding.line < count for finding in analysis.findings)


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from([""] * 8 + MARKUP), st.sampled_from(PIECES), st.booleans())),
    st.sampled_from(["txt", "md"]),
)
def test_text(tmp_path_factory, rows, extension):
    path = tmp_path_factory.mktemp("text") / f"a.{extension}"
    text = "".join(f"{mark}{piece}\n" + "\n" * spaced for mark, piece, spaced in rows)
    path.write_text(text + "End\n", encoding="utf-8")
    check(path)


LINES = st.builds(
    Text,
    st.sampled_from([piece for piece in PIECES if piece]),
    st.sampled_from([10, 10, 10, 7, 14, 24]),
    st.sampled_from(["Helvetica", "Helvetica", "Helvetica-Bold", "Times-Italic", "Courier"]),
    st.sampled_from([72, 72, 100, 300]),
    st.sampled_from([None] * 6 + [40, 120, 800]),
    st.sampled_from([0, 0, 14]),
    st.sampled_from([0] * 6 + [1]),
    st.sampled_from(["black", "black", "blue"]),
)


@settings(max_examples=200)
@given(
    st.lists(st.lists(LINES, min_size=1, max_size=14), min_size=1, max_size=5),
    st.sampled_from([None, True, False]),
)
def test_pdf(tmp_path_factory, pages, flag):
    check(write_pdf(tmp_path_factory.mktemp("pdf") / "a.pdf", pages), pdf_outline=flag)
