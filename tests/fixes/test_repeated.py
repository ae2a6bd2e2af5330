"""Hundreds of lines that read alike."""

import sys

import pytest

from okf_core.model.fix import Action, Decision, Offer
from okf_core.workspace import Workspace

RECORDS = {
    "numbered": "Item {0} has a part told of.\n\nRemarks\n\nNo more is known of {0} today.\n\n",
    "all the same": "The same words.\n\nRemarks\n\nNone.\n\n",
}


def calls(work):
    """A count of the work done that no other load on the machine changes."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)
def test_ten_times_the_fixes_are_about_ten_times_the_work(document, record):
    def work(count):
        doc = document("".join(map(record.format, range(count))), f"{count}.md")
        lines = doc.analysis.plan.extraction.lines
        starts = [index for index, line in enumerate(lines) if line.text == "Remarks"]
        offer = Offer("All", tuple(Decision(Action.SPLIT, index) for index in starts))
        storing = calls(lambda: doc.take(offer))
        placing = calls(lambda: Workspace.open(doc.path).analyse(doc.path))
        assert [section.start for section in doc.analysis.plan.sections[1:]] == starts
        return storing, placing

    work(5)  # Imports.
    assert all(many < 15 * few for few, many in zip(work(30), work(300), strict=True))


@pytest.mark.parametrize(
    ("name", "title", "reference"),
    [
        ("a.md", "## Remarks", "a.md"),
        ("a.md", "## Remarks", "r.txt"),
        ("a.txt", "Remarks", "r.txt"),
    ],
)
def test_a_reference_finds_every_copy_of_a_title(tmp_path, okf, name, title, reference):
    (tmp_path / name).write_text("".join(f"{title}\n\nText {n} goes here.\n\n" for n in range(600)))
    (tmp_path / "r.txt").write_text("Remarks\n" * 600)
    plan = okf("plan", name, "--reference", reference, "--json")[1]
    codes = [finding["code"] for finding in plan["findings"]]
    assert "heading-not-found" not in codes
    assert sum(row["found"] for row in plan["reference"]) + codes.count("missed-boundary") == 600
