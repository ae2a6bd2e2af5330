"""Findings, and the fixes that settle them."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support.commands import okf, okf_json, write_files
from support.lsp import line_of, path_of, until
from support.pdfs import Text, heading, prose, write_pdf

BEFORE = [{"1 Lamps": ["1.1 Lenses", "1.3 Oil"]}, {"2 Fog signals": ["2.1 Horns"]}]
AFTER = [{"1 Lamps": ["1.1 Lenses", "1.2 Wicks", "1.3 Oil"]}, BEFORE[1]]
NOTES = "# Tides\n\nHigh water comes twice a day.\n\nSprings\n\nThey come at full moon.\n"


@pytest.fixture
def notes(project):
    return write_files(project, {"notes.md": NOTES}) / "notes.md"


def sidecar_of(source):
    return source.with_name(f"{source.name}.okf.toml")


async def test_a_missed_boundary_is_a_diagnostic_with_a_page_that_explains_it(editor, manual):
    view = await editor.view(manual)
    (found,) = await editor.diagnostics(view, ["missed-boundary"])
    assert found.range.start.line == line_of(view, "1.2 Wicks")
    assert found.severity == types.DiagnosticSeverity.Warning
    assert path_of(found.code_description.href).read_text().startswith("# missed-boundary\n")


async def test_without_the_outline_each_lacking_bookmark_is_missed(editor, project, manual):
    write_files(project, {"okf.toml": "[options]\npdf_outline = false\n"})
    pages = [[heading("Lamps", 18, 1), prose(5, 1), Text("the wick", bookmark=2), prose(5, 2)]]
    write_pdf(manual, [*pages, [heading("Horns", 18, 1), prose(5, 3)]])
    view = await editor.view(manual)
    missed = [found for found in await editor.diagnostics(view) if found.code == "missed-boundary"]
    assert [found.range.start.line for found in missed] == [
        view.read_text().split("\n").index("the wick")
    ]


async def test_a_quick_fix_is_stored_and_everything_follows(editor, manual):
    view = await editor.view(manual)
    text, line = view.read_text(), line_of(view, "1.2 Wicks")
    await editor.diagnostics(view, ["missed-boundary"])
    best = (await editor.actions(view, line))[0]
    assert (best.kind, best.is_preferred) == ("quickfix", True)
    assert [found.code for found in best.diagnostics] == ["missed-boundary"]
    editor.refreshes.clear()

    assert await editor.choose(best) == {"applied": best.title}
    assert not editor.client.diagnostics[view.as_uri()]  # Before the answer, not after.
    assert await editor.outline(view) == AFTER
    assert view.read_text() == text
    assert "1.2 Wicks" in [section["title"] for section in okf_json("plan", manual)["sections"]]
    await until(lambda: types.WORKSPACE_CODE_LENS_REFRESH in editor.refreshes)


async def test_a_warning_has_its_fix_as_a_lens(editor, manual):
    view = await editor.view(manual)
    (lens,) = [lens for lens in await editor.lenses(view) if lens.command.command]
    assert lens.range.start.line == line_of(view, "1.2 Wicks")
    await editor.choose(lens)
    assert await editor.outline(view) == AFTER


async def test_undo_and_redo_are_actions_and_restore_the_sidecar(editor, manual):
    view, sidecar = await editor.view(manual), sidecar_of(manual)
    sidecar.write_text("# Checked in May.\nformat = 1\n")
    before = sidecar.read_bytes()
    await editor.run("okf.fix", uri=view, action="split", line=line_of(view, "1.2 Wicks"))
    after = sidecar.read_bytes()
    assert after.startswith(before)

    await editor.choose(await editor.action(view, 0, "Undo: "))
    assert (sidecar.read_bytes(), await editor.outline(view)) == (before, BEFORE)
    assert await editor.run("okf.undo", uri=view) == {"done": False}
    await editor.choose(await editor.action(editor.open(sidecar), 0, "Redo: "))
    assert (sidecar.read_bytes(), await editor.outline(view)) == (after, AFTER)


@pytest.mark.parametrize(
    ("words", "argument", "lamps"),
    [
        ("1.3 Oil", {"action": "merge"}, {"1 Lamps": ["1.1 Lenses"]}),
        ("1.3 Oil", {"action": "demote"}, {"1 Lamps": [{"1.1 Lenses": ["1.3 Oil"]}]}),
        ("1.3 Oil", {"action": "promote"}, {"1 Lamps": ["1.1 Lenses"]}),
        ("1.3 Oil", {"action": "title", "title": "Fuel"}, {"1 Lamps": ["1.1 Lenses", "Fuel"]}),
        ("1.3 Oil", {"action": "merge", "like": True}, "1 Lamps"),
    ],
)
async def test_named_actions(editor, manual, words, argument, lamps):
    view = await editor.view(manual)
    await editor.run("okf.fix", uri=manual, line=line_of(view, words), **argument)
    assert (await editor.outline(view))[0] == lamps


async def test_a_fix_that_changes_nothing_says_so_and_an_undo_names_its_fix(editor, notes):
    for argument in ({"action": "all"}, {"action": "keep", "line": 2}):
        assert (await editor.run("okf.fix", uri=notes, **argument))["unchanged"]
        assert editor.client.messages[-1].message.startswith("Nothing changed")
    done = await editor.run("okf.fix", uri=notes, action="set-aside", line=2)
    assert "unchanged" not in done
    assert await editor.run("okf.undo", uri=notes) == {"done": True, "label": done["applied"]}


async def test_a_selection_is_set_aside_and_brought_back(editor, manual):
    view = await editor.view(manual)
    await editor.choose(await editor.action(view, 2, "aside", end=(4, 0)))
    (aside,) = (await editor.run("okf.plan", uri=view))["asides"]
    assert (aside["line"], aside["end_line"]) == (2, 3)
    assert "Set aside" in await editor.hover(view, 3)
    await editor.run("okf.fix", uri=view, action="keep", line=2, end_line=3)
    assert (await editor.run("okf.plan", uri=view))["asides"] == []


async def test_a_dismissed_finding_stays_away(editor, manual):
    view = await editor.view(manual)
    dismiss = await editor.action(view, line_of(view, "1.2 Wicks"), "Dismiss", only=["quickfix"])
    await editor.choose(dismiss)
    await editor.diagnostics(view, [])
    assert await editor.outline(view) == BEFORE


async def test_fix_all_applies_the_safe_fixes(editor, project, notes):
    config = '[options]\nreference = "titles.txt"\n'
    write_files(project, {"okf.toml": config, "titles.txt": "Tides\n  Springs\n"})
    await editor.diagnostics(editor.open(notes), ["missed-boundary"])
    (everything,) = await editor.actions(notes, 0, only=["source.fixAll"])
    await editor.choose(everything)
    assert await editor.outline(notes) == [{"Tides": ["Springs"]}]


async def test_rename_retitles_and_leaves_the_source_alone(editor, notes):
    edit = await editor.rename(editor.open(notes), 0, "Water")
    assert not edit.changes and notes.read_text() == NOTES
    assert await editor.outline(notes) == ["Water"]
    with pytest.raises(JsonRpcException, match="title"):
        await editor.rename(notes, 0, " ")


async def test_an_action_for_older_text_is_refused(editor, notes):
    split = await editor.action(editor.open(notes), line_of(NOTES, "Springs"), "Start a section")
    editor.change(notes, f"# First\n\nA new paragraph.\n\n{NOTES}")
    code, _ = await editor.refusal("okf.fix", **split.command.arguments[0])
    assert code == "stale-version"
    assert not sidecar_of(notes).exists()


async def test_a_fix_made_on_unsaved_text_moves_with_it(editor, notes):
    editor.change(editor.open(notes), text := f"# First\n\nA new paragraph.\n\n{NOTES}")
    await editor.run("okf.fix", uri=notes, action="split", line=line_of(text, "Springs"), depth=2)
    editor.change(notes, NOTES)
    assert await editor.outline(notes) == [{"Tides": ["Springs"]}]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("words", ["Springs", "They come"])
async def test_a_real_heading_is_written_with_the_line_ends_of_the_file(
    editor, notes, line_end, words
):
    text = NOTES.replace("\n", line_end)
    notes.write_bytes(text.encode())
    action = await editor.action(editor.open(notes), line_of(NOTES, words), "Write the heading")
    (change,) = action.edit.document_changes
    (edit,) = change.edits
    assert change.text_document.version == 1
    assert "\n" not in edit.new_text.replace(line_end, "")

    editor.change(notes, edit.new_text, edit.range)
    plan = await editor.run("okf.plan", uri=notes)
    assert [(s["line"], s["witnesses"]) for s in plan["sections"]] == [
        (0, ["markup"]),
        (line_of(NOTES, words), ["markup"]),
    ]
    added = 0 if words == "Springs" else 2
    assert plan["sections"][1]["end_line"] == NOTES.count("\n") - 1 + added


async def test_a_fix_in_minified_html_lands_at_the_cursor(editor, project):
    html = "<h1>Tides</h1><p>Twice a day é🌊.</p><p>Springs</p><p>At full moon.</p>"
    page = editor.open(write_files(project, {"page.html": html}) / "page.html")
    character = len(html.partition("rings")[0].encode("utf-16-le")) // 2
    await editor.run("okf.fix", uri=page, action="split", line=0, character=character, depth=2)
    assert await editor.outline(page) == [{"Tides": ["Springs"]}]


@pytest.mark.parametrize(
    ("before", "cursor", "merged"),
    [
        ("\n</p>", "</p>", "Neaps"),
        ("\n</p>", "p><h2>", "Neaps"),
        ("\nor so.</p>", "or so", "Neaps"),
        ("\nor so.</p>", "so.", "Springs"),
        ("</p>", "<p>At", "Neaps"),
        ("</p>", "full", "Springs"),
        ("</p>", "\n<p>Half", "Neaps"),
    ],
)
async def test_a_line_of_html_that_closes_a_paragraph_and_opens_a_section(
    editor, project, before, cursor, merged
):
    html = f"<h1>Tides</h1>\n<h2>Springs</h2>\n<p>At full moon{before}<h2>Neaps</h2>\n<p>Half.</p>"
    page = editor.open(write_files(project, {"page.html": html}) / "page.html")
    *above, left = html.partition(cursor)[0].split("\n")
    done = await editor.run(
        "okf.fix", uri=page, action="merge", line=len(above), character=len(left)
    )
    assert done["applied"].startswith(f"Merge “{merged}”")


@pytest.mark.parametrize(("first", "past"), [("day", "day"), ("<p>Twice", "<p>At")])
async def test_only_the_selected_block_of_minified_html_is_set_aside(editor, project, first, past):
    html = "<h1>Tides</h1><p>Twice a day.</p><p>At full moon.</p><p>At half moon.</p>"
    page = editor.open(write_files(project, {"page.html": html}) / "page.html")
    span = {"character": html.index(first), "end_line": 0, "end_character": html.index(past)}
    await editor.run("okf.fix", uri=page, action="set-aside", line=0, **span)
    (aside,) = (await editor.run("okf.plan", uri=page))["asides"]
    assert html[aside["character"] : aside["end_character"]] == "<p>Twice a day.</p>"


async def test_a_fix_from_the_command_line_is_noticed(editor, manual):
    view = await editor.view(manual)
    await editor.diagnostics(view, ["missed-boundary"])
    okf("fix", manual, "split", "--line", line_of(view, "1.2 Wicks") + 1)
    await editor.diagnostics(view, [])


async def test_unsaved_changes_to_the_sidecar_are_never_overwritten(editor, notes):
    await editor.rename(editor.open(notes), 0, "Water")
    sidecar = editor.open(sidecar_of(notes))
    editor.change(sidecar, edited := sidecar.read_text().replace("Water", "Sea"))
    code, _ = await editor.refusal("okf.fix", uri=notes, action="split", line=4)
    assert code == "sidecar-changed"
    editor.save(sidecar, edited)
    assert await editor.outline(notes) == ["Sea"]
    await editor.run("okf.fix", uri=notes, action="split", line=4, depth=1)
    assert await editor.outline(notes) == ["Sea", "Springs"]


async def test_a_fix_leads_to_its_place_until_its_text_is_gone(editor, notes):
    await editor.run("okf.fix", uri=notes, action="split", line=line_of(NOTES, "Springs"))
    sidecar = editor.open(sidecar_of(notes))
    place = await editor.definition(sidecar, line_of(sidecar, "split"))
    assert (place.uri, place.range.start.line) == (notes.as_uri(), line_of(NOTES, "Springs"))
    await editor.diagnostics(sidecar, [])

    editor.open(notes, "# Tides\n\nAll new.\n")
    await editor.diagnostics(notes, ["stale-fix"])
    await editor.diagnostics(sidecar, ["stale-fix"])
    assert await editor.definition(sidecar, line_of(sidecar, "split")) is None


async def test_a_broken_sidecar_is_reported_on_its_line_though_it_is_closed(editor, notes):
    sidecar = sidecar_of(notes)
    sidecar.write_text("format = 1\n\n[[fix]\n")
    await editor.diagnostics(editor.open(notes), ["bad-sidecar"])
    (error,) = await editor.diagnostics(sidecar, ["bad-sidecar"])
    assert error.range.start.line == 2
    assert await editor.outline(notes) == ["Tides"]
    (row,) = (await editor.run("okf.sources", uri=notes))["sources"]
    assert row["rejected"]["message"].startswith("notes.md.okf.toml:3: ")
    sidecar.unlink()
    await editor.diagnostics(notes, [])
    await editor.diagnostics(sidecar, [])


async def test_the_fixes_of_a_moved_source_can_follow_it(editor, notes):
    await editor.rename(editor.open(notes), 0, "Water")
    editor.close(notes)
    moved, sidecar = notes.rename(notes.with_name("tides.md")), sidecar_of(notes)
    await editor.run("okf.sources", uri=moved)
    await editor.diagnostics(sidecar, ["orphan-sidecar"])
    await editor.choose(await editor.action(editor.open(sidecar), 0, "tides.md"))
    assert await editor.outline(moved) == ["Water"]


async def test_findings_are_listed_likeliest_first_with_what_settles_them(editor, project):
    write_files(project, {"okf.toml": "[options]\npdf_outline = true\n"})
    pages = [
        [heading("Lamps", 18, 1), prose(5, 1), heading("Wicks", 13), prose(5, 6)],
        [prose(5, 2), heading("Lenses and prisms", 18), prose(5, 3)],
        [heading("Horns", 18, 1), prose(5, 4), heading("Bells", 18, 1), prose(5, 5)],
    ]
    source = write_pdf(project / "lamps.pdf", pages)

    async def listed():
        return (await editor.run("okf.findings", uri=source))["findings"]

    likely, unlikely = await listed()
    assert [(one["title"], one["page"]) for one in (likely, unlikely)] == [
        ("Lenses and prisms", 2),
        ("Wicks", 1),
    ]
    await editor.run("okf.fix", **unlikely["dismiss"]["arguments"][0])
    assert await listed() == [likely]
    await editor.run("okf.fix", **likely["accept"]["arguments"][0])
    assert await listed() == []
    assert await editor.outline(await editor.view(source)) == [
        "Lamps", "Lenses and prisms", "Horns", "Bells",
    ]  # fmt: skip
