"""Progress that the user can see and cancel."""

import asyncio
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_server.client import REFUSED, Client
from okf_server.threads import background, blocking

Result = TypeVar("Result")

_QUIET_SECONDS = 0.4  # Work that is over by then isn't worth a flicker.
_REPORT_SECONDS = 0.1


class Progress:
    """Shown, with a cancel button, while its `with` block lasts."""

    def __init__(
        self,
        client: Client,
        title: str,
        token: types.ProgressToken | None = None,
    ) -> None:
        self._client = client
        self._title = title
        self._token = token
        self._bars = client.server.work_done_progress
        self._loop = asyncio.get_running_loop()
        self._cancelled: asyncio.Future[Any] = self._loop.create_future()
        self._over = threading.Event()
        self._reported = 0.0
        self._latest: types.WorkDoneProgressReport | None = None

    def __enter__(self) -> Self:
        if self._token is not None:
            self._begin(self._token)
        elif self._client.can("window.work_done_progress"):
            self._loop.call_later(_QUIET_SECONDS, lambda: background(self._create()))
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self._over.set()
        self._end()

    async def run(self, work: Callable[[], Result]) -> Result:
        """Do blocking work, and stop waiting for it if the user cancels."""
        waiting = asyncio.ensure_future(blocking(work))
        try:
            await asyncio.wait([waiting, self._cancelled], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiting.cancel()
        if self._cancelled.done():
            raise _cancellation()
        return waiting.result()

    def report(self, done: int, total: int, message: str) -> None:
        """Called from any thread. It raises, and so stops that thread, once nobody is waiting.

        A total of 0 is for work whose length is unknown.
        """
        if self._over.is_set():
            raise _cancellation()
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self._reported = time.monotonic()
            value = types.WorkDoneProgressReport(message=message)
            if total:
                value.message = f"{done:,} of {total:,}: {message}"
                value.percentage = 100 * done // total
            self._loop.call_soon_threadsafe(self._send, value)

    def report_pages(self, source: Path, done: int, total: int) -> None:
        self.report(done, total, f"OCR of {source.name}")

    async def _create(self) -> None:
        if self._over.is_set():
            return
        token = str(uuid.uuid4())
        params = types.WorkDoneProgressCreateParams(token=token)
        if await self._client.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, params) is REFUSED:
            return
        self._begin(token)
        if self._over.is_set():
            self._end()
        elif self._latest:  # It may be the only one for minutes, as during a download.
            self._send(self._latest)

    def _begin(self, token: types.ProgressToken) -> None:
        self._token = token
        begin = types.WorkDoneProgressBegin(title=self._title, cancellable=True)
        self._bars.begin(token, begin)
        self._bars.tokens[token].add_done_callback(lambda _: self._cancelled.set_result(None))

    def _send(self, value: types.WorkDoneProgressReport) -> None:
        self._latest = value
        if self._token is not None and not self._over.is_set():
            self._bars.report(self._token, value)

    def _end(self) -> None:
        if self._token is not None:
            self._bars.end(self._token, types.WorkDoneProgressEnd())
            self._bars.tokens.pop(self._token, None)


def _cancellation() -> OkfError:
    return OkfError("cancelled", "The work was cancelled.")
