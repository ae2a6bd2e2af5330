import json
from pathlib import Path

import pytest

from okf_core.cli import main
from okf_core.workspace import Editor, Workspace, sidecar_path, with_cell_findings
from okf_core.workspace.operations.blocks_json import blocks_json
from okf_core.workspace.project.concepts import concepts_of


class Document:
    """A source and its editor, addressed by the words of a line instead of its number."""

    def __init__(self, path: Path, text=None, **options):
        self.path = path
        self.sidecar = sidecar_path(path)
        if text is not None:
            self.write(text)
        self.editor = Editor(Workspace.open(path.parent, **options))

    def write(self, text):
        self.path.write_bytes(text.encode())

    @property
    def analysis(self):
        return with_cell_findings(self.editor.workspace, self.editor.workspace.analyse(self.path))

    @property
    def body(self):
        """The bodies of all its concepts."""
        return "\n\n".join(one.body for one in concepts_of(self.editor.workspace, self.analysis))

    @property
    def blocks(self):
        return blocks_json(self.editor.workspace, self.analysis)

    @property
    def outline(self):
        sections = self.analysis.plan.sections
        return ["  " * (section.depth - 1) + section.title for section in sections if section.depth]

    @property
    def aside(self):
        plan = self.analysis.plan
        lines = (line for start, end, _ in plan.asides for line in plan.extraction.lines[start:end])
        return [line.bare for line in lines if line.bare]

    @property
    def stale(self):
        return [finding for finding in self.analysis.findings if finding.code == "stale-fix"]

    def line(self, words, nth=0):
        lines = self.analysis.plan.extraction.lines
        return [index for index, line in enumerate(lines) if line.bare.startswith(words)][nth]

    def offers(self, words, nth=0):
        return self.editor.offers(self.analysis, self.line(words, nth))

    def take(self, offer):
        self.editor.apply(self.analysis, offer)
        return offer

    def fix(self, action, words, nth=0, until=None, **values):
        end = until and self.line(until) + 1
        line = self.line(words, nth)
        return self.take(self.editor.offer_for(self.analysis, action, line, end, **values))


@pytest.fixture
def document(tmp_path):
    return lambda text=None, name="a.md", **options: Document(tmp_path / name, text, **options)


@pytest.fixture
def okf(tmp_path, monkeypatch, capsys):
    """Run a command in the test's folder; gives its status and its output, parsed if JSON."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out.startswith("{") else out + err

    return run
