"""Files as they really come: changed on disk, oddly named, locked, broken."""

import shutil

import pytest
from lsprotocol import types

from support.commands import write_files
from support.lsp import line_of, path_of, until, write_manual


async def test_a_binary_source_opened_as_text_is_shown_as_its_reading_view(editor, manual):
    editor.open(manual)
    (shown,) = await until(lambda: editor.client.shown_documents)
    view = path_of(shown.uri)
    assert view.read_text().startswith("1 Lamps\n")
    assert view.stat().st_mode & 0o222 == 0
    await editor.diagnostics(manual, [])


async def test_a_bad_file_is_a_diagnostic_until_it_is_mended(editor, project):
    source = write_files(project, {"cut.pdf": b"%PDF-1.7\n1 0 obj"}) / "cut.pdf"
    code, message = await editor.refusal("okf.open", uri=source)
    (found,) = await editor.diagnostics(editor.open(source), [code])
    assert found.message == message and code != "internal-error"
    write_manual(source)
    await editor.diagnostics(source, [])


async def test_a_new_edition_rewrites_the_view_and_stops_fixes_until_it_is_reloaded(editor, manual):
    view = await editor.view(manual)
    await editor.diagnostics(view, ["missed-boundary"])
    write_manual(manual, last="2 Bells")
    await editor.diagnostics(view, ["view-changed"])
    assert "2 Bells" in view.read_text()
    assert await editor.symbols(view) is None
    assert (await editor.refusal("okf.fix", uri=manual, action="split", line=3))[
        0
    ] == "view-changed"
    editor.notices.clear()
    editor.change(view, view.read_text())
    assert (await editor.outline(view))[1] == {"2 Bells": ["2.1 Horns"]}
    assert view.as_uri() in [notice.uri for notice in editor.notices]


async def test_an_edited_view_says_so_and_a_saved_one_is_written_again(editor, manual):
    view = await editor.view(manual)
    text = view.read_text()
    editor.change(view, f"typed\n{text}")
    await editor.diagnostics(view, ["view-changed"])
    view.chmod(0o644)
    editor.save(view, f"typed\n{text}")
    await until(lambda: view.read_text() == text)


async def test_a_view_reached_through_a_link_is_the_same_view(editor, manual, tmp_path_factory):
    view = path_of((await editor.run("okf.open", uri=manual))["uri"])
    (link := tmp_path_factory.mktemp("link") / "views").symlink_to(view.parent)
    linked = editor.open(link / view.name, "Other text.")
    await editor.diagnostics(linked, ["view-changed"])
    assert (await editor.run("okf.open", uri=manual))["uri"] == linked.as_uri()


async def test_a_view_outlives_its_cache_but_not_its_source(editor, manual):
    view = await editor.view(manual)
    await editor.diagnostics(view)
    shutil.rmtree(view.parent)
    await until(view.exists)
    assert await editor.symbols(view)
    manual.unlink()
    await editor.diagnostics(view, ["not-found"])


async def test_a_password_is_asked_for_and_kept_off_the_disk(editor, project):
    locked = write_manual(project / "locked.pdf", encrypt="lantern")
    assert (await editor.refusal("okf.open", uri=locked))[0] == "password-required"
    assert (await editor.refusal("okf.open", uri=locked, password="x"))[0] == "password-required"
    view = await editor.view(locked, password="lantern")
    assert len(await editor.outline(view)) == 2
    assert (await editor.run("okf.build", uri=project))["built"] == 1
    written = (path for folder in (project, view.parents[2]) for path in folder.rglob("*"))
    assert not any(b"lantern" in path.read_bytes() for path in written if path.is_file())


@pytest.mark.parametrize("name", ["a b.md", "50% #1?.md", "Ærøskøbing é.MD", "a;b+c.md"])
async def test_any_name_works(editor, project, name):
    source = write_files(project, {name: "# Saved\n\nText.\n"}) / name
    await editor.rename(editor.open(source, "# Open\n\nText.\n"), 0, "Renamed")
    assert await editor.outline(source) == ["Renamed"]
    assert (project / f"{name}.okf.toml").exists()


async def test_two_spellings_of_a_uri_are_one_document(editor):
    editor.open("file:///c%3A/okf-test/a%2Bb.md", "# Tides\n\nText.\n")
    assert await editor.outline("file:///c:/okf-test/a+b.md") == ["Tides"]
    await editor.diagnostics("file:///c%3A/okf-test/a%2Bb.md", [])


@pytest.mark.parametrize("character", ["\f", "\u2028", "\x85", "\v", "\x1c"])
async def test_only_line_feeds_and_returns_end_lines(editor, project, character):
    source = editor.open(project / "a.md", f"# One\n\nBefore{character}after.\n\n# Two\n\nText.\n")
    editor.change(source, "Second", types.Range(types.Position(4, 2), types.Position(4, 5)))
    assert [(s.name, s.range.start.line) for s in await editor.symbols(source)] == [
        ("One", 0),
        ("Second", 4),
    ]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("utf-16", "\r\n")]
)
async def test_a_file_gives_the_same_positions_closed_and_open(editor, project, encoding, line_end):
    text = "# Øl 🍺\n\nText.\n\n## Mere\n\nText.\n"
    write_files(project, {"clean.md": text, "a.md": text.replace("\n", line_end).encode(encoding)})
    clean, closed = (
        await editor.symbols(project / "clean.md"),
        await editor.symbols(project / "a.md"),
    )
    editor.open(project / "a.md", text.replace("\n", line_end))
    assert clean == closed == await editor.symbols(project / "a.md")
    assert clean[0].selection_range.end.character == len("# Øl ") + 2


async def test_text_that_a_build_cannot_decode_is_flagged_though_the_editor_can(editor, project):
    text = "# Smørrebrød\n\nText.\n"
    source = write_files(project, {"a.md": text.encode("latin-1")}) / "a.md"
    await editor.diagnostics(editor.open(source, text), ["undecodable-text"])
    assert await editor.outline(source) == ["Smørrebrød"]
    editor.save(source, text)
    await editor.diagnostics(source, [])


async def test_an_empty_buffer_answers_every_request(editor, project):
    source = editor.open(project / "new.md", "")
    assert not await editor.symbols(source)
    assert not await editor.actions(source, 0)
    assert not await editor.hover(source, 5, 5)
    await editor.diagnostics(source, [])


async def test_positions_past_the_end_are_the_end(editor, manual):
    view = await editor.view(manual)
    assert "2.1 Horns" in await editor.hover(view, 10_000, 10_000)
    assert await editor.actions(view, 10_000)


async def test_other_files_are_left_alone(editor, project):
    write_files(project, {"okf.toml": 'exclude = ["drafts"]\n'})
    others = ["untitled:1", project / "drafts/a.md", project / "a.py", project / "a.json"]
    for other in others:
        assert await editor.symbols(editor.open(other, "# Title\n\nText.\n")) is None
    await editor.diagnostics(editor.open(project / "last.md", "# Title\n\nText.\n"))
    assert not [uri for uri in editor.versions if uri in editor.client.diagnostics][1:]
    await editor.run("okf.open", uri=project / "drafts/a.md")
    assert await editor.outline(project / "drafts/a.md") == ["Title"]


async def test_a_bad_config_is_a_diagnostic_and_the_last_good_one_holds(editor, project, manual):
    config, view = project / "okf.toml", await editor.view(manual)
    # In one step, or the server may see the file while it is empty, and keep that as good.
    (project / "new.tmp").write_text("format = 1\n[options]\nmax_dept = 1\n")
    (project / "new.tmp").replace(config)
    (error,) = await editor.diagnostics(config, ["bad-config"])
    assert error.range.start.line == 2 and "max_depth" in error.message
    await editor.diagnostics(view, ["missed-boundary"])
    assert (await editor.refusal("okf.build", uri=project))[0] == "bad-config"

    config.write_text("format = 1\n[options]\nmax_depth = 1\n")
    await editor.diagnostics(config, [])
    assert await editor.outline(view) == ["1 Lamps", "2 Fog signals"]


async def test_the_config_is_checked_completed_and_explained_as_it_is_typed(editor, project):
    text = "format = 1\n\n[options]\nmax_depth = 0\n\n[options.severity]\n\n"
    config = editor.open(project / "okf.toml", text)
    (error,) = await editor.diagnostics(config, ["bad-config"])
    assert error.range.start.line == line_of(text, "max_depth")
    assert "include" in await editor.completions(config, 1)
    assert "max_section_bytes" in await editor.completions(config, 4)
    assert "missed-boundary" in await editor.completions(config, 6)
    assert not await editor.completions(config, 3, len("max_depth = "))
    assert "deeper headings" in await editor.hover(config, 3)


async def test_init_makes_a_folder_a_project_that_builds_from_an_action(editor, tmp_path):
    write_files(tmp_path, {"a.md": "# Tides\n\nText.\n"})
    assert not (await editor.run("okf.sources", uri=tmp_path))["project"]
    config = path_of((await editor.run("okf.init", uri=tmp_path))["uri"])
    assert (await editor.run("okf.sources", uri=tmp_path))["project"]
    assert (await editor.refusal("okf.init", uri=tmp_path))[0] == "already-a-project"
    report = await editor.choose(await editor.action(editor.open(config), 0, "Build"))
    assert report["concepts"] == 1


@pytest.mark.parametrize(
    ("command", "argument", "named"),
    [
        ("okf.open", {"uri": None}, "uri"),
        ("okf.open", {"uri": "untitled:1"}, "untitled:1"),
        ("okf.fix", {"action": "split"}, "line"),
        ("okf.fix", {"action": "split", "line": "3"}, "whole number"),
        ("okf.fix", {"action": "split", "line": -1}, "from 0"),
        ("okf.fix", {"action": "split", "line": 10_000}, "from 0"),
        ("okf.fix", {"action": "shuffle", "line": 3}, "shuffle"),
        ("okf.fix", {"offer": {}}, "version"),
        ("okf.page", {"page": 4}, "no page 4"),
        ("okf.page", {"page": 1, "scale": 0}, "scale"),
        ("okf.consume", {}, "question"),
        ("okf.consume", {"question": "oil", "k": 0}, "k must"),
        ("okf.consume", {"question": "oil", "source": ["a", 3]}, "source must"),
    ],
)
async def test_a_bad_argument_is_named(editor, tmp_path_factory, command, argument, named):
    source = tmp_path_factory.getbasetemp() / "arguments" / "manual.pdf"
    if not source.exists():
        source.parent.mkdir()
        write_manual(source)
    code, message = await editor.refusal(command, **{"uri": source, **argument})
    assert code == "bad-argument" and named in message


async def test_a_file_that_is_no_source_is_refused(editor, project):
    assert (await editor.refusal("okf.open", uri=project / "okf.toml"))[0] == "not-a-source"
    assert await editor.run("okf.plan", uri=project / "okf.toml") is None
