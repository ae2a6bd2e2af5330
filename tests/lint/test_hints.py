"""Hints point at the likeliest mistakes of a plan, and each says how likely it is right."""

from reportlab.platypus import PageBreak, Paragraph, Table

from support.commands import okf
from support.figures import STYLES, TEXT, typeset
from support.pdfs import Text, heading, prose
from support.plans import findings, plan_of, plan_pdf, titles

NAMES = ["Lamps", "Wicks", "Spare oil", "Fog signals", "Tide tables", "Visitors"]


def hint_for(title, plan):
    (found,) = (f for f in findings(plan, "missed-boundary", "hint") if f["title"] == title)
    return found


def chapters():
    return [[heading(name), prose(8, seed)] for seed, name in enumerate(NAMES)]


def test_a_line_in_the_type_of_other_headings_gets_a_hint_even_in_a_table(tmp_path):
    style = STYLES["Heading4"]
    story = [part for name in NAMES for part in (Paragraph(name, style), TEXT, TEXT, PageBreak())]
    rows = [[Paragraph("Engine room", style), ""], ["Oil", "12"], ["Coal", "40"], ["Gas", "7"]]
    table = Table(rows, [200, 100], style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    path = typeset(tmp_path, *story, table, TEXT)
    okf("fix", path, "split", "--line", hint_for("Engine room", plan_of(path))["line"])
    assert titles(plan_of(path)) == [*NAMES, "Engine room"]


def test_the_title_on_a_cover_is_one_hint_for_all_its_lines(tmp_path):
    cover = [Text("Care of the", 26, y=200), Text("Northern Lights", 26, y=290)]
    plan = plan_pdf(tmp_path, [cover, *chapters()])
    hints = [f for f in findings(plan, "missed-boundary") if f["page"] == 1]
    assert [hint["title"] for hint in hints] == ["Care of the Northern Lights"]
    (edit,) = hints[0]["fixes"][0]["edits"]
    assert (edit["line"], edit["end_line"], edit["title"]) == (1, 2, hints[0]["title"])


def test_a_heading_of_its_own_outranks_the_name_under_a_title(tmp_path):
    cover = [Text("Northern Lights", 26, y=200), Text("Ada Wick", 13, y=290)]
    entries = [Text(f"{name} {'. ' * 30}{page}") for page, name in enumerate(NAMES, 3)]
    plan = plan_pdf(tmp_path, [cover, [heading("Contents"), *entries], *chapters()])
    others = [f["likelihood"] for f in plan["findings"] if f["title"] == "Ada Wick"]
    assert max(others, default=0) < hint_for("Contents", plan)["likelihood"] < 1


def test_a_listed_title_that_opens_a_paragraph_is_found_there(tmp_path):
    numbered = [f"1.{place} {name}" for place, name in enumerate(NAMES, 1)]
    entries = [Text(f"{name} {'. ' * 30}{page}") for page, name in enumerate(numbered, 2)]
    pages = [[heading(name), prose(8, seed)] for seed, name in enumerate(numbered)]
    rest = "is kept in the cellar under the stairs, where it stays cool and dry in all"
    pages[2] = [prose(4, 2), Text(f"1.3 Spare oil {rest}"), Text("seasons."), prose(4, 9)]
    plan = plan_pdf(tmp_path, [[heading("Contents"), *entries], *pages])
    (warning,) = findings(plan, severity="warning")
    assert (warning["code"], warning["page"]) == ("missed-boundary", 4)
    okf("lint", tmp_path / "sample.pdf", "--fix")
    assert titles(plan_of(tmp_path / "sample.pdf")) == numbered
