import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.commands import okf
from support.pdfs import HEIGHT, Text, heading, prose, write_pdf
from support.plans import findings, outline, plan_of, plan_pdf, text_of, titles

TREE = [(1, "1 Lamps"), (2, "1.1 Wicks"), (2, "1.2 Oil"), (1, "2 Lenses"), (2, "2.1 Cleaning")]


def manual(marked=lambda title: True):
    blocks = [
        [heading(title, 20 - 3 * depth, bookmark=depth * marked(title)), *prose(seed=n)]
        for n, (depth, title) in enumerate(TREE)
    ]
    return [blocks[:3], blocks[3:]]


def with_bookmarks(path, marks):
    """Three pages with one heading each, and (title, page, y or None) bookmarks."""
    canvas = Canvas(str(path), invariant=True)
    for number, name in enumerate(["Lamps", "Lenses", "Tides"]):
        for y, text in enumerate(prose(20, number)):
            canvas.setFont("Helvetica", 10)
            canvas.drawString(72, HEIGHT - 100 - 13 * y - 60 * (y > 9), text.text)
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, HEIGHT - 265, name)
        for place, (_, page, y) in enumerate(marks):
            if page == number + 1:
                fit = {"fit": "Fit"} if y is None else {"fit": "XYZ", "left": 0, "top": HEIGHT - y}
                canvas.bookmarkPage(str(place), **fit)
        canvas.showPage()
    for place, (title, _, _) in enumerate(marks):
        canvas.addOutlineEntry(title, str(place))
    canvas.save()
    return path


def test_the_tree_is_the_backbone_and_other_witnesses_add_to_it(tmp_path):
    plan = plan_pdf(tmp_path, manual(lambda title: title != "1.2 Oil"))
    assert outline(plan) == TREE
    assert ["bookmark" in s["witnesses"] for s in plan["sections"]] == [
        True,
        True,
        False,
        True,
        True,
    ]


def test_with_the_outline_flag_it_is_cut_at_bookmarks_alone(tmp_path):
    plan = plan_pdf(tmp_path, manual(lambda title: title != "1.2 Oil"), pdf_outline=True)
    assert "1.2 Oil" not in titles(plan)
    assert [f["title"] for f in findings(plan, "missed-boundary", "warning")] == ["1.2 Oil"]


def test_without_the_outline_a_bookmark_that_the_plan_lacks_is_a_finding(tmp_path):
    pages = manual()
    pages[1] += [Text("Winter storage", bookmark=2), prose(seed=7)]
    plan = plan_pdf(tmp_path, pages, pdf_outline=False)
    assert outline(plan) == TREE
    (finding,) = findings(plan, "missed-boundary")
    assert text_of(tmp_path / "sample.pdf").splitlines()[finding["line"] - 1] == "Winter storage"
    okf("lint", tmp_path / "sample.pdf", "--no-pdf-outline", "--fix")
    assert outline(plan_of(tmp_path / "sample.pdf", pdf_outline=False))[-1] == (2, "Winter storage")


@pytest.mark.parametrize("y", [None, 0, 225, 250, 260, 275])
def test_a_bookmark_finds_its_title_wherever_it_points(tmp_path, y):
    marks = [(name, page, y) for page, name in enumerate(["Lamps", "Lenses", "Tides"], 1)]
    path = with_bookmarks(tmp_path / "a.pdf", marks)
    lines = text_of(path).splitlines()
    sections = [s for s in plan_of(path, pdf_outline=True)["sections"] if s["depth"]]
    assert [lines[s["line"] - 1] for s in sections] == ["Lamps", "Lenses", "Tides"]


def test_a_title_that_the_page_words_otherwise_keeps_its_position(tmp_path):
    marks = [("About light", 1, 250), ("About glass", 2, 250), ("About water", 3, 250)]
    path = with_bookmarks(tmp_path / "a.pdf", marks)
    lines = text_of(path).splitlines()
    found = [(s["title"], lines[s["line"] - 1]) for s in plan_of(path)["sections"] if s["depth"]]
    assert found == [("About light", "Lamps"), ("About glass", "Lenses"), ("About water", "Tides")]


@pytest.mark.parametrize("form", ["scan_{}.pdf", "Page {}", "_Toc4711{}", "Section_{}"])
@pytest.mark.parametrize("flag", [None, True])
def test_a_junk_tree_is_reported_and_not_used(tmp_path, form, flag):
    marks = [(form.format(page), page, None) for page in (1, 2, 3)]
    plan = plan_of(with_bookmarks(tmp_path / "a.pdf", marks), pdf_outline=flag)
    assert titles(plan) == ["Lamps", "Lenses", "Tides"]
    assert "not used" in findings(plan, "unresolved-bookmark")[0]["message"]


def test_a_bookmark_to_an_empty_page_is_dropped_and_counted(tmp_path):
    pages = [*manual(), [Text(" ", bookmark=1)]]
    plan = plan_pdf(tmp_path, pages)
    assert outline(plan) == TREE
    assert "1 of 6" in findings(plan, "unresolved-bookmark")[0]["message"]


def test_a_declared_heading_with_no_text_stays(tmp_path):
    page = [heading("Lamps", 18, 1), heading("Wicks", 14, 2), heading("Oil", 14, 2), prose()]
    assert outline(plan_pdf(tmp_path, [page])) == [(1, "Lamps"), (2, "Wicks"), (2, "Oil")]


def test_a_pdf_with_no_tree_is_planned_alike_under_either_flag(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", manual(lambda title: False))
    assert plan_of(path, pdf_outline=True) == plan_of(path, pdf_outline=False) == plan_of(path)


@pytest.mark.parametrize(
    "name",
    [
        "encrypted-empty-password",
        "fit-destinations",
        "offset-boxes",
        "rotated-mixed",
        "rotated-upright",
    ],
)
def test_awkward_copies_give_the_sections_of_their_original(corpus, name):
    def places(name):
        plan = plan_of(corpus / "awkward" / f"made-{name}.pdf")
        return [
            (s["depth"], s["title"], s["page"], s["line"]) for s in plan["sections"] if s["depth"]
        ]

    assert places(name) == places("base")


def test_bookmarks_that_lead_nowhere_cost_only_themselves(corpus):
    truth = json.loads((corpus / "awkward/made-base.truth.json").read_text("utf-8"))["sections"]
    plan = plan_of(corpus / "awkward/made-unresolvable-destinations.pdf", pdf_outline=True)
    dropped = findings(plan, "unresolved-bookmark")
    assert dropped
    assert len(titles(plan)) + len(dropped) == len(truth)


@pytest.mark.parametrize(
    ("name", "junk"),
    [
        ("made-filename-bookmarks", True),
        ("made-page-number-bookmarks", True),
        ("junk-bookmarks-word-anchors", True),
        ("bookmark-titles-differ-erlang-stdlib", False),
    ],
)
def test_real_trees_are_told_from_junk(corpus, name, junk):
    plan = plan_of(corpus / "awkward" / f"{name}.pdf")
    assert any("bookmark" in section["witnesses"] for section in plan["sections"]) is not junk
