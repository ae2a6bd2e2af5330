"""One warning says that a whole plan is weak, and offers heading styles as rules."""

import pytest
from reportlab.platypus import PageBreak, Paragraph

from support.commands import okf
from support.figures import STYLES, typeset
from support.pdfs import SENTENCE, Text, heading, prose, write_pdf
from support.plans import findings, plan_of, titles

TOPICS = ["wicks", "oil", "glass", "fog", "tides", "boats", "stores", "guests", "gulls"]
MINOR = [f"on {topic}" for topic in TOPICS]


def log_book(folder, chapters=(0, 4), bookmark=0, font="Courier-Bold"):
    """Nine pages, each with a slight heading that is not taken, and some with a bold one."""
    pages = [
        [prose(14, n), Text(title, 10, font), prose(14, n + 20)] for n, title in enumerate(MINOR)
    ]
    for page in chapters:
        pages[page].insert(0, heading(f"The keeper and her {TOPICS[page]}", bookmark=bookmark))
    return write_pdf(folder / "log.pdf", pages)


def test_long_stretches_get_one_warning_whose_rule_cuts_them(tmp_path):
    path = log_book(tmp_path)
    (warning,) = findings(plan_of(path), severity="warning")
    assert warning["code"] == "weak-plan"
    assert "long stretches" in warning["message"]
    okf("fix", path, "choose", 1, "--line", warning["line"])
    assert [title for title in titles(plan_of(path)) if title.islower()] == MINOR
    okf("lint", path)


def test_a_rule_of_the_users_own_ends_the_warning(tmp_path):
    path = log_book(tmp_path)
    (tmp_path / "okf.toml").write_text(
        '[[options.rules]]\naction = "split"\npattern = "^on (oil|fog)$"\n'
    )
    assert findings(plan_of(path), "weak-plan") == []


def test_the_warning_can_be_dismissed(tmp_path):
    path = log_book(tmp_path)
    (warning,) = findings(plan_of(path), "weak-plan")
    okf("fix", path, "dismiss", "weak-plan", "--line", warning["line"])
    okf("lint", path)


@pytest.mark.parametrize("options", [{"chapters": range(9), "font": "Helvetica"}, {"bookmark": 1}])
def test_no_warning_if_headings_are_frequent_or_the_authors_own(tmp_path, options):
    assert findings(plan_of(log_book(tmp_path, **options)), "weak-plan") == []


@pytest.mark.parametrize("numbered", [False, True])
def test_many_cuts_that_only_their_type_speaks_for_are_in_doubt(tmp_path, numbered):
    names = [f"The {one} and the {other}" for one in TOPICS[:6] for other in TOPICS]
    sections = [
        [heading(f"{place + 1} {name}" if numbered else name), *prose(4, place)]
        for place, name in enumerate(names)
    ]
    plan = plan_of(write_pdf(tmp_path / "a.pdf", [sections[n : n + 6] for n in range(0, 54, 6)]))
    said = " ".join(finding["message"] for finding in findings(plan, "weak-plan"))
    assert ("agree on only 0 of its 54 cuts" in said) != numbered


def test_a_style_of_false_headings_is_offered_as_a_rule_that_merges(tmp_path):
    chapters, text = [f"The {topic}" for topic in TOPICS], f"{SENTENCE.capitalize()}. " * 3
    story = [Paragraph(f"{name} {'. ' * 30}{n}") for n, name in enumerate(chapters, 2)]
    for name in chapters:
        story += [PageBreak(), Paragraph(name, STYLES["Heading2"]), Paragraph(text)]
        for color in ("Red", "Blue", "Green", "Purple"):
            term = f'<font color="{color}"><b>{color} for {name.lower()}.</b></font>'
            story.append(Paragraph(f"{term} {text}", STYLES["BodyText"]))
    path = typeset(tmp_path, Paragraph("Contents", STYLES["Heading2"]), *story)
    before = plan_of(path)
    okf("fix", path, "choose", 1, "--line", findings(before, "weak-plan")[0]["line"])
    gone = set(titles(before)) - set(titles(plan_of(path)))
    assert gone == {f"Red for {name.lower()}" for name in chapters}
    assert findings(plan_of(path), "weak-plan") == []
