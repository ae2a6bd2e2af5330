"""Each action, and what is on offer where."""

import pytest

from okf_core.model.errors import OkfError
from okf_core.workspace import offer_from_json, offer_to_json
from support.pdfs import Text, heading, prose, write_pdf

GUIDE = """\
Read this first.

# Clay

Clay is dug from pits.

It is wedged before use.

## Stoneware

Stoneware fires hot.

### Grog

Grog is ground pottery.

## Porcelain

Porcelain is white.

# Glaze

Glaze is glass.

## Ash

Ash melts.
"""
OUTLINE = ["Clay", "  Stoneware", "    Grog", "  Porcelain", "Glaze", "  Ash"]


@pytest.fixture
def guide(document):
    return document(GUIDE)


def test_one_action_merges_a_pair_and_one_splits_with_no_text_lost(guide):
    guide.fix("merge", "Porcelain is")
    guide.fix("split", "Ash melts")
    assert guide.outline == ["Clay", "  Stoneware", "    Grog", "Glaze", "  Ash", "  Ash melts."]
    plan = guide.analysis.plan
    held = [line.text for s in plan.sections for line in plan.extraction.lines[s.start : s.end]]
    assert held == GUIDE.splitlines()
    assert guide.path.read_text() == GUIDE


def test_a_split_leaves_the_children_with_their_parent(guide):
    guide.fix("split", "It is wedged")
    assert guide.outline[:3] == ["Clay", "  It is wedged before use.", "  Stoneware"]


def test_prose_that_starts_a_section_stays_in_its_body(guide):
    guide.fix("split", "It is wedged", title="Wedging", depth=2)
    (section,) = (section for section in guide.analysis.plan.sections if section.title == "Wedging")
    assert section.body == section.start
    assert section.witnesses == ("fix",)


def test_a_merged_section_hands_its_children_to_the_one_before(guide):
    guide.fix("merge", "Glaze")
    assert guide.outline == ["Clay", "  Stoneware", "    Grog", "  Porcelain", "  Ash"]


def test_a_section_moves_with_its_children(guide):
    guide.fix("demote", "Glaze")
    assert guide.outline[-2:] == ["  Glaze", "    Ash"]
    guide.fix("promote", "Stoneware")
    assert guide.outline[:3] == ["Clay", "Stoneware", "  Grog"]


def test_children_with_a_depth_of_their_own_move_too(guide):
    guide.fix("depth", "Ash", depth=2)
    guide.fix("depth", "Glaze", depth=3)
    assert guide.outline[-3:] == ["  Porcelain", "    Glaze", "      Ash"]


def test_siblings_of_a_promoted_section_stay_siblings(document):
    text = "# A\n\n## B\n\n### C\n\n### D\n\n### E\n\nText.\n"
    nested = document(text)
    nested.fix("depth", "C", depth=1)
    assert nested.outline == ["A", "  B", "C", "  D", "  E"]


def test_a_depth_that_skips_a_level_is_held_back_and_said_so(guide):
    assert "2 until" in guide.fix("depth", "Ash", depth=5).label
    assert guide.outline == OUTLINE


def test_the_opening_text_can_be_retitled_without_becoming_a_heading(guide):
    guide.fix("title", "Read this", title="Preface")
    assert guide.analysis.plan.sections[0][3:5] == ("Preface", 0)


def test_lines_go_aside_and_come_back(guide):
    guide.fix("set-aside", "Stoneware", until="Grog is")
    assert guide.outline == ["Clay", "  Porcelain", "Glaze", "  Ash"]
    guide.fix("keep", "Stoneware fires")
    assert guide.aside == ["Stoneware", "Grog", "Grog is ground pottery."]
    guide.fix("split", "Grog")
    assert guide.outline[:2] == ["Clay", "  Grog"]


def test_what_the_reader_set_aside_can_be_brought_back_whole(document):
    page = document("---\nauthor: me\nyear: 2020\n---\n# A\n\nText.\n")
    (whole,) = (offer for offer in page.offers("author") if "4 lines" in offer.label)
    page.take(whole)
    assert page.aside == []


@pytest.mark.parametrize(
    ("first", "second"), [("split", "merge"), ("set-aside", "keep")], ids="+".join
)
def test_a_fix_that_takes_back_another_leaves_no_sidecar(guide, first, second):
    guide.fix(first, "It is wedged")
    guide.fix(second, "It is wedged")
    assert guide.outline == OUTLINE
    assert not guide.sidecar.exists()


def test_fixes_of_one_cut_become_one_entry(guide):
    guide.fix("split", "It is wedged")
    guide.fix("title", "It is wedged", title="Wedging")
    guide.fix("promote", "It is wedged")
    assert guide.sidecar.read_text().count("[[fix]]") == 1
    assert guide.outline[:2] == ["Clay", "Wedging"]


def test_a_fix_outranks_max_depth(document):
    guide = document(GUIDE, max_depth=1)
    guide.fix("split", "Grog")
    assert guide.outline == ["Clay", "  Grog", "Glaze"]


def test_only_actions_that_change_something_are_offered(guide):
    verbs = {offer.label.split()[0] for offer in guide.offers("Glaze")}
    assert verbs == {"Merge", "Demote", "Put", "Set"}
    assert guide.offers("Glaze is")[0].label == "Start a section at “Glaze is glass.”"


@pytest.mark.parametrize(
    ("action", "words", "values", "code"),
    [
        ("promote", "Clay", {}, "bad-argument"),
        ("demote", "Stoneware", {}, "bad-argument"),
        ("merge", "Read this", {}, "bad-line"),
        ("depth", "Read this", {"depth": 1}, "bad-line"),
        ("depth", "Ash", {"depth": 0}, "bad-argument"),
        ("title", "Ash", {"title": " \n"}, "bad-argument"),
        ("dismiss", "Ash", {"code": "wrong-depth"}, "no-finding"),
        ("explode", "Ash", {}, "bad-argument"),
    ],
)
def test_an_action_that_makes_no_sense_is_refused(guide, action, words, values, code):
    with pytest.raises(OkfError) as refusal:
        guide.fix(action, words, **values)
    assert refusal.value.code == code
    assert not guide.sidecar.exists()


def test_an_offer_for_older_text_lands_nowhere(guide):
    analysis, offer = guide.analysis, guide.offers("It is wedged")[0]
    guide.editor.workspace.set_text(guide.path, "Two lines.\n\n" + GUIDE)
    with pytest.raises(OkfError) as refusal:
        guide.editor.apply(analysis, offer)
    assert refusal.value.code == "stale-version"
    assert not guide.sidecar.exists()


def test_offers_survive_the_wire(guide):
    offers = guide.offers("Stoneware")
    assert [offer_from_json(offer_to_json(offer)) for offer in offers] == offers
    for junk in (None, {}, {"label": "", "decisions": [{"action": "split", "line": []}]}):
        with pytest.raises(OkfError):
            offer_from_json(junk)


@pytest.mark.parametrize(
    ("text", "words", "result"),
    [
        ("## A\n\n**Grog**\nIt is ground.\n", "Grog", "## A\n\n### Grog\n\nIt is ground.\n"),
        ("# A\n\nOne.\n\nIt is `so`.\n", "It is", "# A\n\nOne.\n\n# It is so.\n\nIt is `so`.\n"),
    ],
)
def test_a_real_heading_can_be_written_into_markdown(document, text, words, result):
    page = document(text)
    edit = page.editor.heading_edit(page.analysis, page.line(words))
    rows = text.split("\n")
    rows[edit.start : edit.end] = edit.lines
    assert "\n".join(rows) == result


def test_no_heading_is_written_into_code_a_heading_or_another_format(document):
    page = document("# A\n\n```\ncode\n```\n")
    assert page.editor.heading_edit(page.analysis, page.line("code")) is None
    assert page.editor.heading_edit(page.analysis, page.line("A")) is None
    plain = document("Words\n\nMore words.\n", "a.txt")
    assert plain.editor.heading_edit(plain.analysis, 2) is None


@pytest.fixture
def manual(document, tmp_path):
    """Bookmarks name the four steps, which look like any other line."""
    steps = ["Loading", "Drying", "Firing", "Cooling"]
    pages = [
        [
            heading(f"{n} Kiln {'ABCD'[n - 1]}", bookmark=1),
            prose(5, n),
            prose(2, n + 5),
            Text(f"{step} of the ware goes on like this,", bookmark=2),
            prose(5, n + 9)[1:],
        ]
        for n, step in enumerate(steps, 1)
    ]
    write_pdf(tmp_path / "a.pdf", pages)
    return document(name="a.pdf", pdf_outline=False)


def test_a_finding_offers_its_fix_first_and_then_the_same_for_all_like_it(manual):
    own, for_all, *others = manual.offers("Drying")
    assert own.label.startswith("Start a section at “Drying")
    assert for_all.label == "Do the same for all 4 missed-boundary findings"
    assert others[-1].label == "Dismiss this missed-boundary finding"
    manual.take(for_all)
    assert [title.startswith("  ") for title in manual.outline] == [False, True] * 4
    assert not manual.analysis.findings


def test_fixing_safely_leaves_a_dismissed_finding_alone(manual):
    manual.fix("dismiss", "Firing", code="missed-boundary")
    analysis, count = manual.editor.fix_safely(manual.path)
    assert count == 3
    assert not analysis.findings
    assert not any("Firing" in title for title in manual.outline)


def test_fixing_safely_makes_no_guess(document):
    page = document("# 1 Clay\n\nText.\n\n# 1.1 Grog\n\nText.\n\n# 1.2 Sand\n\nText.\n")
    assert any(finding.fixes for finding in page.analysis.findings)
    assert page.editor.fix_safely(page.path)[1] == 0
    assert not page.sidecar.exists()
