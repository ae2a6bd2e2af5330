"""All that the server knows: open documents, their projects and their plans."""

import asyncio
import functools
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from okf_core.model.errors import OkfError
from okf_core.workspace import (
    VIEW_SUFFIX,
    cache_folder,
    is_binary,
    remove_cached,
    source_of_view,
)
from okf_server.arguments import Arguments, AskedQuestion, bad
from okf_server.catalogue import Catalogue
from okf_server.client import Client
from okf_server.documents import Document, Role, role_of
from okf_server.planner import Outcome, Planner
from okf_server.projects import Projects, ServedProject
from okf_server.publisher import Publisher
from okf_server.snapshot import Snapshot
from okf_server.text import Text, saved_text
from okf_server.wire import Json

Diagnose = Callable[["Session", Document], Awaitable[list[Json] | None]]


class Session:
    def __init__(self, client: Client, diagnose: Diagnose) -> None:
        self.client = client
        self.projects = Projects(client.sources_changed)
        self.planner = Planner(client, self.projects.of, self._plan_changed)
        self.documents: dict[Path, Document] = {}  # The open ones.
        self.publisher = Publisher(
            client, self.documents, self.document, functools.partial(diagnose, self)
        )
        self.catalogues: dict[ServedProject, Catalogue] = {}
        self.inspected: set[Path] = set()  # Served because a command named them.
        self.pages: dict[Path, AskedQuestion] = {}  # What each payload page answers.
        self.stirred = asyncio.Event()  # Set when something may have changed.

    def uri(self, path: Path) -> str:
        return self.documents[path].uri if path in self.documents else path.as_uri()

    def source_of(self, path: Path) -> Path:
        """The source behind a reading view, which an open one remembers if the cache is deleted."""
        if path.suffix == VIEW_SUFFIX and path in self.documents:
            return self.documents[path].source
        return source_of_view(path) or path

    def document(self, path: Path) -> Document:
        """The open document, else the file as it is saved, with its present role."""
        document = self.documents.get(path)
        if document is None:
            text = Text("" if is_binary(path.name) else saved_text(path), self.client.encoding)
            document = Document(path, path.as_uri(), text)
        project = self.projects.of(document.home)
        basis = (project, project.config, path in self.inspected)
        if document.basis != basis:
            self._release(document)
            document.project, document.basis = project, basis
            document.role = role_of(document, path in self.inspected, self.client.only_projects)
            self._lend(document)
        return document

    def edit(self, document: Document, text: Text, version: int) -> None:
        document.text, document.version = text, version
        self._lend(document)
        if document.role is Role.SIDECAR:
            saved = Text(saved_text(document.path), self.client.encoding)
            document.unsaved = not saved.matches(document.text)

    def close(self, path: Path) -> None:
        if document := self.documents.pop(path, None):
            self._release(document)
            if document.role is Role.SOURCE:
                self.planner.drop(document.source)

    async def snapshot(self, path: Path) -> Snapshot:
        """The plan of a source or reading view, if the editor shows the text that was planned."""
        snapshot = await self.planner.current(self.source_of(path))
        view = self.documents.get(snapshot.shown) if snapshot.shown != snapshot.source else None
        if view and not view.text.matches(snapshot.text):
            raise OkfError(
                "view-changed",
                f"This is no longer the text of {snapshot.source.name}. Reload the file, without "
                "saving: a reading view can't be edited, and changes when its source does.",
            )
        return snapshot

    async def complete(self, path: Path) -> Snapshot:
        """Like `snapshot`, but waits for the cells of tables and for their findings."""
        await self.planner.complete(self.source_of(path))
        return await self.snapshot(path)

    async def inspect(self, path: Path) -> Snapshot:
        """The plan of a file that the user calls a source. It is served from now on."""
        known = path in self.inspected
        self.inspected.add(path)
        try:
            document = self.document(path)
            if document.role not in (Role.SOURCE, Role.BINARY):
                raise OkfError("not-a-source", f"{path.name} is not a source document.")
            return await self.planner.current(document.source)
        except OkfError:
            if not known:
                self.inspected.discard(path)
            raise

    def project(self, arguments: Arguments) -> ServedProject:
        """The one that a command is about."""
        if arguments.optional("uri", str):
            path = arguments.path()
            if path in self.pages:
                return self.pages[path].project
            return self.projects.of(self.source_of(path))
        near = (*self.projects.folders, *(found.source for found in self.documents.values()))
        if not near:
            raise bad("No folder or document is open. Pass the `uri` of one.")
        return self.projects.of(near[0])

    def catalogue(self, project: ServedProject) -> Catalogue:
        """The catalogue of a project.

        From the first call on, all of the project's sources are watched.
        """
        if project not in self.catalogues:
            self.catalogues[project] = Catalogue(
                project, self.client, self.planner, self.stirred, self.announce
            )
        return self.catalogues[project]

    async def watch(self, project: ServedProject) -> None:
        """Have the project's revision follow all of its sources, open or not."""
        if project not in self.catalogues:
            await self.catalogue(project).survey()

    def announce(self, source: Path, shown: Path) -> None:
        self.client.notify("okf/planChanged", {"uri": self.uri(shown), "source": self.uri(source)})

    def prune(self) -> None:
        """Free what no open document needs."""
        self.planner.prune({document.source for document in self.documents.values()})
        projects = {document.project for document in self.documents.values()}
        self.projects.prune({*projects, *self.catalogues, *self.planner.held().values()})

    @functools.cached_property
    def page_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=cache_folder("pages"))).resolve()

    def end(self) -> None:
        """Close the projects.

        Payload pages go too, since they may quote a source that has a password.
        """
        self.projects.close()
        if "page_folder" in vars(self):
            remove_cached(self.page_folder)

    def _plan_changed(self, source: Path, outcome: Outcome) -> None:
        shown = outcome.shown if isinstance(outcome, Snapshot) else source
        self.publisher.renew(shown)
        self.announce(source, shown)
        if shown in self.documents:
            self.client.refresh()
        self.stirred.set()

    def _lend(self, document: Document) -> None:
        if _is_buffer(document):
            document.project.set_text(document.path, document.text.content)

    def _release(self, document: Document) -> None:
        if _is_buffer(document):
            document.project.set_text(document.path, None)


def _is_buffer(document: Document) -> bool:
    """Whether the engine plans from this document's text, and not from a file."""
    is_open = document.version is not None
    return is_open and document.role is Role.SOURCE and document.source == document.path
