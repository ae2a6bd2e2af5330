"""Fix one, fix all."""

import pytest

from okf_core.model.errors import OkfError
from support.pdfs import Text, heading, prose, write_pdf

GLOSSARY = """\
# Glossary

These words are used in the workshop.

Bisque: ware that has been fired once.

Grog: ground pottery that is mixed into clay.

Slip: liquid clay.

```
Code: not a term
```
"""


def rule(page, *lines):
    page.sidecar.write_text("\n".join(("format = 1", "[[rule]]", *lines, "")))


def test_every_term_of_a_glossary_starts_a_section_by_one_pattern(document):
    page = document(GLOSSARY)
    offer = page.fix("split", "Grog", like=True)
    assert offer.label.startswith("Start a section at all 3 lines like this")
    assert page.outline == ["Glossary", "  Bisque", "  Grog", "  Slip"]
    assert page.sidecar.read_text().count("[[") == 1
    page.write(GLOSSARY + "\nWedge: to knead.\n")
    assert page.outline[-1] == "  Wedge"


def test_a_single_fix_outranks_a_rule_whichever_came_first(document):
    page = document(GLOSSARY)
    page.fix("split", "Slip", title="Mine", depth=1)
    page.fix("split", "Grog", like=True, depth=2)
    page.fix("merge", "Grog")
    assert page.outline == ["Glossary", "  Bisque", "Mine"]


def test_a_rule_chosen_on_a_line_holds_for_that_line(document):
    page = document(GLOSSARY)
    page.fix("split", "Grog", like=True)
    page.fix("merge", "Grog")
    page.fix("split", "Grog", like=True)
    assert "  Grog" in page.outline
    assert "[[fix]]" not in page.sidecar.read_text()


def test_a_sidecar_rule_outranks_one_for_the_project(document, tmp_path):
    (tmp_path / "okf.toml").write_text(
        "format = 1\n[[options.rules]]\naction = 'split'\npattern = '^(?P<title>\\w+):'\n"
    )
    page = document(GLOSSARY)
    assert page.outline == ["Glossary", "  Bisque", "  Grog", "  Slip"]
    rule(page, "action = 'merge'", "pattern = '^[BG].*: '")
    assert page.outline == ["Glossary", "  Slip"]


def test_headings_of_one_level_are_merged_together(document):
    page = document("".join(f"# {name}\n\n## On {name * 2}\n\nText.\n\n" for name in "abc"))
    assert page.fix("merge", "On bb", like=True).label == "Merge all 3 like this (h2)"
    assert page.outline == ["a", "b", "c"]


def test_a_repeated_false_heading_is_merged_without_the_true_ones_of_its_style(document):
    page = document("".join(f"# {name}\n\nText.\n\n# Example\n\nMore.\n\n" for name in "abc"))
    page.fix("merge", "Example", like=True)
    assert page.outline == ["a", "b", "c"]


def test_ordinary_prose_suggests_no_rule_for_all_prose(document):
    page = document("# A\n\nThe clay is wet.\n\nA pot is dry.\n\nSome glaze ran.\n")
    assert not any(offer.rule for offer in page.offers("The clay"))
    page.fix("split", "The clay", like=True)
    assert len(page.outline) == 2


def test_a_title_is_no_rule(document):
    with pytest.raises(OkfError, match="one section"):
        document(GLOSSARY).fix("title", "Glossary", title="Words", like=True)


def test_a_rule_that_matches_nothing_is_reported_and_kept(document):
    page = document(GLOSSARY)
    rule(page, "action = 'split'", "style = 'bold 30 pt'")
    assert "no line has its style" in page.stale[0].message


@pytest.fixture
def printed(document, tmp_path):
    """Cut at its bookmarks only, so that every other cut is the rule's."""
    pages = [
        [
            heading(f"{n} {name}", 16, bookmark=1, y=80),
            prose(4, n),
            heading(f"{n}.1 Making {name}", 11),
            prose(4, n + 3),
            Text(f"Draft {n} of {name}", 9, "Times-Italic", x=300, above=10),
            heading("TAKE CARE", 11),
            prose(4, n + 6),
            heading(f"{n}.2 Keeping {name}", 11),
            prose(4, n + 9),
            Text(f"Checked on day {n * 7}", above=20),
        ]
        for n, name in enumerate(("Clay", "Glaze", "Slip"), 1)
    ]
    write_pdf(tmp_path / "a.pdf", pages)
    return document(name="a.pdf", pdf_outline=True)


def test_a_printed_line_suggests_a_narrow_rule_and_a_wide_one(printed):
    narrow, wide, *_ = (offer for offer in printed.offers("2.1") if offer.rule)
    assert (
        narrow.label == "Start a section at all 6 lines like this (bold 11 pt, numbered like “2.1”)"
    )
    assert "all 9 lines" in wide.label
    printed.take(narrow)
    assert printed.outline[3:6] == ["2 Glaze", "  2.1 Making Glaze", "  2.2 Keeping Glaze"]
    assert 'style = "bold 11 pt"\npattern = \'^' in printed.sidecar.read_text()


def test_lines_like_this_go_aside_whatever_their_numbers(printed):
    assert printed.fix("set-aside", "Draft 1", like=True).label.startswith("Set aside all 3 like")
    printed.fix("keep", "Draft 2")
    assert [text for text in printed.aside if "Draft" in text] == [
        "Draft 1 of Clay",
        "Draft 3 of Slip",
    ]


@pytest.mark.parametrize(
    ("style", "count"),
    [
        ("bold", 12),
        ("Bold, 11pt", 9),
        ("bold 11 pt capitals", 3),
        ("italic", 3),
        ("indent 300", 3),
        ("16 pt top", 3),
        ("9 pt font times-italic", 3),
        ("regular 11 pt", 0),
        ("bold #ff0000", 0),
        ("bold run-in", 0),
    ],
)
def test_a_style_written_by_hand_picks_its_lines(printed, style, count):
    rule(printed, "action = 'set-aside'", f"style = '{style}'")
    asides = printed.analysis.plan.asides
    assert sum(end - start for start, end, reason in asides if reason == "by a rule") == count


SLOW = "action = 'set-aside'\npattern = '^(\\w|\\w\\w| )+:$'\n"
LONG_LINE = "Light the lamps at dusk and trim every wick before the keeper comes to look: always\n"


@pytest.mark.parametrize(
    ("name", "table"), [("a.md.okf.toml", "rule"), ("okf.toml", "options.rules")]
)
def test_a_slow_pattern_is_reported_and_its_source_is_not_built(tmp_path, okf, name, table):
    (tmp_path / "a.md").write_text(f"# Lamps\n\n{LONG_LINE}")
    (tmp_path / name).write_text(f"[[{table}]]\n{SLOW}")
    (finding,) = okf("plan", "a.md", "--json")[1]["findings"]
    assert (finding["code"], finding["severity"], finding["line"]) == ("slow-rule", "error", 3)
    assert f"+:$' ({name}" in finding["message"]
    assert [one["code"] for one in okf("build", "--json")[1]["rejected"]] == ["slow-rule"]


def test_a_slow_rule_can_be_deleted_from_its_finding(document):
    doc = document(f"# Lamps\n\n{LONG_LINE}")
    doc.sidecar.write_text(f"[[rule]]\n{SLOW}")
    doc.take(doc.offers("Light")[0])
    assert doc.analysis.findings == ()


def test_a_pattern_that_would_fill_the_memory_is_refused(document):
    doc = document("# Lamps\n")
    doc.sidecar.write_text("[[rule]]\naction = 'split'\npattern = '(a{9000}){9000}'\n")
    assert "repeats" in doc.analysis.sidecar_error.message
