"""One warning says that a whole plan is weak, and offers heading styles as rules."""

import pytest

from support.commands import okf
from support.pdfs import Text, heading, prose, write_pdf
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
