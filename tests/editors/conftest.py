"""Real editors, set up with the very lines of docs/editors.md."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.commands import write_files
from support.lsp import MANUAL_CONFIG, write_manual

DOCS = Path(__file__).parents[2] / "docs" / "editors.md"
QUESTION = '{"question": "how are the wicks trimmed?", "gold": ["manual/1-lamps/1-2-wicks"]}\n'


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home folder that holds the documented configurations and nothing else."""
    init, languages, settings = re.findall(r"^```\w+\n(.*?)^```", DOCS.read_text(), re.M | re.S)
    configs = {
        "nvim/init.lua": init,
        "helix/languages.toml": languages,
        "helix/config.toml": settings,
    }
    write_files(tmp_path / "home/.config", configs)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.delenv(f"XDG_{name}_HOME", raising=False)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return tmp_path / "home"


@pytest.fixture
def program(home):
    """Find an editor. With OKF_EDITORS, the folder that they were installed in, none may lack."""

    def find(name):
        prefix = os.environ.get("OKF_EDITORS")
        found = (prefix and shutil.which(name, path=f"{prefix}/bin")) or shutil.which(name)
        if not found:
            (pytest.fail if prefix else pytest.skip)(f"{name} is missing; run make test-editors")
        return found

    return find


@pytest.fixture
def project(tmp_path):
    folder = write_files(
        tmp_path / "papers", {"okf.toml": MANUAL_CONFIG, "questions.jsonl": QUESTION}
    )
    write_manual(folder / "manual.pdf")
    return folder
