"""Most tests share one server, each with a project of its own: starting one takes a second."""

from pathlib import Path

import pytest
import pytest_asyncio

from support.lsp import MANUAL_CONFIG, started, write_manual


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def server(tmp_path_factory):
    async with started(tmp_path_factory.mktemp("server-cache")) as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(server):
    for seen in (server.client.messages, server.client.shown_documents, server.notices):
        seen.clear()
    server.refreshes.clear()
    yield server
    for uri in list(server.versions):
        server.close(uri)
    assert not [found for found in server.client.messages if "Error in server" in found.message]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "okf.toml").write_text(MANUAL_CONFIG)
    return tmp_path


@pytest.fixture
def manual(project):
    return write_manual(project / "manual.pdf")
