"""Keeps the client's diagnostics current."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from lsprotocol import types

from okf_server.client import Client
from okf_server.documents import Document
from okf_server.threads import background
from okf_server.wire import Json


class Publisher:
    def __init__(
        self,
        client: Client,
        opened: Mapping[Path, Document],
        document: Callable[[Path], Document],
        diagnose: Callable[[Document], Awaitable[list[Json] | None]],
    ) -> None:
        """`opened` follows the editor's documents, and `document` gives any file as one."""
        self._client = client
        self._opened = opened
        self._document = document
        self._diagnose = diagnose
        self._closed: dict[Path, object] = {}  # Reported on, although they aren't open.
        self._sent: dict[Path, tuple[str, int | None, list[Json] | None]] = {}
        self._due: set[Path] = set()
        self._reviews: dict[Path, asyncio.Task[None]] = {}

    def review_all(self, closed: dict[Path, object]) -> None:
        """Open documents, and these other files if their value differs from the last time."""
        before, self._closed = self._closed, closed
        for path in {*self._opened, *closed, *self._sent}:
            if path in self._opened or closed.get(path) != before.get(path):
                self.review(path)

    def renew(self, path: Path) -> None:
        """Publish even if nothing differs, since a client may be waiting for it."""
        if path in self._sent:
            self._sent[path] = (*self._sent[path][:2], None)
        self.review(path)

    def review(self, path: Path) -> asyncio.Task[None]:
        """One review of a file runs at a time, and another follows if it is asked for meanwhile."""
        self._due.add(path)
        if path not in self._reviews:
            self._reviews[path] = background(self._review(path))
        return self._reviews[path]

    def close(self, path: Path) -> None:
        self._closed.pop(path, None)
        self._clear(path)

    def _clear(self, path: Path) -> None:
        if sent := self._sent.pop(path, None):
            self._send({"uri": sent[0], "diagnostics": []})

    async def _review(self, path: Path) -> None:
        try:
            while path in self._due:
                self._due.remove(path)
                await self._publish(path)
        finally:
            del self._reviews[path]

    async def _publish(self, path: Path) -> None:
        if not self._wanted(path):
            return self._clear(path)
        document = self._document(path)
        version = document.version
        diagnostics = await self._diagnose(document)
        if diagnostics is None or not self._wanted(path):
            return self._clear(path)
        sent = (document.uri, version, diagnostics)
        if document.version == version and self._sent.get(path) != sent:
            self._sent[path] = sent
            versioned = {} if version is None else {"version": version}
            self._send({"uri": document.uri, **versioned, "diagnostics": diagnostics})

    def _wanted(self, path: Path) -> bool:
        return path in self._opened or path in self._closed

    def _send(self, params: Json) -> None:
        self._client.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
