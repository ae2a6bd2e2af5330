"""The server process: routes bound to pygls, on streams that nothing else can write to."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from typing import Any, BinaryIO, NoReturn

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from okf_core import __version__
from okf_core.model.errors import OkfError
from okf_server import routes, shapes
from okf_server.arguments import Arguments
from okf_server.client import Client
from okf_server.documents import Document
from okf_server.features.search import workspace_symbols
from okf_server.session import Session
from okf_server.threads import for_the_user
from okf_server.uris import path_of
from okf_server.wire import Json, Protocol, Raw, RequestFailed, converter

Handler = Callable[[Any], Awaitable[Raw]]


def serve() -> NoReturn:
    streams = _private_streams()
    # pygls logs a traceback for every refused request, and editors show standard error.
    if not os.environ.get("OKF_DEBUG"):
        logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = LanguageServer(
        "okf-lsp",
        __version__,
        types.TextDocumentSyncKind.Full,
        protocol_cls=Protocol,
        converter_factory=converter,
    )
    session = Session(Client(server), _diagnose)
    _bind(server, session)
    _tune_interpreter()
    signal.signal(signal.SIGTERM, lambda *_: _leave(session, 1))
    shutdowns: list[object] = []
    server.feature(types.SHUTDOWN)(lambda params: shutdowns.append(params))
    server.feature(types.EXIT)(lambda _: _leave(session, 0 if shutdowns else 1))
    try:
        server.start_io(*streams)
    finally:
        _leave(session, 1)


def _private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Whatever a library or a child process reads or prints, it isn't the protocol."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _tune_interpreter() -> None:
    # A request changes threads several times, and each change waits for a busy thread's turn.
    sys.setswitchinterval(0.001)
    # A full collection walks every line of every open source, and lines form no cycles.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _leave(session: Session, status: int) -> NoReturn:
    """Without waiting for the engine's threads: every file that they write is whole or absent."""
    try:
        session.end()
    finally:
        os._exit(status)


def _bind(server: LanguageServer, session: Session) -> None:
    for method, notified in routes.NOTIFICATIONS.items():
        server.feature(method, routes.OPTIONS.get(method))(_notification(session, notified))
    for method in routes.FEATURES:
        server.feature(method, routes.OPTIONS.get(method))(_feature(session, method))
    for name, command in routes.COMMANDS.items():
        server.command(name)(_command(session, command))

    @server.feature(types.WORKSPACE_SYMBOL)
    async def search(params: types.WorkspaceSymbolParams) -> Raw:
        return await _answer(workspace_symbols(session, params))


def _notification(
    session: Session, notified: Callable[[Session, Any], None]
) -> Callable[[Any], None]:
    return lambda params: notified(session, params)


def _feature(session: Session, method: str) -> Handler:
    async def work(params: Any) -> object:
        path = path_of(params.text_document.uri)
        document = path and session.document(path)
        feature = document and routes.FEATURES[method].get(document.role)
        try:
            return await feature(session, document, params) if document and feature else None
        except OkfError as error:
            if method in routes.FAILS_ALOUD or error.code == "internal-error":
                raise
            return None

    async def handle(params: Any) -> Raw:
        return await _answer(work(params))

    return handle


def _command(session: Session, command: routes.Command) -> Handler:
    async def work(params: types.ExecuteCommandParams) -> object:
        try:
            return await command(session, Arguments(params.arguments, params.work_done_token))
        finally:
            session.stirred.set()

    async def handle(params: types.ExecuteCommandParams) -> Raw:
        return await _answer(work(params))

    return handle


async def _answer(work: Awaitable[object]) -> Raw:
    try:
        return Raw(await work)
    except Exception as error:
        raise RequestFailed(for_the_user(error)) from None


async def _diagnose(session: Session, document: Document) -> list[Json] | None:
    """None for a file that the server leaves alone."""
    try:
        diagnose = routes.DIAGNOSTICS.get(document.role)
        return await diagnose(session, document) if diagnose else None
    except Exception as error:
        return [shapes.failure(for_the_user(error), document.text)]
