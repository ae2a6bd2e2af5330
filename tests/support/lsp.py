"""An editor's side of the protocol, talking to a real `okf-lsp` process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities, make_test_lsp_client

from support.pdfs import heading, prose, write_pdf

SERVER = [str(Path(sys.executable).with_name("okf-lsp"))]
PLAN_CHANGED = "okf/planChanged"

# The bookmarks leave out "1.2 Wicks", and the project trusts them alone.
MANUAL_CONFIG = (
    "format = 1\n[options]\npdf_outline = true\n[options.severity]\nnumbering-gap = 'off'\n"
)


def write_manual(path, last="2 Fog signals", **canvas_options):
    pages = [
        [heading("1 Lamps", 18, 1), prose(5, 1), heading("1.1 Lenses", 13, 2), prose(6, 2)],
        [
            prose(4, 3),
            heading("1.2 Wicks", 13),
            prose(6, 4),
            heading("1.3 Oil", 13, 2),
            prose(5, 5),
        ],
        [heading(last, 18, 1), prose(6, 6), heading("2.1 Horns", 13, 2), prose(6, 7)],
    ]
    return write_pdf(path, pages, **canvas_options)


def path_of(uri):
    return Path(unquote(urlsplit(uri).path))


def uri_of(file):
    return file if isinstance(file, str) else file.as_uri()


def line_of(text, words):
    """The 0-based line that holds these words, so that no test counts lines by hand."""
    text = text if isinstance(text, str) else text.read_text()
    return next(number for number, line in enumerate(text.split("\n")) if words in line)


def titles(symbols):
    return [
        {symbol.name: titles(symbol.children)} if symbol.children else symbol.name
        for symbol in symbols or ()
    ]


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.01)


class Editor:
    def __init__(self):
        self.client = client = make_test_lsp_client()
        converter = client.protocol._converter
        converter.register_structure_hook(types.Command | types.CodeAction, self._action)
        self.versions = {}
        self.notices = []
        self.refreshes = []
        self.registrations = []
        self.edits = []
        self.changed_roots = []
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._accept(params.edit))
        client.feature("okf/sourcesChanged")(lambda params: self.changed_roots.append(params.root))
        client.feature(PLAN_CHANGED)(lambda params: self.notices.append(params))
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(
            lambda params: self.registrations.extend(params.registrations)
        )
        for method in (types.WORKSPACE_CODE_LENS_REFRESH, types.WORKSPACE_INLAY_HINT_REFRESH):
            client.feature(method)(lambda _, method=method: self.refreshes.append(method))

    def _accept(self, edit):
        self.edits.append(edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    def _action(self, value, _):
        """lsprotocol mistakes every code action that has a command for a bare command."""
        kind = types.Command if isinstance(value.get("command"), str) else types.CodeAction
        return self.client.protocol._converter.structure(value, kind)

    @property
    def process(self):
        return self.client._server

    def open(self, file, text=None):
        uri = uri_of(file)
        text = path_of(uri).read_bytes().decode(errors="replace") if text is None else text
        self.versions[uri] = 1
        self.client.diagnostics.pop(uri, None)
        item = types.TextDocumentItem(uri, "plaintext", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return file

    def change(self, file, text, span=None):
        uri = uri_of(file)
        self.versions[uri] += 1
        change = types.TextDocumentContentChangeWholeDocument(text)
        if span:
            change = types.TextDocumentContentChangePartial(range=span, text=text)
        document = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        self.client.diagnostics.pop(uri, None)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def save(self, file, text):
        file.write_text(text)
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(_document(file)))

    def close(self, file):
        del self.versions[uri_of(file)]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(_document(file)))

    def folders(self, added=(), removed=()):
        added, removed = ([_folder(path) for path in paths] for paths in (added, removed))
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        self.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(event)
        )

    async def view(self, source, **more):
        """Open a source as the editors' set-ups do, and return the file that is shown."""
        return self.open(path_of((await self.run("okf.open", uri=source, **more))["uri"]))

    async def run(self, command, token=None, **argument):
        argument = {k: v.as_uri() if isinstance(v, Path) else v for k, v in argument.items()}
        params = types.ExecuteCommandParams(command, [argument], work_done_token=token)
        return await self.client.workspace_execute_command_async(params)

    async def refusal(self, command, **argument):
        """The code and message with which a command fails."""
        with pytest.raises(JsonRpcException) as failure:
            await self.run(command, **argument)
        assert failure.value.code == types.LSPErrorCodes.RequestFailed
        return failure.value.data["code"], failure.value.message

    async def choose(self, choice):
        """Carry out a code action or a lens."""
        return await self.run(choice.command.command, **choice.command.arguments[0])

    async def diagnostics(self, file, codes=None):
        """The file's diagnostics, once there are any, or once they have exactly these codes."""

        def arrived():
            found = self.client.diagnostics.get(uri_of(file))
            return found is not None and codes in (None, [one.code for one in found])

        try:
            await until(arrived)
        except TimeoutError:
            found = self.client.diagnostics.get(uri_of(file))
            pytest.fail(
                f"Expected {codes}, but have {found and [(d.code, d.message) for d in found]}"
            )
        return list(self.client.diagnostics[uri_of(file)])

    async def symbols(self, file):
        params = types.DocumentSymbolParams(_document(file))
        return await self.client.text_document_document_symbol_async(params)

    async def outline(self, file):
        return titles(await self.symbols(file))

    async def search(self, query):
        return await self.client.workspace_symbol_async(types.WorkspaceSymbolParams(query))

    async def folds(self, file):
        params = types.FoldingRangeParams(_document(file))
        return await self.client.text_document_folding_range_async(params)

    async def lenses(self, file):
        return await self.client.text_document_code_lens_async(
            types.CodeLensParams(_document(file))
        )

    async def hints(self, file, first=0, last=100_000):
        span = types.Range(types.Position(first, 0), types.Position(last, 0))
        params = types.InlayHintParams(_document(file), span)
        return await self.client.text_document_inlay_hint_async(params)

    async def actions(self, file, line, character=0, end=None, only=None):
        start = types.Position(line, character)
        span = types.Range(start, types.Position(*end) if end else start)
        params = types.CodeActionParams(_document(file), span, types.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params)

    async def action(self, file, line, words, **more):
        found = await self.actions(file, line, **more)
        matching = [action for action in found if words in action.title]
        assert matching, [action.title for action in found]
        return matching[0]

    async def hover(self, file, line, character=0):
        params = types.HoverParams(_document(file), types.Position(line, character))
        found = await self.client.text_document_hover_async(params)
        return found and found.contents.value

    async def definition(self, file, line, character=0):
        params = types.DefinitionParams(_document(file), types.Position(line, character))
        return await self.client.text_document_definition_async(params)

    async def references(self, file, line, character=0):
        params = types.ReferenceParams(
            types.ReferenceContext(False), _document(file), types.Position(line, character)
        )
        return await self.client.text_document_references_async(params)

    async def rename(self, file, line, title):
        params = types.RenameParams(_document(file), types.Position(line, 0), title)
        return await self.client.text_document_rename_async(params)

    async def completions(self, file, line, character=0):
        params = types.CompletionParams(_document(file), types.Position(line, character))
        return [item.label for item in await self.client.text_document_completion_async(params)]


@asynccontextmanager
async def started(cache, preset="visual-studio-code", folder=None, options=None, **environment):
    """`preset` names one of pytest-lsp's editors, or is the capabilities themselves."""
    editor = Editor()
    environment = {**os.environ, "OKF_CACHE_DIR": str(cache), **environment}
    await editor.client.start_io(*SERVER, env=environment, cwd=Path(cache).anchor)
    editor.answer = await editor.client.initialize_session(
        types.InitializeParams(
            client_capabilities(preset) if isinstance(preset, str) else preset,
            workspace_folders=[_folder(folder)] if folder else None,
            initialization_options=options,
        )
    )
    try:
        yield editor
    finally:
        if editor.process.returncode is None:
            await editor.client.shutdown_session()
        await editor.client.stop()


def _document(file):
    return types.TextDocumentIdentifier(uri_of(file))


def _folder(path):
    return types.WorkspaceFolder(path.as_uri(), path.name)
