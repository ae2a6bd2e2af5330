import pytest

from okf_core.workspace import Pool, Workspace
from okf_core.workspace import build as build_bundle
from support.commands import write_files

SOURCES = {
    "lamps.md": "# Lamps\n\nLight them at dusk.\n\n"
    "## Oil\n\nFill the tank daily.\n\n## Wick\n\nTrim it.\n",
    "stairs.md": "# Stairs\n\nMind the steps.\n",
}


@pytest.fixture(scope="session")
def pool():
    with Pool(2) as shared:
        yield shared


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "project", SOURCES)


@pytest.fixture
def bundle(project):
    return project / "bundle"


@pytest.fixture
def build(project, pool):
    """Build in this process, with workers that the tests share to save their start."""

    def run(folder=project, out=None, options=None, **keywords):
        with Workspace.open(folder, pool=pool, **options or {}) as workspace:
            return build_bundle(workspace, out, **keywords)

    return run
