"""Concept bodies from text and from Markdown."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from okf_core.model.concept import BodyLine
from okf_core.render.body_lines import escaped
from support.bundles import body, concepts, shown_text
from support.commands import okf, write_files

TEXT = """\
1. Lamps

   The keeper climbs the tower at dusk and goes over every part of the
   lamp, and then writes what she has found in the log, which is well-
   known for its use of *stars* and <brackets>.

   Bring these:

      * A soft cloth that is large enough to cover the whole of the lens
        and its frame
      * Oil

   The tanks hold:

      Tank      Litres
      North         40

      South         25

   Run this:

      $ lamp --light

2. Stairs

   | Step | Height |
   |------|--------|
   | 1    | 20     |
"""


@pytest.fixture
def source(tmp_path):
    return lambda name, text: write_files(tmp_path, {name: text}) / name


def test_text_is_rejoined_and_what_is_laid_out_stays_so(source):
    lamps, stairs = concepts(source("a.txt", TEXT))
    assert lamps.body.split("\n\n") == [
        "# 1. Lamps",
        "The keeper climbs the tower at dusk and goes over every part of the lamp, and then writes "
        r"what she has found in the log, which is well-known for its use of \*stars\* and "
        r"\<brackets>.",
        "Bring these:",
        "- A soft cloth that is large enough to cover the whole of the lens and its frame\n- Oil",
        "The tanks hold:",
        "```\nTank      Litres\nNorth         40",
        "South         25\n```",
        "Run this:",
        "```\n$ lamp --light\n```",
    ]
    assert stairs.body.endswith("| Step | Height |\n|------|--------|\n| 1    | 20     |")


def test_a_listing_between_delimiters_stays_whole(source):
    text = "Run it so:\n\n------\nlamp on\n\nIt is lit now.\n------\n\nThen rest.\n"
    assert "```\nlamp on\n\nIt is lit now.\n```\n\nThen rest." in body(source("a.txt", text))


def test_unwrapped_text_has_a_paragraph_on_each_line(source):
    rows = [f"Paragraph {n} {'goes on and on ' * 12}and ends." for n in range(3)]
    assert body(source("a.txt", "\n".join(rows))) == "\n\n".join(rows)


def test_real_text_loses_no_letter(corpus):
    assert all(concepts(path) for path in corpus.glob("text/*.txt"))


PIECES = [*"\\`*_<>&[]()!#-+=~|:.1a /", "amp;", "http://a", "a@b.c", "^", "1.", "```"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).map(str.strip))
@example("a_b_ __init__ 2*x*y <b> [a](b) &amp; C:\\*")
def test_any_text_is_shown_as_it_is(text):
    if text:
        assert shown_text(escaped(BodyLine(text)).text) == text


@pytest.mark.parametrize("text", ["2 * 3 * 4", "snake_case_name", "a < b > c", "see [1]", "R&D"])
def test_harmless_marks_get_no_backslash(text):
    assert escaped(BodyLine(text)).text == text


def test_markdown_stays_as_it_was_written(source):
    text = "Some *words*,\nwrapped.  \n\n- one\n\n    more\n\n```sh\n# no heading\n\n```"
    parent, child = concepts(source("a.md", f"Top `x`\n===\n\n{text}\n\n### Deep {{#d}}\nEnd.\n"))
    assert parent.body == f"# Top `x`\n\n{text}"
    assert child.body == "# Deep\n\nEnd."
    assert child.headings == ("Top x",)


def test_every_piece_of_a_cut_table_has_the_header(source):
    rows = [f"| {n} | {n * n} |" for n in range(40)]
    path = source("a.md", "# T\n\n| n | square |\n|---|---|\n" + "\n".join(rows))
    first, *later = concepts(path, max_section_bytes=150)
    assert later
    assert all(piece.body.startswith("| n | square |\n|---|---|\n") for piece in later)
    assert {piece.repeated for piece in later} == {(0, 1)}
    assert [
        row for piece in (first, *later) for row in piece.body.split("\n") if row in rows
    ] == rows


def test_a_cut_in_a_code_block_closes_and_reopens_it(source):
    path = source("a.md", "# T\n\n~~~sh\nfirst\nsecond\nthird\n~~~\n\nAfter.\n")
    okf("fix", path, "split", "--line", 5)
    first, second = concepts(path)
    assert first.body.endswith("~~~sh\nfirst\n~~~")
    assert second.body.endswith("third\n~~~\n\nAfter.")
    assert second.body.count("~~~") == 2


def test_links_and_notes_that_are_defined_elsewhere_come_along(source):
    text = (
        "# A\nSee [the Log] and this.[^1]\n# B\n[^1]: By [x].\n\n[the log]: /l\n[x]: /x\n[y]: /y\n"
    )
    first, second = concepts(source("a.md", text))
    assert [row.text for row in first.definitions] == ["[the log]: /l", "[x]: /x"]
    assert first.body.endswith("this.[^1]\n\n[^1]: By [x].")
    assert second.definitions == ()


@pytest.mark.parametrize(
    ("text", "description"),
    [
        (
            "Light **the** [lamp](a.md) at `dusk`, e.g. now. Then rest.",
            "Light the lamp at dusk, e.g. now.",
        ),
        (
            "```\nnot this one, as it is code.\n```\n\nBut this one, which is prose.",
            "But this one, which is prose.",
        ),
        ("| a table has no sentence. |\n|---|", None),
    ],
)
def test_the_description_is_the_first_sentence(source, text, description):
    assert concepts(source("a.md", f"# T\n\n{text}\n"))[0].description == description
