"""The manual says what the product does."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import okf_core
from okf_core.workspace import load_config
from support.commands import EXAMPLES, copy_examples

CHECKOUT = EXAMPLES.parent
DOCS = CHECKOUT / "docs"
REFERENCE = (DOCS / "reference.md").read_text("utf-8")
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [body for kind, body in FENCED.findall(page) if kind == language]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize(
    "page", [CHECKOUT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text("utf-8")))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = (CHECKOUT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_tour_prints_what_it_shows(tmp_path):
    """In the page, an ellipsis stands for anything."""
    project = copy_examples(tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    tour = "".join(blocks((DOCS / "getting-started.md").read_text("utf-8"), "console"))
    steps = re.split(r"^\$ ", tour, flags=re.MULTILINE)[1:]
    assert steps
    for step in steps:
        command, _, shown = step.partition("\n")
        how = {"cwd": project, "env": {**os.environ, "PATH": path}, "encoding": "utf-8"}
        done = subprocess.run(command, shell=True, capture_output=True, **how)
        expected = ".*".join(map(re.escape, re.split("^…\n|…", shown, flags=re.MULTILINE)))
        assert re.fullmatch(expected, done.stdout, re.DOTALL), done.stdout + done.stderr


def test_the_generated_reference_is_fresh():
    refreshed = runpy.run_path(str(CHECKOUT / "scripts" / "write_reference.py"))["refreshed"]
    assert refreshed(REFERENCE) == REFERENCE, "run `make docs`"


def test_the_reference_has_the_whole_api():
    members = [*dir(okf_core.Project), *dir(okf_core.Bundle), *okf_core.__all__]
    assert [name for name in members if name[0] != "_" and f"`{name}" not in REFERENCE] == []


def test_the_examples_in_the_reference_work(tmp_path, monkeypatch, capsys):
    (settings,), (script,) = blocks(REFERENCE, "toml"), blocks(REFERENCE, "python")
    assert load_config(tmp_path, settings).options("glossary.pdf").rules
    monkeypatch.chdir(copy_examples(tmp_path / "examples").parent)
    exec(script, {})
    assert "# 3.2 Cooling" in capsys.readouterr().out
