"""What holds after any sequence of actions."""

import random
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from okf_core.model.fix import Action, Decision, Offer
from support.invariants import assert_each_line_is_in_one_block
from support.pdfs import Text, heading, prose, write_pdf

BLOCKS = st.sampled_from(
    [
        *("# 1 Clay", "# 1.1 Grog", "## 1.3 Sand", "# 2 Glaze", "#### Notes", "## Notes"),
        *("1.2 Flint", "**Take care**", "**Slip**: liquid clay.", "Ash\n---", "42", "* * *"),
        *("Dig it up.", "Wedge it well\nand leave it.", "A long paragraph goes on. " * 8),
        *("- one\n- two", "```\n# code\n\nmore\n```", "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |"),
    ]
)
TEXTS = st.lists(BLOCKS, min_size=1, max_size=14).map(lambda blocks: "\n" + "\n\n".join(blocks))
OPTIONS = st.sampled_from([{}, {}, {"max_depth": 1}, {"max_section_bytes": 60}])
STEPS = st.lists(st.tuples(*[st.integers(0, 200)] * 2, st.integers(1, 4)), max_size=8)
REUSING = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def check_plan(plan):
    owners = [0] * len(plan.extraction.lines)
    aside = [index for start, end, _ in plan.asides for index in range(start, end)]
    assert aside == sorted(set(aside))
    for section in plan.sections:
        assert section.start <= section.body <= section.end
        assert section.start not in aside
        assert section.title.strip()
        above = 0 if section.parent is None else plan.sections[section.parent].depth
        assert section.depth == above + 1 or (section.depth, section.parent) == (0, None)
        for index in range(section.start, section.end):
            owners[index] += 1
    assert all(count == 1 or (count == 0 and at in aside) for at, count in enumerate(owners))


def check_findings_clear(page):
    for finding in page.analysis.findings[:12]:
        dismissal = page.editor.offer_for(page.analysis, "dismiss", finding.line, code=finding.code)
        for offer in (*finding.fixes, dismissal):
            page.take(offer)
            left = [(other.code, other.line, other.message) for other in page.analysis.findings]
            assert (finding.code, finding.line, finding.message) not in left
            assert page.editor.undo(page.path) == offer.label


def play(page, steps):
    def stored():
        return page.sidecar.read_bytes() if page.sidecar.exists() else None

    states = [stored()]
    count = len(page.analysis.plan.extraction.lines)
    for where, which, length in steps:
        line = where % count
        offers = page.editor.offers(page.analysis, line, min(line + length, count))
        if any(section.start <= line for section in page.analysis.plan.sections):
            offers.append(page.editor.offer_for(page.analysis, "title", line, title=f"T{which}"))
        if offers:
            page.take(offers[which % len(offers)])
        check_plan(page.analysis.plan)
        assert_each_line_is_in_one_block(page.editor.workspace, page.analysis)
        assert not page.stale
        states += [stored()] if stored() != states[-1] else []
    check_findings_clear(page)
    for state in states[-2::-1]:
        page.editor.undo(page.path)
        assert stored() == state
    for state in states[1:]:
        page.editor.redo(page.path)
        assert stored() == state


@REUSING
@given(TEXTS, st.sampled_from(["a.md", "a.txt"]), OPTIONS, STEPS, st.booleans())
def test_actions_on_text_lose_nothing_and_can_be_undone(document, text, name, options, steps, own):
    page = document(text, name, **options)
    page.sidecar.unlink(missing_ok=True)
    if own:
        page.sidecar.write_bytes(b"# Mine\r\nformat = 1")
    play(page, steps)


@settings(REUSING, max_examples=15)
@given(st.sampled_from([None, True, False]), STEPS)
def test_actions_on_a_pdf_lose_nothing_and_can_be_undone(document, tmp_path, outline, steps):
    pages = [
        [
            Text("Handbook", 8, y=30),
            heading(f"{n} {name}", 16, bookmark=1, y=90),
            prose(3, n),
            heading(f"{n}.1 Making {name}", 11),
            prose(3, n + 3),
            Text(f"Keeping {name} for later on,", bookmark=2),
            prose(3, n + 6)[1:],
            heading(f"{n}.3 Notes", 11, bookmark=2),
            prose(2, 9),
            Text(str(n), 8, y=820),
        ]
        for n, name in enumerate(("Clay", "Glaze", "Slip"), 1)
    ]
    write_pdf(tmp_path / "a.pdf", pages)
    page = document(name="a.pdf", pdf_outline=outline)
    page.sidecar.unlink(missing_ok=True)
    play(page, steps)


@pytest.mark.parametrize("name", ["fda-quality-guidance-word", "paper-pasa-two-column"])
def test_any_line_of_a_real_document_holds_a_fix(corpus, document, tmp_path, name):
    shutil.copy(corpus / "pdf-stripped" / f"{name}.pdf", tmp_path / "a.pdf")
    page = document(name="a.pdf")
    check_findings_clear(page)
    lines = random.Random(0).sample(range(len(page.analysis.plan.extraction.lines)), 200)
    page.take(Offer("Many", tuple(Decision(Action.SPLIT, line) for line in lines)))
    check_plan(page.analysis.plan)
    assert {section.start for section in page.analysis.plan.sections} >= set(lines)
