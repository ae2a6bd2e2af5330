"""The editor at the other end: what it can do, and what the server tells it unasked."""

import asyncio
import contextlib
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from okf_server.threads import background
from okf_server.wire import Json, Raw

_REFRESHES = {
    "workspace.code_lens.refresh_support": types.WORKSPACE_CODE_LENS_REFRESH,
    "workspace.inlay_hint.refresh_support": types.WORKSPACE_INLAY_HINT_REFRESH,
    "workspace.folding_range.refresh_support": types.WORKSPACE_FOLDING_RANGE_REFRESH,
}


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.only_projects = False
        self._quiet = False
        self._refresh_due = False

    def configure(self, options: object) -> None:
        if isinstance(options, dict):
            self.only_projects = options.get("onlyProjects") is True
            self._quiet = options.get("quiet") is True

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.server.workspace.position_encoding).value

    def can(self, capability: str) -> Any:
        return get_capability(self.server.client_capabilities, capability)

    def notify(self, method: str, params: Json) -> None:
        self.server.protocol.notify(method, Raw(params))

    async def request(self, method: str, params: object = None) -> Any:
        """The client's answer, or None if it refuses."""
        with contextlib.suppress(JsonRpcException):
            return await asyncio.shield(self.server.protocol.send_request_async(method, params))
        return None

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        if not self._quiet:
            self.server.window_show_message(types.ShowMessageParams(type=kind, message=message))

    def show(self, uri: str) -> None:
        """Ask for a file to be shown. Helix obliges without declaring that it can."""

        async def ask() -> None:
            params = types.ShowDocumentParams(uri=uri, take_focus=True)
            answer = await self.request(types.WINDOW_SHOW_DOCUMENT, params)
            if answer is None or not answer.success:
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
