"""A fix is safe only if the list that names its title has proved itself on the document."""

import pytest

from support.commands import okf_json
from support.pdfs import Text, heading, prose, write_pdf
from support.plans import findings, plan_of, plan_pdf, titles

NAMES = ["Lamps", "Wicks", "Spare oil", "Fog signals", "Tide tables", "Visitors"]


def safe_titles(plan):
    missed = findings(plan, "missed-boundary")
    return [finding["title"] for finding in missed if finding["fixes"][0]["safe"]]


def manual(headings):
    """A contents page, and a page for each of its entries."""
    entries = [Text(f"{name} {'. ' * 30}{page}") for page, name in enumerate(NAMES, 2)]
    return [
        [heading("Contents"), *entries],
        *([line, prose(8, seed)] for seed, line in enumerate(headings)),
    ]


@pytest.mark.parametrize("bookmarked", [1, 5])
def test_contents_that_lead_to_headings_make_a_missed_one_safe(tmp_path, bookmarked):
    headings = [heading(name, bookmark=place < bookmarked) for place, name in enumerate(NAMES)]
    plan = plan_pdf(tmp_path, manual(headings), pdf_outline=True)
    assert safe_titles(plan) == NAMES[bookmarked:]


def test_contents_that_lead_to_ordinary_lines_make_nothing_safe(tmp_path):
    lines = [heading(NAMES[0], bookmark=1), *(Text(f"{name}.", above=6) for name in NAMES[1:])]
    plan = plan_pdf(tmp_path, manual(lines), pdf_outline=True)
    assert "is in the contents" in findings(plan, "missed-boundary")[0]["message"]
    assert safe_titles(plan) == []


@pytest.mark.parametrize(("strangers", "stored"), [(0, 1), (5, 0)])
def test_a_reference_must_fit_the_document(tmp_path, strangers, stored):
    lines = [heading("Lamps"), heading("Wicks"), Text("Spare oil", above=6)]
    path = write_pdf(tmp_path / "a.pdf", [[[line, *prose(8, n)] for n, line in enumerate(lines)]])
    listed = NAMES[:3] + [f"Engine room {letter}" for letter in "ABCDE"[:strangers]]
    (tmp_path / "b.md").write_text("".join(f"# {name}\n\nText.\n\n" for name in listed))
    report = okf_json("lint", path, "--reference", tmp_path / "b.md", "--fix", status=1 - stored)
    assert report["fixed"] == stored
    assert ("Spare oil" in titles(plan_of(path))) == bool(stored)


def test_a_divider_that_names_the_next_section_is_no_missed_boundary(tmp_path):
    pages = manual([heading(name, bookmark=1) for name in NAMES])
    pages[3][:1] = [heading("Spare oil", 30)]
    pages[3:4] = [pages[3][:1], [heading("Spare oil", bookmark=1), *pages[3][1:]]]
    plan = plan_pdf(tmp_path, pages, pdf_outline=True)
    assert (titles(plan), findings(plan, "missed-boundary", "warning")) == (NAMES, [])


def test_a_mention_on_the_page_before_its_heading_is_not_safe(tmp_path):
    pages = manual([heading(name, bookmark=1) for name in NAMES])
    pages[0][3] = Text(f"Spare oil {'. ' * 30}3")  # The heading has since moved to page 4.
    pages[2] += [heading("Spare oil"), prose(2, 9)]
    plan = plan_pdf(tmp_path, pages, pdf_outline=True)
    assert [finding["title"] for finding in findings(plan, "missed-boundary")] == ["Spare oil"]
    assert safe_titles(plan) == []
