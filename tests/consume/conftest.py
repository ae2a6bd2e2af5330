import pytest

from okf_core.model.payload import QueryOptions
from okf_core.workspace import Asker, Workspace
from support.commands import write_files


@pytest.fixture
def project(tmp_path):
    """Writes sources, and gives an Asker of their current plans."""
    opened = []

    def open_project(files):
        workspace = Workspace.open(write_files(tmp_path / "project", files))
        opened.extend([Asker.of_project(workspace), workspace])
        return opened[-2]

    yield open_project
    for each in opened:
        each.close()


@pytest.fixture
def titles():
    def delivered(asker, question, **options):
        return [e["title"] for e in asker.consume(question, QueryOptions(**options))["excerpts"]]

    return delivered


@pytest.fixture
def foreign(tmp_path):
    """Writes a bundle as another producer would: {id: body, or (front matter, body)}."""

    def write(concepts):
        files = {}
        for id, concept in concepts.items():
            front, body = concept if isinstance(concept, tuple) else ("", concept)
            files[f"{id}.md"] = f"---\ntype: Note\n{front}\n---\n\n{body}\n"
        return write_files(tmp_path / "bundle", files)

    return write
