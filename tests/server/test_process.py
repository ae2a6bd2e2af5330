"""Servers of their own: other editors' capabilities, options, cancelling, and ending."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support.commands import write_files
from support.lsp import path_of, started, until, write_manual

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


@pytest.fixture
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


def workers(editor):
    threads = Path(f"/proc/{editor.process.pid}/task").iterdir()
    return {int(pid) for thread in threads for pid in _read(thread / "children").split()}


def alive(pid):
    return _read(Path(f"/proc/{pid}/stat")).rpartition(") ")[2][:1] not in ("", "Z")


def _read(path):
    try:
        return path.read_text()
    except OSError:
        return ""


async def stall(editor, project):
    """Freeze the server's one worker, so that the next PDF takes for ever to read."""
    view = await editor.view(write_manual(project / "first.pdf", last="2 First"))
    await editor.run("okf.blocks", uri=view, page=1)  # So that the worker is done with its tables.
    (worker,) = workers(editor)
    os.kill(worker, signal.SIGSTOP)
    return worker


async def begun(editor, title):
    reports = editor.client.progress_reports
    return await until(
        lambda: next((t for t, seen in reports.items() if seen and seen[0].title == title), None)
    )


@pytest.mark.parametrize(
    ("preset", "encoding", "width"), [("neovim", "utf-8", 4), ("emacs", "utf-32", 1)]
)
async def test_columns_count_in_the_encoding_of_the_editor(
    cache, tmp_path, preset, encoding, width
):
    async with started(cache, preset) as editor:
        assert editor.answer.capabilities.position_encoding == encoding
        page = editor.open(tmp_path / "a.html", "<h1>🌊🌊🌊</h1><p>a</p><h1>Winds</h1><p>b</p>")
        start = len("<h1></h1><p>a</p>") + 3 * width
        assert (await editor.symbols(page))[1].range.start.character == start
        assert "Winds" in await editor.hover(page, 0, start)
        assert "Winds" not in await editor.hover(page, 0, start - 1)


async def test_the_commands_are_those_that_the_protocol_describes(editor):
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    headings = " ".join(re.findall(r"^### .*", page, re.MULTILINE))
    offered = editor.answer.capabilities.execute_command_provider.commands
    assert sorted(offered) == sorted(re.findall(r"okf\.\w+", headings))


async def test_a_client_that_declares_nothing_gets_plain_answers(cache, tmp_path):
    async with started(cache, types.ClientCapabilities()) as editor:
        source = editor.open(tmp_path / "a.md", "# A_b\n\nText.\n\n## Two\n\nText.\n")
        assert [(s.name, s.container_name) for s in await editor.symbols(source)] == [
            ("A_b", None),
            ("Two", "A_b"),
        ]
        assert (await editor.hover(source, 0)).startswith("A_b · depth 1")
        assert {type(found) for found in await editor.actions(source, 4)} == {types.Command}
        with pytest.raises(JsonRpcException, match=r"no command okf\.nothing"):
            await editor.run("okf.nothing")
        assert not editor.registrations and not editor.refreshes
    assert editor.process.returncode == 0


async def test_only_projects_and_quiet_and_a_view_from_an_earlier_run(cache, tmp_path):
    write_files(tmp_path, {"a.md": "# Tides\n\nText.\n", "inner/okf.toml": ""})
    manual = write_manual(tmp_path / "inner/manual.pdf")
    async with started(cache) as earlier:
        view = await earlier.view(manual)
    async with started(
        cache, folder=tmp_path, options={"onlyProjects": True, "quiet": True}
    ) as editor:
        assert len(await editor.outline(editor.open(view))) == 2
        loose = editor.open(tmp_path / "a.md")
        assert (await editor.run("okf.sources"))["root"] == tmp_path.as_uri()
        assert await editor.symbols(loose) is None
        assert await editor.run("okf.plan", uri=loose) is None
        await editor.run("okf.open", uri=loose)
        await editor.rename(loose, 0, "Water")
        await editor.run("okf.undo", uri=loose)
        assert await editor.outline(loose) == ["Tides"]
        assert not editor.client.messages
        assert [found.method for found in editor.registrations] == [
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        ]


@on_linux
async def test_slow_reading_shows_progress_blocks_nothing_and_can_be_cancelled(
    cache, project, manual
):
    async with started(cache) as editor:
        worker = await stall(editor, project)
        opening = asyncio.ensure_future(editor.refusal("okf.open", uri=manual))
        token = await begun(editor, "Reading manual.pdf")
        assert await editor.outline(editor.open(project / "a.md", "# Tides\n\nText.\n")) == [
            "Tides"
        ]

        editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        assert (await opening)[0] == "cancelled"
        await until(lambda: editor.client.progress_reports[token][-1].kind == "end")
        await until(lambda: not alive(worker))
        assert await editor.outline(await editor.view(manual))


@on_linux
async def test_a_crash_in_a_reader_costs_one_rejection(cache, project, manual):
    async with started(cache) as editor:
        worker = await stall(editor, project)
        opening = asyncio.ensure_future(editor.refusal("okf.open", uri=manual))
        await begun(editor, "Reading manual.pdf")
        os.kill(worker, signal.SIGKILL)
        assert (await opening)[0] == "reader-crashed"
        assert await editor.view(write_manual(project / "third.pdf", last="2 Third"))


@pytest.mark.parametrize("token", ["button", "request"])
async def test_a_cancelled_build_leaves_the_next_one_free(editor, project, token):
    write_files(project, {f"{n}.md": f"# Berth {n}\n\nText.\n" for n in range(40)})
    client, reports = editor.client, editor.client.progress_reports.setdefault(token, [])
    params = types.ExecuteCommandParams("okf.build", [{"uri": project.as_uri()}], token)
    building = client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=token)
    await until(lambda: reports)  # Its first worker has yet to start.
    if token == "button":
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    else:
        client.cancel_request(types.CancelParams(token))
    with pytest.raises(JsonRpcException, match="cancel"):
        await asyncio.wrap_future(building)
    assert reports[-1].kind == "end"
    assert not list(project.glob("bundle/*/*.md"))
    assert (await editor.run("okf.build", uri=project))["concepts"] == 40


@on_linux
@pytest.mark.parametrize("ending", ["hang up", "terminate", "kill"])
async def test_no_worker_outlives_the_server(cache, project, manual, ending):
    async with started(cache) as editor:
        locked = write_manual(project / "locked.pdf", encrypt="lantern")
        view = await editor.view(locked, password="lantern")
        page = path_of((await editor.run("okf.payloadPage", uri=project, question="lamp"))["uri"])
        running = workers(editor)
        assert running and view.exists() and page.exists()
        process = editor.process
        {"hang up": process.stdin.close, "terminate": process.terminate, "kill": process.kill}[
            ending
        ]()
        await process.wait()
        await until(lambda: not any(map(alive, running)))
        if ending != "kill":  # Text that a password protects doesn't stay behind.
            assert not view.exists() and not page.exists()
