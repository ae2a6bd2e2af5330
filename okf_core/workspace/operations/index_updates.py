"""Keep an index in step with a bundle on disk, or with a project's current plans."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core import disk
from okf_core.bundle.reading import concept_files, is_root, read_concept, require_finished
from okf_core.consume.index.database import Index
from okf_core.consume.index.words import encodable
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError, Rejected
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import stamp_of

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import PageProgress, Workspace

Progress = Callable[[int, int, str], None]

_WORTH_WORKERS = 8  # Changed sources. Fewer are likely planned already, in this process.


class BundleIndex:
    """Kept in the cache, or in memory where the cache can't be written."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = (
            disk_cache.cache_dir() / "indexes" / disk_cache.cache_key("index", str(root.resolve()))
        )
        self.index = Index()
        self._is_cached = False

    def refresh(self, progress: Progress | None = None) -> None:
        names = concept_files(self._root)
        try:
            if not self._is_cached:
                self._open_cached()
            self._update(names, progress)
        except sqlite3.Error:
            self.discard()
            self._update(names, progress)
        with self.index.reading():
            if not self.index.catalog.entries and not is_root(self._root):
                message = f"{self._root} holds no concepts. `okf build` writes a bundle."
                raise OkfError("not-a-bundle", message)

    def protected(self) -> set[str]:
        """No source is: whoever built the bundle has put its text on the disk."""
        return set()

    def discard(self) -> None:
        """Give up a cached index that is damaged or can't grow. The next process starts anew."""
        self.index.close()
        self.index = Index()
        disk_cache.remove_cached(self._folder)

    def _open_cached(self) -> None:
        self._is_cached = True
        with contextlib.suppress(OSError):
            (disk_cache.cache_folder("indexes") / self._folder.name).mkdir(exist_ok=True)
            self.index.close()
            self.index = Index(self._folder / "index.sqlite")

    def _update(self, names: list[str], progress: Progress | None) -> None:
        stamps = {name: (s := stamp_of(self._root / name)) and str(s) for name in names}
        with self.index.reading():
            known = {name: stamp for name, (stamp, _) in self.index.files().items()}
        before = self.index.size()
        if stamps != known or not all(stamps.values()):
            with self.index.writing():
                self._read_changed(
                    {name: stamp or None for name, stamp in stamps.items()}, progress
                )
        disk_cache.used(self._folder, max(0, self.index.size() - before))

    def _read_changed(self, stamps: dict[str, str | None], progress: Progress | None) -> None:
        known = self.index.files()  # Again, since another process may just have done the work.
        doubtful = [n for n, stamp in stamps.items() if not stamp or stamp != known.get(n, [0])[0]]
        seen, changed = {}, {}
        for done, name in enumerate(doubtful, 1):
            if name != encodable(name):
                message = f"The name of {self._root / name} is not UTF-8. Rename the file."
                raise OkfError("bad-file-name", message)
            seen[name] = stamps[name], disk_cache.content_hash(disk.read(self._root / name))
            if name not in known or seen[name][1] != known[name][1]:
                changed[name] = read_concept(self._root, name)
            if progress:
                progress(done, len(doubtful), name)
        require_finished(self._root)
        gone = known.keys() - stamps.keys()
        removed = [name.removesuffix(".md") for name in gone | (changed.keys() & known.keys())]
        self.index.update(filter(None, changed.values()), removed)
        self.index.note_files(seen, gone)


class ProjectIndex:
    """Kept in memory only: it holds unsaved text, and that of protected PDFs."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.index = Index()
        self._states: dict[Path, object] = {}
        self._hashes: dict[Path, dict[str, int]] = {}  # Of each source's concepts, by id.

    def refresh(self, progress: Progress | None = None) -> None:
        documents = self._workspace.document_ids(self._workspace.sources())
        states = {path: self._state(path, document) for path, document in documents.items()}
        for path in self._states.keys() - states.keys():
            self._replace(path, [])
            del self._states[path], self._hashes[path]
        changed = [(p, documents[p]) for p in states if states[p] != self._states.get(p)]

        def at_page(path: Path, read: int, pages: int) -> None:
            if progress:
                progress(read, pages, f"OCR of {path.name}")

        for done, (path, concepts) in enumerate(self._rendered(changed, at_page), 1):
            self._replace(path, concepts)
            self._states[path] = states[path]
            if progress:
                progress(done, len(changed), self._workspace.name(path))

    def protected(self) -> set[str]:
        """The sources that were opened with a password."""
        return {self._workspace.name(p) for p in self._states if self._workspace.password(p)}

    def _state(self, path: Path, document: str) -> object:
        try:
            return self._workspace.fingerprint(path), document, self._workspace.password(path)
        except Rejected as rejection:
            return rejection.code

    def _rendered(
        self, sources: list[tuple[Path, str]], at_page: "PageProgress"
    ) -> Iterator[tuple[Path, list[Concept]]]:
        """A source that a build would reject has no concepts."""
        if len(sources) >= _WORTH_WORKERS or any(self._workspace.ocr(path) for path, _ in sources):
            for (path, _), outcome in self._workspace.map(_concepts, sources, at_page):
                yield path, [] if isinstance(outcome, Rejected) else outcome
        else:
            yield from ((source[0], _concepts(self._workspace, source)) for source in sources)

    def _replace(self, path: Path, concepts: list[Concept]) -> None:
        old = self._hashes.get(path, {})
        new = {concept.id: hash(concept) for concept in concepts}
        removed = old.keys() - new.keys()
        for other, hashes in self._hashes.items() if removed else ():
            if other != path:  # After a rename, an id may already have passed to another source.
                removed -= hashes.keys()
        if new != old:
            with self.index.writing():
                self.index.update((c for c in concepts if new[c.id] != old.get(c.id)), removed)
        self._hashes[path] = new


def _concepts(workspace: "Workspace", source: tuple[Path, str]) -> list[Concept]:
    from okf_core.workspace.project.concepts import concepts_of

    try:
        return concepts_of(workspace, workspace.analyse(*source, for_bodies=True))
    except Rejected:
        return []
