import re
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from okf_core.lint import CODES
from support.commands import okf, write_files
from support.pdfs import Text, heading, prose
from support.plans import findings, outline, plan_of, plan_pdf, plan_text

BODY = "The keeper checks each lamp before dusk and writes what she finds in the log.\n\n"


def markdown(*headings):
    return "".join(f"{line}\n\n{BODY}" for line in headings)


def test_well_formed_markdown_has_no_findings(tmp_path):
    text = markdown("# Lamps", "## 1 Wicks", "1. Cut\n2. Light", "## 2 Oil", "### 2.1 Storage")
    assert plan_text(tmp_path, text, "a.md")["findings"] == []


def test_a_numbered_line_that_lacks_its_marks_is_a_missed_boundary(tmp_path):
    text = markdown("# 1 Lamps", "## 1.1 Wicks", "1.2 Oil", "## 1.3 Glass")
    (finding,) = findings(plan_text(tmp_path, text, "a.md"), severity="warning")
    assert (finding["code"], finding["title"], finding["line"]) == ("missed-boundary", "1.2 Oil", 9)
    assert "continues 1.1" in finding["message"]
    assert finding["related"][0]["line"] == 5


def test_a_gap_in_guessed_numbers_is_a_warning_and_in_declared_ones_a_hint(tmp_path):
    names = ["1 Lamps", "1.1 Wicks", "1.2 Oil", "1.4 Glass"]
    plan = plan_pdf(tmp_path, [[[heading(name), *prose()] for name in names]])
    assert [f["title"] for f in findings(plan, "numbering-gap", "warning")] == ["1.4 Glass"]
    plan = plan_text(tmp_path, markdown("# 1 Lamps", *(f"## {n}" for n in names[1:])), "a.md")
    assert [(f["code"], f["severity"]) for f in plan["findings"]] == [("numbering-gap", "hint")]


def test_a_number_that_belongs_deeper_is_told_and_its_fix_settles_it(tmp_path):
    plan = plan_text(tmp_path, markdown("# 1 Lamps", "# 1.1 Wicks", "# 2 Fog"), "a.md")
    (finding,) = findings(plan, "wrong-depth")
    okf("fix", tmp_path / "a.md", "depth", 2, "--line", finding["line"])
    plan = plan_of(tmp_path / "a.md")
    assert (outline(plan)[1], plan["findings"]) == ((2, "1.1 Wicks"), [])


def test_a_weak_cut_is_a_hint(tmp_path):
    weak = Text("Spare wicks", 10, "Helvetica-Oblique", above=14)
    plan = plan_pdf(tmp_path, [[heading("Lamps"), prose(), weak, prose(), heading("Fog"), prose()]])
    assert [f["title"] for f in findings(plan, "doubtful-boundary", "hint")] == ["Spare wicks"]


def test_an_oversized_section_goes_away_with_a_size_limit(tmp_path):
    text = f"# Lamps\n\n{BODY * 500}"
    assert [f["code"] for f in plan_text(tmp_path, text, "a.md")["findings"]] == [
        "oversized-section"
    ]
    assert plan_of(tmp_path / "a.md", max_section_bytes=4000)["findings"] == []


def test_a_short_note_without_headings_is_no_warning(tmp_path):
    found = plan_text(tmp_path, BODY, "a.md")["findings"]
    assert [(f["code"], f["severity"]) for f in found] == [("no-boundary", "info")]


def test_a_scanned_page_names_the_remedy_and_a_blank_one_is_left_alone(tmp_path):
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.drawString(72, 700, "The first page has text.")
    canvas.showPage()
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)
    canvas.showPage()
    canvas.showPage()
    canvas.save()
    (finding,) = findings(plan_of(tmp_path / "a.pdf"), "unreadable-page")
    assert finding["page"] == 2
    assert "ocrmypdf" in finding["message"]


def test_the_project_can_change_a_severity(tmp_path):
    config = 'format = 1\n[options.severity]\nno-boundary = "warning"\n'
    write_files(tmp_path, {"okf.toml": config, "a.md": BODY})
    okf("lint", tmp_path, status=1)


def test_each_code_has_its_place_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/findings.md").read_text("utf-8")
    assert set(CODES) <= set(re.findall(r"(?m)^## ([a-z-]+)$", page))
