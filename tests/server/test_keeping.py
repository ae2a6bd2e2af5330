"""No fix is lost to a rename, a merge or another server, and no rule stops the server."""

import asyncio
import signal

import pytest
from lsprotocol import types

from support.commands import write_files
from support.lsp import started, until
from support.wire import RawClient

TEXT = "# Lamps\n\nLight them.\n\nWicks\n\nTrim them.\n"


def tell_of_rename(editor, old, new):
    old.rename(new)
    renamed = types.RenameFilesParams([types.FileRename(old.as_uri(), new.as_uri())])
    editor.client.workspace_did_rename_files(renamed)


async def test_a_renamed_source_takes_its_fixes_and_their_history_along(editor, project):
    assert editor.answer.capabilities.workspace.file_operations.did_rename.filters
    write_files(project, {"a.md": TEXT, "sub/c.md": TEXT})
    old, new = project / "a.md", project / "sub/b.md"
    await editor.run("okf.fix", uri=old, action="split", line=4)
    tell_of_rename(editor, old, new)
    await until((project / "sub/b.md.okf.toml").exists)
    assert await editor.outline(new) == [{"Lamps": ["Wicks"]}]
    assert (await editor.run("okf.undo", uri=new))["done"]
    assert list(project.rglob("*.okf.toml")) == []


async def test_a_rename_overwrites_no_other_sidecar(editor, project):
    sidecars = {"a.md.okf.toml": "# Of a.\n", "b.md.okf.toml": "# Of b.\n"}
    write_files(project, {"a.md": TEXT, **sidecars})
    tell_of_rename(editor, project / "a.md", project / "b.md")
    (told,) = await until(lambda: editor.client.messages)
    assert "left behind" in told.message
    assert {name: (project / name).read_text() for name in sidecars} == sidecars


async def test_retitling_says_what_was_stored_and_how_to_take_it_back(tmp_path):
    source = write_files(tmp_path, {"a.md": TEXT}) / "a.md"
    async with started(tmp_path / ".cache") as editor:
        await editor.rename(editor.open(source), 0, "Lights")
        (told,) = editor.client.messages
        assert all(words in told.message for words in ("a.md.okf.toml", "Lights", "“Undo”"))
        await editor.choose(await editor.action(source, 0, "Undo"))
        assert await editor.outline(source) == ["Lamps"]


async def test_servers_with_different_caches_lose_no_fix(tmp_path):
    count = 60
    text = "".join(f"Paragraph {'abcdefgh'[n // 8]}{'abcdefgh'[n % 8]}.\n\n" for n in range(count))
    source = write_files(tmp_path, {"a.md": text}) / "a.md"

    async def split(cache, lines):
        async with started(tmp_path / cache) as editor:
            for line in lines:
                await editor.run("okf.fix", uri=source, action="split", line=line)

    await asyncio.gather(*(split(f".{n}", range(2 * n, 2 * count, 4)) for n in (0, 1)))
    assert (tmp_path / "a.md.okf.toml").read_text().count("[[fix]]") == count
    assert {path.name for path in tmp_path.iterdir()} == {".0", ".1", "a.md", "a.md.okf.toml"}


@pytest.mark.parametrize("opened", ["a.md", "a.md.okf.toml"])
async def test_a_conflict_in_a_sidecar_has_a_quick_fix(editor, project, opened):
    conflict = '[[fix]]\naction = "split"\n<<<<<<< a\ntext = "Wicks"\n=======\n'
    conflict += 'text = "Trim them."\n>>>>>>> b\n'
    write_files(project, {"a.md": TEXT, "a.md.okf.toml": conflict})
    await editor.choose(await editor.action(editor.open(project / opened), 0, "both sides"))
    assert await editor.outline(project / "a.md") == [{"Lamps": ["Wicks", "Trim them."]}]


async def test_sources_count_the_files_that_are_none(editor, project):
    write_files(project, {"a.md": TEXT, "b.png": "", "c.png": "", "d.tex": ""})
    assert (await editor.run("okf.sources", uri=project))["skipped"] == {".png": 2, ".tex": 1}


@pytest.mark.parametrize("pattern", [r"^(\w+ ?)+:$", r"^(\w|\w\w| )+:$"])
@pytest.mark.parametrize("ending", ["end of input", "SIGTERM"])
def test_no_pattern_freezes_the_server(tmp_path, pattern, ending):
    text = "Light the lamps at dusk and trim every wick before the keeper comes to look: always\n"
    rule = f"[[rule]]\naction = 'split'\npattern = '{pattern}'\n"
    write_files(tmp_path, {"a.md": text, "a.md.okf.toml": rule, "b.md": TEXT})
    with RawClient() as client:
        client.initialize()
        client.open((tmp_path / "a.md").as_uri(), text)
        told = client.wait(lambda message: "diagnostics" in message.get("params", {}))
        assert any("rule" in found["message"] for found in told["params"]["diagnostics"])
        client.open((tmp_path / "a.md").as_uri(), f"More. {text}\n{text}")
        assert client.run("okf.plan", uri=(tmp_path / "b.md").as_uri())["sections"]
        if ending == "SIGTERM":
            client.process.send_signal(signal.SIGTERM)
        else:
            client.process.stdin.close()
        assert client.process.wait(60) == 1
