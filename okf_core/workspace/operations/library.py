"""A bundle or a project as an agent uses it: for a long time, while its files change."""

import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

from okf_core.bundle.reading import is_root, read_bundle
from okf_core.consume.browse.outline import outline
from okf_core.consume.browse.reading import read
from okf_core.model.errors import OkfError
from okf_core.model.payload import Payload, QueryOptions
from okf_core.workspace.files import absolute
from okf_core.workspace.operations.consume import Asker
from okf_core.workspace.project.config import CONFIG_NAME
from okf_core.workspace.project.root import config_for
from okf_core.workspace.project.workspace import Workspace

Result = TypeVar("Result")

_BUILD_PATIENCE = 5  # Seconds to wait while a build moves its files into place.
_PAUSE = 0.1


class Library:
    """Each call sees the concepts and okf.toml as they are then. Safe across threads.

    Opening is quick, and reads no source. The first call, or `prepare`, makes the index.
    """

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is a bundle, or has an okf.toml. Without it, the project is the current one."""
        self._folder = absolute(folder or Path())
        self._workspace: Workspace | None = None
        self._asker: Asker | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        self.activity: str | None = None  # What a call is waiting for.
        config = config_for(self._folder)
        is_project = folder is None or (self._folder / CONFIG_NAME).is_file()
        if is_project and not is_root(self._folder):
            if not config.path and config.root in (Path.home(), Path(config.root.anchor)):
                # Some clients start servers there, and nobody means all of their files.
                message = f"{config.root} is no project. Name a bundle, or a folder with okf.toml."
                raise OkfError("not-a-project", message)
            self._workspace = Workspace(config, isolate=True)
        else:
            _after_any_build(lambda: next(read_bundle(self._folder), None))

    def prepare(self) -> None:
        """Make the index and any vectors ahead of the first call, which will report any failure."""
        with contextlib.suppress(OkfError, OSError):
            self._current(lambda asker, usual: asker.prepare(usual, self._progress))

    def search(
        self,
        question: str,
        source: str | list[str] | None = None,
        k: int | None = None,
        budget: int | None = None,
    ) -> Payload:
        def asked(asker: Asker, usual: QueryOptions) -> Payload:
            options = _with(usual, source=source or None, k=k, budget=budget)
            asker.prepare(options, self._progress)
            return asker.consume(question, options)

        return self._current(asked)

    def read(self, concept: str, offset: int = 0) -> dict[str, Any]:
        return self._current(
            lambda asker, usual: asker.look(lambda ix: read(ix, concept, offset, usual.budget))
        )

    def outline(
        self, source: str | list[str] | None = None, concept: str | None = None, offset: int = 0
    ) -> dict[str, Any]:
        def listed(asker: Asker, usual: QueryOptions) -> dict[str, Any]:
            globs = _with(usual, source=source or None).source
            return asker.look(lambda index: outline(index, globs, concept, offset, usual.budget))

        return self._current(listed)

    def close(self) -> None:
        """Stop indexing at the next file, and end any worker processes."""
        self._is_closed = True
        if self._workspace:
            self._workspace.close()
        with self._lock:
            if self._asker:
                self._asker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _current(self, task: Callable[[Asker, QueryOptions], Result]) -> Result:
        with self._lock:
            self._stop_if_closed()
            config = config_for(self._folder)
            if self._workspace and config != self._workspace.config:
                self._workspace.configure(config)
            try:
                return task(_after_any_build(self._refreshed), config.query)
            finally:
                self.activity = None

    def _refreshed(self) -> Asker:
        if self._workspace:
            self._asker = self._asker or Asker.of_project(self._workspace)
        if self._asker:
            self._asker.refresh(self._progress)
        else:
            self._asker = Asker.of_bundle(self._folder, self._progress)
        return self._asker

    def _progress(self, done: int, total: int, name: str) -> None:
        self._stop_if_closed()
        self.activity = f"{done:,} of {total:,}: {name}" if total else name

    def _stop_if_closed(self) -> None:
        if self._is_closed:
            raise OkfError("cancelled", "The server is stopping.")


def _with(usual: QueryOptions, **given: Any) -> QueryOptions:
    return replace(usual, **{name: value for name, value in given.items() if value is not None})


def _after_any_build(task: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + _BUILD_PATIENCE
    while True:
        try:
            return task()
        except OkfError as error:
            if error.code != "unfinished-bundle" or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE)
