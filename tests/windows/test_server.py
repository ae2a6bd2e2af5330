"""The server over standard input and output, addressed as VS Code addresses it on Windows."""

import shutil
from pathlib import Path
from urllib.parse import unquote

from support.bundles import snapshot
from support.commands import okf
from support.pdfs import heading, prose, write_pdf


def local(uri):
    return Path(unquote(uri).partition(":/")[2].lstrip("/")[2:])


def findings(client, count):
    def has_them(message):
        params = message.get("params", {})
        return "diagnostics" in params and len(params["diagnostics"]) == count

    return client.wait(has_them)["params"]["diagnostics"]


def test_a_session(windows, project, tmp_path):
    source = windows.uri(project / "kiln-manual.pdf")
    with windows.server() as client:
        client.initialize(workspaceFolders=[{"uri": windows.uri(project), "name": "project"}])
        view = client.run("okf.open", uri=source)["uri"]
        client.open(view, local(view).read_text())
        finding, _ = findings(client, 2)
        client.run("okf.fix", uri=view, action="split", line=finding["range"]["start"]["line"])
        findings(client, 1)
        symbols = client.request("textDocument/documentSymbol", {"textDocument": {"uri": view}})
        assert "3.2 Cooling" in [symbol["name"] for symbol in symbols["result"]]
        assert client.run("okf.page", uri=source, page=4)["png"]
        payload = client.run("okf.consume", question="When may I open the lid?")
        assert payload["excerpts"][0]["title"] == "3.2 Cooling"

        assert client.run("okf.build")["built"] == 4
        here = shutil.copytree(project, tmp_path / "here", ignore=shutil.ignore_patterns("bundle"))
        okf("build", cwd=here)
        assert snapshot(project / "bundle") == snapshot(here / "bundle")
        concept = {"uri": windows.uri(project / "bundle/kiln-manual/2-loading.md")}
        place = {"textDocument": concept, "position": {"line": 18, "character": 0}}
        assert client.request("textDocument/definition", place)["result"]["uri"] == view

        # The terminal spells the drive otherwise, and shares the history all the same.
        assert "Undone" in windows.okf("fix", "kiln-manual.pdf", "undo", cwd=project)
        write_pdf(project / "kiln-manual.pdf", [[heading("New edition"), prose()]])
        assert client.run("okf.open", uri=source)["uri"] == view
        assert local(view).read_text().startswith("New edition")  # The view is read-only.

        client.request("shutdown")
        client.notify("exit")
        assert client.process.wait(60) == 0
