"""The editor at the other end: what it can do, and what the server tells it unasked."""

import asyncio
import contextlib
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from okf_server.threads import background
from okf_server.wire import Json, Raw

REFUSED = object()  # Null is an answer too.
_REFRESHES = {
    "workspace.code_lens.refresh_support": types.WORKSPACE_CODE_LENS_REFRESH,
    "workspace.inlay_hint.refresh_support": types.WORKSPACE_INLAY_HINT_REFRESH,
    "workspace.folding_range.refresh_support": types.WORKSPACE_FOLDING_RANGE_REFRESH,
}


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.only_projects = False
        self.inspected: list[str] = []  # The URIs that its user called sources in earlier sessions.
        self._quiet = False
        self._shows_documents = False
        self._refresh_due = False

    def configure(self, params: types.InitializeParams) -> None:
        # Helix shows a document on request, though it doesn't declare that it can.
        is_helix = params.client_info is not None and params.client_info.name.lower() == "helix"
        self._shows_documents = is_helix or bool(self.can("window.show_document.support"))
        if isinstance(options := params.initialization_options, dict):
            self.only_projects = options.get("onlyProjects") is True
            self._quiet = options.get("quiet") is True
            if isinstance(uris := options.get("inspected"), list):
                self.inspected = [uri for uri in uris if isinstance(uri, str)]

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.server.workspace.position_encoding).value

    def can(self, capability: str) -> Any:
        return get_capability(self.server.client_capabilities, capability)

    def notify(self, method: str, params: Json) -> None:
        self.server.protocol.notify(method, Raw(params))

    def sources_changed(self, root: Path) -> None:
        self.notify("okf/sourcesChanged", {"root": root.as_uri()})

    async def request(self, method: str, params: object = None) -> Any:
        """The client's answer, or REFUSED."""
        with contextlib.suppress(JsonRpcException):
            return await asyncio.shield(self.server.protocol.send_request_async(method, params))
        return REFUSED

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        """Tell what a command did, unless the client does that itself."""
        if not self._quiet:
            self.alert(message, kind)

    def alert(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        """Tell what no answer shows, so that even a quiet client can't know it."""
        self.server.window_show_message(types.ShowMessageParams(type=kind, message=message))

    def show(self, uri: str) -> None:
        """Ask for a file to be shown, or else name it."""

        async def ask() -> None:
            params = types.ShowDocumentParams(uri=uri, take_focus=True)
            answer = self._shows_documents and await self.request(
                types.WINDOW_SHOW_DOCUMENT, params
            )
            if not getattr(answer, "success", False):
                self.say(f"Open {uri}")

        # Not awaited: a client may answer only once its own request has been answered.
        background(ask())

    def refresh(self) -> None:
        """Have lenses, hints and folds asked for again, though no text has changed."""

        async def soon() -> None:
            self._refresh_due = False
            methods = [method for capability, method in _REFRESHES.items() if self.can(capability)]
            await asyncio.gather(*map(self.request, methods))

        if not self._refresh_due:
            self._refresh_due = True
            background(soon())
