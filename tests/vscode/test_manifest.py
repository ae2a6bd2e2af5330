"""What the VS Code extension must repeat from the engine, and what its manual repeats from it."""

import json
import re
from pathlib import Path

import pytest

from okf_core.extract import READERS

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "vscode-extension"
MANIFEST = json.loads((EXTENSION / "package.json").read_text("utf-8"))
CONTRIBUTES = MANIFEST["contributes"]


def extensions(*reading_view):
    return {e[1:] for r in READERS if r.reading_view in reading_view for e in r.extensions}


@pytest.mark.parametrize(
    ("menu", "reading_view"), [("explorer/context", (True, False)), ("editor/title", (True,))]
)
def test_inspect_is_offered_for_every_format(menu, reading_view):
    [when] = [i["when"] for i in CONTRIBUTES["menus"][menu] if i["command"] == "okf-lsp.inspect"]
    offered = re.search(r"\\\.\(([a-z|]+)\)", when)[1]
    assert set(offered.split("|")) == extensions(*reading_view)


@pytest.mark.parametrize(("name", "reading_view"), [("TEXT", False), ("BINARY", True)])
def test_the_client_knows_every_format(name, reading_view):
    source = (EXTENSION / "src/formats.ts").read_text("utf-8")
    listed = re.search(rf'const {name} =\s+"([a-z ]+)"', source)[1]
    assert set(listed.split()) == extensions(reading_view)


def test_the_manual_names_every_command_and_setting():
    manual = (ROOT / "docs/vscode.md").read_text("utf-8")
    names = [command["title"] for command in CONTRIBUTES["commands"]]
    names += CONTRIBUTES["configuration"]["properties"]
    assert [name for name in names if name not in manual] == []


def test_the_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_text("utf-8"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
