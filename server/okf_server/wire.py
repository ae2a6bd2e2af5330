"""What this server changes in pygls's handling of messages."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from cattrs import Converter, transform_error
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, default_converter
from pygls.protocol.language_server import lsp_method

from okf_core.model.errors import OkfError

Json = dict[str, Any]


@dataclass
class Raw:
    """An answer that is JSON already. Walking thousands of symbols again would double its cost."""

    value: object


def converter() -> Converter:
    made: Converter = default_converter()  # type: ignore[no-untyped-call]
    made.register_unstructure_hook(Raw, lambda raw: raw.value)
    return made


class RequestFailed(JsonRpcException):
    """A failure that the user can act on, as opposed to a bug."""

    def __init__(self, error: OkfError) -> None:
        super().__init__(str(error), types.LSPErrorCodes.RequestFailed, {"code": error.code})


def _cause(error: JsonRpcException) -> str:
    return "; ".join(transform_error(error.__cause__ or error))


class Protocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        # pygls's own handlers would hold a second copy of each text, and leak a future per edit.
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.fm.builtin_features[method]

    def structure_message(self, data: Json) -> Any:
        """Answer a request that can't be read or comes at the wrong time. pygls only drops it."""
        if "jsonrpc" not in data or "method" not in data:
            return super().structure_message(data)
        if not (refusal := self._untimely(data["method"])):
            is_known = self.get_message_type(data["method"]) is not None
            try:
                return super().structure_message(data if is_known else {"params": None, **data})
            except JsonRpcException as error:
                refusal = JsonRpcInvalidParams(
                    f"Wrong params for {data['method']}: {_cause(error)}"
                )
            if "id" not in data:
                warning = types.LogMessageParams(types.MessageType.Warning, refusal.message)
                self.notify(types.WINDOW_LOG_MESSAGE, warning)
        if "id" in data:
            self._send_response(data["id"], error=refusal.to_response_error())
        return None

    def handle_message(self, message: Any) -> None:
        if message is not None:
            super().handle_message(message)

    def _untimely(self, method: str) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self._shutdown:
            return JsonRpcInvalidRequest("The server has been shut down.")
        if self._workspace is None and method != types.INITIALIZE:
            return JsonRpcServerNotInitialized("Send `initialize` first.")
        if self._workspace is not None and method == types.INITIALIZE:
            return JsonRpcInvalidRequest("The server is initialized already.")
        return None

    def notify(self, method: str, params: Any | None = None) -> None:
        if isinstance(params, Raw):
            self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params.value})
        else:
            super().notify(method, params)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Raw:
        """Unlike pygls's, this passes on the progress token and lets cancellation through."""
        commands: dict[str, Callable[[types.ExecuteCommandParams], Awaitable[Raw]]]
        commands = self.fm.commands
        if params.command not in commands:
            raise JsonRpcInvalidParams(f"There is no command {params.command}.")
        return await commands[params.command](params)
