"""The fix `as`: what some lines are."""

import pytest

from okf_core.model.errors import OkfError
from okf_core.model.fix import KINDS
from support.invariants import (
    assert_each_line_is_in_one_block,
    assert_origins_travel_with_their_text,
)
from support.pdfs import Text, heading, prose, wrapped, write_pdf

STORES = ["Wicks 12", "Lenses 3", "Oil 40"]
AS_EACH_KIND = {
    "paragraph": "Wicks 12 Lenses 3 Oil 40",
    "list": "- Wicks 12\n- Lenses 3\n- Oil 40",
    "code": "```\nWicks 12\nLenses 3\nOil 40\n```",
    "figure": "> Text in the figure: Wicks 12; Lenses 3; Oil 40",
    "caption": "Wicks 12 Lenses 3 Oil 40",
    "note": "Wicks 12 Lenses 3 Oil 40",
}
TEXTS = {
    "a.txt": "Before it.\n\n{}\n{}\n{}\n\nAfter it.\n",
    "a.rst": "Before it.\n\n{}\n{}\n{}\n\nAfter it.\n",
    "a.md": "Before it.\n\n## {}\n- {}\n> {}\n\nAfter it.\n",
    "a.html": "<p>Before it.</p>\n<h2>{}</h2>\n<p>{}</p>\n<ul><li>{}</ul>\n<p>After it.</p>",
}


@pytest.fixture(params=["a.pdf", *TEXTS])
def stores(request, document, tmp_path):
    if (name := request.param) in TEXTS:
        return document(TEXTS[name].format(*STORES), name)
    lines = [Text("Before it."), wrapped(*STORES), Text("After it.", above=12)]
    return document(name=write_pdf(tmp_path / name, [lines]).name)


def printed(document, tmp_path, *pages, **options):
    return document(name=write_pdf(tmp_path / "a.pdf", pages).name, **options)


@pytest.mark.parametrize("kind", AS_EACH_KIND)
def test_lines_are_written_as_their_kind_in_every_format(stores, kind):
    stores.fix("as", "Wicks", until="After", value=kind)  # Too many: the next one replaces a part.
    stores.fix("as", "After", value="paragraph")
    wanted = AS_EACH_KIND[kind]
    if (stores.path.suffix, kind) == (".md", "code"):
        wanted = "```\n## Wicks 12\n- Lenses 3\n> Oil 40\n```"  # As it was typed.
    assert stores.body == f"Before it.\n\n{wanted}\n\nAfter it."
    assert {block["kind"] for block in stores.blocks[1:-1]} == {kind}


@pytest.mark.parametrize("kind", KINDS)
def test_no_kind_loses_a_line_and_each_can_be_undone(stores, kind):
    before = stores.body
    stores.fix("as", "Wicks", until="After", value=kind)
    assert stores.blocks[1]["reason"] == "a fix says so"
    assert all(word in stores.body for line in STORES for word in line.split())
    assert_each_line_is_in_one_block(stores.editor.workspace, stores.analysis)
    if stores.path.suffix == ".pdf":
        assert_origins_travel_with_their_text(stores.editor.workspace, stores.analysis)
    stores.editor.undo(stores.path)
    assert (stores.body, stores.sidecar.exists()) == (before, False)


def test_it_removes_the_cuts_inside_its_lines_and_a_later_split_puts_one_back(document):
    page = document("# Clay\n\nDig.\n\n# make\nall\n\n# install\n\n# Glaze\n\nDip.\n")
    page.fix("title", "install", title="Old title")
    page.fix("as", "make", until="install", value="code")
    assert page.outline == ["Clay", "Glaze"]
    assert "Dig.\n\n```\n# make\nall\n\n# install\n```" in page.body
    assert "Old title" not in page.sidecar.read_text()
    page.fix("split", "install")
    assert page.outline == ["Clay", "install", "Glaze"]


def test_a_wrapped_heading_ends_where_the_lines_start(document, tmp_path):
    title = [
        heading("1 Lamps and how to keep them", 16),
        Text("Drawn to scale", 16, "Helvetica-Bold"),
    ]
    page = printed(document, tmp_path, [title, prose(), heading("2 Lenses", 16), prose(4, 1)])
    assert page.outline[0].endswith("to scale")
    page.fix("as", "Drawn", value="caption")
    assert page.outline[0] == "1 Lamps and how to keep them"
    assert page.body.startswith("# 1 Lamps and how to keep them\n\nDrawn to scale\n\n")


def test_a_running_head_among_the_lines_stays_aside_unless_it_is_chosen_alone(document, tmp_path):
    pages = [
        [Text("Handbook", 8, y=30), prose(6, n, y=None), Text(f"step {w}")]
        for n, w in enumerate("abc")
    ]
    page = printed(document, tmp_path, *pages)
    page.fix("as", "step a", until="step b", value="code")
    assert "Handbook" not in page.body
    page.fix("as", "Handbook", value="caption")
    assert page.body.count("Handbook") == 1


def test_the_items_of_a_list_are_those_with_markers_or_those_that_are_not_wrapped(document):
    page = document("1) Trim\nthe wick\n(b) Fill\n\nLamp\n  and glass\nLens\n", "a.txt")
    page.fix("as", "1)", until="(b)", value="list")
    page.fix("as", "Lamp", until="Lens", value="list")
    assert page.body == "1) Trim the wick\n- (b) Fill\n\n- Lamp and glass\n- Lens"


def test_a_note_is_tied_to_its_call(document, tmp_path):
    lines = [prose(), Text("Use colza oil^{1} in winter.", above=8), prose(4, 1)]
    page = printed(document, tmp_path, [*lines, Text("1 Pressed from rape.", above=8), prose(4, 2)])
    assert "[^1]" not in page.body
    page.fix("as", "1 Pressed", value="note")
    assert "oil[^1] in winter." in page.body
    assert "[^1]: Pressed from rape." in page.body


def test_markdown_keeps_its_links_and_marks_and_loses_its_bars(document):
    table = "| [Oil](oil.md) | 10<sup>3</sup> |\n|---|---|\n| 1. Wick | 12 |"
    page = document(f"{table}\n\n```\n*raw*\n```\n")
    page.fix("as", "| [Oil", until="| 1.", value="paragraph")
    page.fix("as", "*raw", value="paragraph")
    assert page.body == "[Oil](oil.md) 10<sup>3</sup> 1. Wick 12\n\n\\*raw\\*"


def test_a_section_is_not_cut_to_size_inside_the_lines(document):
    text = "".join(f"Step {n} takes a while.\n\n" for n in range(8))
    page = document(text, max_section_bytes=60)
    page.fix("as", "Step 1", until="Step 6", value="code")
    inside = range(page.line("Step 2"), page.line("Step 6") + 1)
    starts = [section.start for section in page.analysis.plan.sections]
    assert len(starts) > 1 and not any(start in inside for start in starts)


def test_it_follows_its_lines_into_the_next_edition_or_is_reported(document):
    text = "# Stores\n\nTrim the wick daily\n\nPolish the great lens with felt\n\nThe end.\n"
    page = document(text)
    page.fix("as", "Trim", until="Polish", value="list")
    page.write("# New\n\nWords.\n\n" + text.replace("daily\n", "daily\n\nFill up\n"))
    assert (
        "- Trim the wick daily\n- Fill up\n- Polish the great lens with felt\n\nThe end."
        in page.body
    )
    page.write(text.replace("Polish the great lens", "Something else"))
    assert "- Trim" not in page.body
    assert "last line" in page.stale[0].message


@pytest.mark.parametrize(
    ("kind", "words"), [("heading", "not a kind"), (None, "not a kind"), ("table", "markup says")]
)
def test_what_makes_no_sense_is_refused(document, kind, words):
    page = document("| a | b |\n|---|---|\n| 1 | 2 |\n")
    with pytest.raises(OkfError, match=words):
        page.fix("as", "| 1", value=kind)
