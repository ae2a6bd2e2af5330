"""Matching by meaning, and the command that an editor gives its agent."""

import asyncio
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lsprotocol import types
from mcp import Client, StdioServerParameters

from support.commands import write_files
from support.lsp import path_of, started, until

FILES = {"a.md": "# Vehicles\n\nAutomobiles stay behind the building.\n\n# Food\n\nAt noon.\n"}
QUESTION = "Where do I park my car?"


@pytest.fixture
def slow_hub(tmp_path):
    """The environment for a hub on loopback, which keeps each request waiting and has no model."""
    over = threading.Event()

    class Waiting(BaseHTTPRequestHandler):
        def do_HEAD(self):
            over.wait()
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Waiting) as hub:
        threading.Thread(target=hub.serve_forever).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        yield {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "hub"), "NO_PROXY": "*"}
        over.set()
        hub.shutdown()


def reported(editor, words):
    """The token of the progress that has said these words."""
    for token, reports in editor.client.progress_reports.items():
        if any(words in (report.message or "") for report in reports):
            return token
    return None


async def test_meaning_is_asked_for_and_its_embedding_shows_as_progress(editor, project):
    asked = {"uri": write_files(project, FILES), "question": QUESTION, "why": "vehicles"}
    assert not (await editor.run("okf.consume", **asked))["excerpts"]
    editor.client.progress_reports["meaning"] = []
    preview = await editor.run("okf.preview", "meaning", **asked, semantic=True)
    assert preview["payload"]["excerpts"][0]["title"] == "Vehicles"
    assert preview["options"]["semantic"] and preview["payload"]["why"]["meaning"] > 0
    assert reported(editor, "0 of 2: Embedding") == "meaning"
    assert (await editor.refusal("okf.consume", **asked, semantic=True, model="./none"))[0] == (
        "bad-model"
    )


async def test_a_download_is_shown_and_once_cancelled_holds_up_no_question(tmp_path, slow_hub):
    folder = write_files(tmp_path / "folder", FILES)
    async with started(tmp_path / "cache", folder=folder, **slow_hub) as editor:
        asking = asyncio.ensure_future(editor.refusal("okf.consume", question="x", semantic=True))
        token = await until(lambda: reported(editor, "Downloading the model"))
        editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        assert (await asking)[0] == "cancelled"
        payload = await asyncio.wait_for(editor.run("okf.consume", question="noon"), 60)
        assert payload["excerpts"]


async def test_closed_questions_wait_for_a_question_to_load_the_model(editor, project):
    record = json.dumps({"question": QUESTION, "gold": ["a/food"]})
    config = "[consume]\nsemantic = true\nk = 1\n"
    write_files(project, {**FILES, "okf.toml": config, "questions.jsonl": record})
    await editor.run("okf.sources", uri=project)
    await editor.diagnostics(project / "questions.jsonl", [])
    await editor.run("okf.consume", uri=project, question="lunch")
    (miss,) = await editor.diagnostics(project / "questions.jsonl", ["question-miss"])
    assert "The first is a/vehicles" in miss.message


async def test_the_mcp_command_serves_the_project_and_runs_none_of_its_files(editor, project):
    write_files(project, {**FILES, "argparse.py": "raise SystemExit(1)"})
    start = await editor.run("okf.mcpCommand", uri=project / "a.md")
    server = StdioServerParameters(**start | {"cwd": path_of(start["cwd"]), "env": {**os.environ}})
    async with Client(server) as agent:
        found = await agent.call_tool("search", {"question": "automobiles"})
    assert not found.is_error and "a/vehicles" in found.content[0].text


async def test_a_missing_extra_is_named(tmp_path):
    hiding = "import sys\nsys.modules.update(mcp=None, onnxruntime=None)\n"
    site = write_files(tmp_path / "site", {"sitecustomize.py": hiding})
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    folder = write_files(tmp_path / "folder", FILES)
    async with started(tmp_path / "cache", folder=folder, PYTHONPATH=path) as editor:
        refusals = {
            "mcp": await editor.refusal("okf.mcpCommand"),
            "semantic": await editor.refusal("okf.preview", question="noon", semantic=True),
        }
    for extra, (code, message) in refusals.items():
        assert code == "missing-extra" and f"okf-lsp[{extra}]" in message
