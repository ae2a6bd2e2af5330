"""What LSP 3.17 asks of a server whose client errs or declines."""

import pytest

from okf_core import disk
from support.commands import write_files
from support.lsp import write_manual
from support.wire import RawClient

INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, NOT_INITIALIZED = -32600, -32601, -32602, -32002
SEARCH = "workspace/symbol", {"query": ""}


def code(answer):
    return answer.get("error", {}).get("code")


def test_every_request_is_answered_with_its_code(tmp_path):
    document = {"uri": (tmp_path / "a.md").as_uri()}
    with RawClient() as client:
        client.open(document["uri"], "# Too early\n")
        assert code(client.request(*SEARCH)) == NOT_INITIALIZED
        assert code(client.request("shutdown")) == NOT_INITIALIZED
        assert code(client.request("initialize", {"capabilities": 7})) == INVALID_PARAMS
        assert code(client.initialize()) is None
        assert code(client.initialize()) == INVALID_REQUEST
        for position in ({"line": -1, "character": 0}, {"line": "x"}, None):
            params = {"textDocument": document, "position": position}
            answer = client.request("textDocument/hover", params)
            assert code(answer) == INVALID_PARAMS and "position" in answer["error"]["message"]
        assert code(client.request("textDocument/hover")) == INVALID_PARAMS
        assert code(client.request("okf/unknown")) == METHOD_NOT_FOUND
        assert client.request(*SEARCH)["result"] == []
        assert code(client.request("shutdown")) is None
        assert code(client.request(*SEARCH)) == INVALID_REQUEST
        client.notify("exit")
        assert client.process.wait(60) == 0
        assert set(client.methods()) == {None}


def test_exit_needs_no_initialize():
    with RawClient() as client:
        client.notify("exit")
        assert client.process.wait(60) == 1


@pytest.mark.parametrize("refused", [False, True])
def test_progress_is_reported_only_under_a_token_that_was_granted(tmp_path, refused):
    create = "window/workDoneProgress/create"
    write_files(tmp_path, {"a.md": "# A\n", "bundle/.okf-lock": ""})
    build = {"command": "okf.build", "arguments": [{"uri": tmp_path.as_uri()}]}
    with RawClient(refuses=[create] * refused) as client:
        client.initialize({"window": {"workDoneProgress": True}})
        with disk.locked(tmp_path / "bundle/.okf-lock"):
            number = client.start("workspace/executeCommand", build)
            client.wait(lambda message: message.get("method") == create)
            client.request(*SEARCH)
        assert client.answer(number)["result"]["built"] == 1
        assert ("$/progress" in client.methods()) != refused


@pytest.mark.parametrize(
    ("name", "declared", "asked"),
    [("other", False, False), ("other", True, True), ("helix", False, True)],
)
def test_a_document_is_shown_only_by_a_client_that_can(tmp_path, name, declared, asked):
    with RawClient() as client:
        capabilities = {"window": {"showDocument": {"support": declared}}}
        client.initialize(capabilities, clientInfo={"name": name})
        client.open(write_manual(tmp_path / "a.pdf").as_uri(), "")
        told = client.wait(lambda message: message.get("method", "").startswith("window/show"))
        assert told["method"] == ("window/showDocument" if asked else "window/showMessage")
        assert "a.pdf.okftext" in str(told["params"])
