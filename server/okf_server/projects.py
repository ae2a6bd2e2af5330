"""The projects that the editor's files belong to, each following its okf.toml."""

import asyncio
import functools
from collections import OrderedDict
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.model.errors import FileError
from okf_core.workspace import (
    CONFIG_NAME,
    Config,
    Editor,
    Pool,
    Workspace,
    find_root,
    load_config,
    reachable,
    sidecar_path,
)

if TYPE_CHECKING:
    from okf_core.workspace import Asker

_IDLE_PROJECTS = 8


def stamp(path: Path) -> tuple[int, ...] | None:
    try:
        found = reachable(path).stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class ServedProject:
    def __init__(
        self, root: Path, urgent: Pool, bulk: Pool, configured: Callable[[Path], None]
    ) -> None:
        """`configured` gets the root whenever its okf.toml has been read anew."""
        self.root = root
        self._configured = configured
        self.workspace = Workspace(Config(root), isolate=True, pool=urgent)
        # Work on all sources has its own workers, so an open document never waits in its queue.
        self.bulk = Workspace(Config(root), isolate=True, pool=bulk)
        self.editor = Editor(self.workspace)
        self.error: FileError | None = None
        self.revision = 0  # Grows whenever the answer to a question may have changed.
        self.indexing: asyncio.Task[None] | None = None
        self.models: set[str] = set()  # Those that a question has loaded.
        self._config_stamp: object = None
        self._passwords: dict[Path, str] = {}
        self._edits: dict[Path, int] = {}

    @property
    def config(self) -> Config:
        return self.workspace.config

    @functools.cached_property
    def asker(self) -> "Asker":
        from okf_core.workspace import Asker

        return Asker.of_project(self.bulk)

    def follow_config(self) -> None:
        """Read okf.toml again if it has changed.

        While okf.toml is wrong, the last settings that were right stay in force.
        """
        path = self.root / CONFIG_NAME
        if (found := stamp(path)) == self._config_stamp:
            return
        self._config_stamp, self.error = found, None
        try:
            config = load_config(self.root) if found else Config(self.root)
        except FileError as error:
            self.error = error
            config = self.config if self.config.path else Config(self.root, path)
        self.workspace.configure(config)
        self.bulk.configure(config)
        self.revision += 1
        self._configured(self.root)

    def set_text(self, source: Path, text: str | None) -> None:
        self.workspace.set_text(source, text)
        self.bulk.set_text(source, text)
        self.revision += 1
        if text is None:
            self._edits.pop(source, None)
        else:
            self._edits[source] = self.revision

    def set_password(self, source: Path, password: str) -> None:
        self._passwords[source] = password
        self.workspace.set_password(source, password)
        self.bulk.set_password(source, password)
        self.revision += 1

    def inputs(self, source: Path) -> object:
        """A value that stands for all that a source's plan depends on.

        Changes whenever the source's plan may. No file is read for it.
        """
        options = self.workspace.options(source)
        reference = options.reference and stamp(self.root / options.reference)
        unsaved = self._edits.get(source), self._passwords.get(source)
        return self.root, options, stamp(source), stamp(sidecar_path(source)), reference, unsaved

    def as_saved(self) -> Workspace:
        """The project without unsaved text, on workers that end when it is closed."""
        if self.error:
            raise self.error
        workspace = Workspace(self.config, isolate=True)
        for source, password in self._passwords.items():
            workspace.set_password(source, password)
        return workspace

    def close(self) -> None:
        self.workspace.close()
        self.bulk.close()


class Projects:
    def __init__(self, configured: Callable[[Path], None]) -> None:
        self._configured = configured
        self.folders: list[Path] = []  # The editor's workspace folders.
        self._projects: OrderedDict[Path, ServedProject] = OrderedDict()
        bulk = Pool()
        self._pools = Pool(bulk.jobs + 1), bulk  # A spare worker draws pages while others read.

    def all(self) -> list[ServedProject]:
        return list(self._projects.values())

    def of(self, path: Path) -> ServedProject:
        """That of the nearest okf.toml, else of the workspace folder, else of the file's folder."""
        around = (folder for folder in self.folders if path.is_relative_to(folder))
        root = find_root(path) or max(around, key=lambda folder: len(folder.parts), default=None)
        root = root or (path if path.is_dir() else path.parent)
        if root not in self._projects:
            self._projects[root] = ServedProject(root, *self._pools, self._configured)
        self._projects.move_to_end(root)
        self._projects[root].follow_config()
        return self._projects[root]

    def prune(self, in_use: Collection[ServedProject]) -> None:
        idle = [project for project in self.all() if project not in in_use]
        for project in idle[:-_IDLE_PROJECTS]:
            self._projects.pop(project.root).close()

    def close(self) -> None:
        for pool in self._pools:
            pool.close()
        for project in self.all():
            project.close()
