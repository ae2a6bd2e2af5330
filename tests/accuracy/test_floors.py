"""No figure on real documents falls below its floor. A change that raises one raises its floor.

The scorers are those in `tools/` beside the corpus, and the questions those in `questions/` and
`page-questions/`.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

OKF = str(Path(sys.executable).with_name("okf"))
PLAN = f"{shlex.quote(OKF)} plan {{}} --json"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def private_cache(cache, monkeypatch):
    """One for all tests here, so that each document is read once."""
    monkeypatch.setenv("OKF_CACHE_DIR", str(cache))


@pytest.fixture(scope="module")
def tool(corpus):
    """Run a scorer, and return its last line."""

    def run(name, *arguments):
        command = [sys.executable, corpus.parent / "tools" / f"{name}.py", *arguments]
        return subprocess.check_output(command, text=True).strip().rpartition("\n")[2]

    return run


@pytest.fixture(scope="module")
def stripped(corpus, tool, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stripped")
    tool("strip", folder, *(corpus / "varied").glob("*.pdf"))
    return folder


def assert_floors(line, floors):
    figures = {name: float(value) for name, value in re.findall(r"(\S+) (\d\.\d+)", line)}
    print(line)
    assert {name: figures[name] for name in floors if figures[name] < floors[name]} == {}


def test_sections_of_varied_documents(corpus, tool, stripped):
    line = tool("score_boundaries", corpus / "varied", "--inputs", stripped, "--run", PLAN)
    assert_floors(line, {"F1": 0.94, "parent": 0.938})


def test_sections_of_long_documents(corpus, tool):
    inputs = corpus / "pdf-stripped"
    line = tool("score_boundaries", corpus / "pdf", "--inputs", inputs, "--run", PLAN)
    assert_floors(line, {"F1": 0.953, "parent": 0.987})


def test_findings(corpus, tool, stripped):
    line = tool("score_findings", corpus / "varied", stripped, "--okf", OKF)
    assert_floors(line, {"flagged": 0.6})


def test_bodies(corpus, tool, stripped, tmp_path):
    tool("to_markdown", stripped, tmp_path, "--okf", OKF)
    line = tool("score_bodies", corpus / "varied", tmp_path)
    assert_floors(line, {"whole": 0.96, "kept": 0.997, "rows": 0.93})


def test_tables(corpus, tool, tmp_path):
    tool("to_markdown", corpus / "tables", tmp_path, "--okf", OKF)
    assert_floors(tool("score_tables", corpus / "tables", tmp_path), {"F1": 0.99})


def test_retrieval(corpus, tool):
    sets = sorted(path.parent for path in corpus.parent.glob("questions/*/questions.jsonl"))
    line = tool("score_retrieval", *sets, "--okf", OKF)
    assert_floors(line, {"hit@1": 0.69, "hit@8": 0.85})


def test_retrieval_from_pdfs(corpus, tool):
    sets = sorted(path.parent for path in corpus.parent.glob("page-questions/*/questions.jsonl"))
    assert_floors(tool("score_pages", *sets, "--okf", OKF), {"hit@1": 0.36, "hit@8": 0.65})


def test_a_real_scan_is_read_in_its_columns_with_few_doubts(corpus):
    scan = corpus / "awkward/scanned-no-text.pdf"
    plan = json.loads(subprocess.check_output([OKF, "plan", "--ocr", "--json", scan]))
    assert sum(section["depth"] > 0 for section in plan["sections"]) == 5
    assert [found["code"] for found in plan["findings"] if found["severity"] == "warning"] == []
    assert 680 < len(subprocess.check_output([OKF, "extract", "--ocr", scan]).split()) < 760
