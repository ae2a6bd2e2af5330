"""The plan as symbols, folds, hovers, hints and lenses."""

import pytest

from support.commands import okf_json, write_files
from support.lsp import line_of, path_of, until

GUIDE = """\
Read this first.

# Tides

High water comes twice a day.

## Springs

At new and full moon.

## Neaps

At the quarters.

# Winds

Mostly from the west.
"""


@pytest.fixture
def guide(project):
    return write_files(project, {"guide.md": GUIDE}) / "guide.md"


async def test_sections_nest_and_hold_their_children(editor, guide):
    editor.open(guide)
    assert (await editor.outline(guide))[1:] == [{"Tides": ["Springs", "Neaps"]}, "Winds"]
    tides = (await editor.symbols(guide))[1]
    assert tides.selection_range.start.line == line_of(GUIDE, "# Tides")
    assert tides.range.end.line == line_of(GUIDE, "# Winds") - 1


async def test_the_outline_follows_unsaved_text_and_returns_to_the_file(editor, guide):
    editor.open(guide)
    editor.change(guide, "# Fog\n\nThick.\n")
    assert await editor.outline(guide) == ["Fog"]
    editor.close(guide)
    assert "Winds" in await editor.outline(guide)


async def test_the_last_of_many_quick_edits_wins(editor, guide):
    editor.open(guide)
    for number in range(50):
        editor.change(guide, f"# Draft {number}\n\nText.\n")
    assert await editor.outline(guide) == ["Draft 49"]


async def test_a_half_typed_heading_leaves_no_blank_symbol(editor, guide):
    editor.open(guide, "# One\n\nText.\n\n##\n\nMore.\n\n# Two\n\nText.\n")
    symbols = await editor.symbols(guide)
    names = [found.name for top in symbols for found in (top, *(top.children or ()))]
    assert {"One", "Two"} <= set(names)
    assert all(name.strip() for name in names)


async def test_underlined_headings_are_one_symbol_each(editor, guide):
    editor.open(guide, "Tides\n=====\n\nText.\n\nSprings\n-------\n\nText.\n")
    assert await editor.outline(guide) == [{"Tides": ["Springs"]}]


async def test_folds_end_at_the_last_text_of_a_section(editor, guide):
    folds = {(fold.start_line, fold.end_line) for fold in await editor.folds(editor.open(guide))}
    assert (line_of(GUIDE, "# Tides"), line_of(GUIDE, "At the quarters")) in folds
    assert (line_of(GUIDE, "## Springs"), line_of(GUIDE, "At new")) in folds


async def test_the_editor_and_the_command_line_give_the_same_plan(editor, manual):
    view = await editor.view(manual)
    served = (await editor.run("okf.plan", uri=view))["sections"]
    printed = okf_json("plan", manual)["sections"]
    assert [(s["id"], s["title"], s["depth"], s["line"] + 1, s["page"]) for s in served] == [
        (s["id"], s["title"], s["depth"], s["line"], s["page"]) for s in printed
    ]
    assert len(served) == 5


async def test_hover_tells_id_size_page_and_why(editor, manual):
    view = await editor.view(manual)
    hover = await editor.hover(view, line_of(view, "2.1 Horns") + 1)
    size = len(view.read_text().partition("2.1 Horns")[2].rstrip()) + len("2.1 Horns")
    for fact in ("`manual/2-fog-signals/2-1-horns`", f"{size} bytes", "page 3", "bookmark"):
        assert fact in hover


async def test_a_title_stays_text_in_a_hover(editor, guide):
    editor.open(guide, "# \\[run\\](command:x) \\`a\\` \\<b\\>\n\nText.\n")
    assert (await editor.hover(guide, 0)).startswith("`` [run](command:x) `a` <b> ``")


async def test_page_breaks_are_hints_within_the_range_asked_for(editor, manual):
    view = await editor.view(manual)
    hints = await editor.hints(view)
    assert [hint.label for hint in hints] == ["page 1", "page 2", "page 3"]
    third = line_of(view, "2 Fog signals")
    assert hints[2].position.line == third
    assert [hint.label for hint in await editor.hints(view, third - 1, third + 1)] == ["page 3"]


async def test_each_cut_has_a_lens_with_its_size_and_origin(editor, manual):
    view = await editor.view(manual)
    lenses = {lens.range.start.line: lens.command.title for lens in await editor.lenses(view)}
    assert " bytes · page 3 · bookmark" in lenses[line_of(view, "2.1 Horns")]
    assert sum("bookmark" in title for title in lenses.values()) == 5


async def test_workspace_symbols_reach_sources_that_are_not_open(editor, project, manual, guide):
    editor.folders(added=[project])
    try:
        (horns,) = await editor.search("horns 2.1")
        view = path_of(horns.location.uri)
        assert horns.container_name == "manual.pdf"
        assert horns.location.range.start.line == line_of(view, "2.1 Horns")
        editor.open(guide, "# Unsaved shoals\n\nText.\n")
        assert [symbol.name for symbol in await editor.search("shoals")] == ["Unsaved shoals"]
        editor.close(guide)
        assert not await editor.search("shoals")
    finally:
        editor.folders(removed=[project])


async def test_sources_are_listed_at_once_and_then_counted(editor, project, manual, guide):
    write_files(project, {"old.doc": b"\xd0\xcf\x11\xe0"})
    first = await editor.run("okf.sources", uri=project)
    assert [row["source"] for row in first["sources"]] == ["guide.md", "manual.pdf", "old.doc"]
    await until(lambda: sum(str(project) in notice.source for notice in editor.notices) >= 3)
    rows = (await editor.run("okf.sources", uri=project))["sources"]
    assert [(row["sections"], row["warnings"]) for row in rows] == [(5, 0), (5, 1), (None, None)]
    assert ".docx" in rows[2]["rejected"]["message"]
    assert guide.as_uri() not in editor.client.diagnostics

    editor.notices.clear()
    guide.unlink()
    await until(lambda: guide.as_uri() in [notice.source for notice in editor.notices])
    assert len((await editor.run("okf.sources", uri=project))["sources"]) == 2


async def test_sections_of_one_long_line_have_their_own_columns(editor, project):
    parts = [f"<h2>Bølge {n} 🌊</h2><p>Tekst.</p>" for n in range(100)]
    page = editor.open(project / "minified.html", "".join(parts))
    starts = [len("".join(parts[:n]).encode("utf-16-le")) // 2 for n in range(100)]
    assert [symbol.range.start.character for symbol in await editor.symbols(page)] == starts
    assert "Bølge 70" in await editor.hover(page, 0, starts[70])
    assert "Bølge 69" in await editor.hover(page, 0, starts[70] - 1)
