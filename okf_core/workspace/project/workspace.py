"""A folder of sources. The command line, the server and the Python API all go through this."""

import functools
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar
from weakref import WeakValueDictionary

from okf_core.extract import source_text
from okf_core.extract.encoding import codec_of
from okf_core.fixes.sidecar import sidecar_path
from okf_core.model.analysis import Analysis
from okf_core.model.close_reading import CloseReading
from okf_core.model.errors import OkfError, Rejected
from okf_core.model.extraction import Extraction
from okf_core.model.options import LANGUAGES_WORDS, Options, languages_in
from okf_core.model.plan import Draft, Plan
from okf_core.render.ids import document_ids, section_ids
from okf_core.workspace.cache import disk_cache, editions, reading_views
from okf_core.workspace.cache.contents import Contents
from okf_core.workspace.files import absolute, read_source
from okf_core.workspace.project.config import Config
from okf_core.workspace.project.discovery import Discovery, Survey
from okf_core.workspace.project.root import config_for
from okf_core.workspace.workers.ocr_settings import CacheAccess, OcrSettings
from okf_core.workspace.workers.packing import collector_paused
from okf_core.workspace.workers.reading import wants_ocr

if TYPE_CHECKING:
    from okf_core.workspace.workers.pool import Pool

Item = TypeVar("Item", bound=Path | tuple[Any, ...])
Result = TypeVar("Result")
AnyPath = str | os.PathLike[str]
# Gets a source, how many of its scanned pages are read, and their number. It may raise to cancel.
PageProgress = Callable[[Path, int, int], None]

PASSWORD_VARIABLE = "OKF_PDF_PASSWORD"


class Workspace:
    """Plans that follow the files: each call notices what has changed. Safe across threads."""

    def __init__(
        self,
        config: Config,
        *,
        isolate: bool = False,
        jobs: int | None = None,
        pool: "Pool | None" = None,
        ask_password: Callable[[Path], str | None] | None = None,
        page_progress: PageProgress | None = None,
        max_depth: int | None = None,
        max_section_bytes: int | None = None,
        reference: AnyPath | None = None,
        pdf_outline: bool | None = None,
        encoding: str | None = None,
        figures: bool | None = None,
        ocr: bool | None = None,
        ocr_languages: str | Sequence[str] | None = None,
    ) -> None:
        counts = {"jobs": jobs, "max_depth": max_depth, "max_section_bytes": max_section_bytes}
        for name, count in counts.items():
            if count is not None and (type(count) is not int or count < 1):
                message = f"{name} must be a whole number from 1, not {count!r}."
                raise OkfError("bad-option", message)
        if encoding is not None and not (isinstance(encoding, str) and codec_of(encoding)):
            raise OkfError("bad-option", f"{encoding!r} is no encoding. One is windows-1252.")
        for name, switch in {"figures": figures, "ocr": ocr}.items():
            if not isinstance(switch, bool | None):
                raise OkfError("bad-option", f"{name} must be True or False, not {switch!r}.")
        if ocr_languages is not None and not languages_in(ocr_languages):
            raise OkfError("bad-option", f"ocr_languages must be {LANGUAGES_WORDS}.")
        given = {
            "max_depth": max_depth,
            "max_section_bytes": max_section_bytes,
            "reference": reference and str(absolute(reference)),
            "pdf_outline": pdf_outline,
            "encoding": encoding,
            "figures": figures,
            "ocr": ocr,
            "ocr_languages": ocr_languages and languages_in(ocr_languages),
        }
        self._overrides: dict[str, Any] = {k: v for k, v in given.items() if v is not None}
        self._isolate = isolate
        self._jobs = self._ocr_jobs = jobs
        self._page_progress = page_progress
        self._pool = pool
        self._owns_pool = pool is None
        self._ask_password = ask_password
        self._passwords: dict[Path, str] = {}
        self._protected_views: set[Path] = set()
        self._contents = Contents(lambda path: self.options(path).encoding)
        self._store = editions.Editions(self._contents, jobs, self.ocr)
        self._lock = threading.Lock()
        self._turns: WeakValueDictionary[Path, threading.RLock] = WeakValueDictionary()
        self._documents: dict[Path, str] = {}  # Ids that were worked out elsewhere.
        self.configure(config)

    @classmethod
    def open(cls, path: AnyPath = ".", **keywords: Any) -> Self:
        """The project around a path: the nearest folder with an okf.toml, else its own folder."""
        return cls(config_for(Path(path)), **keywords)

    def configure(self, config: Config) -> None:
        self.config = config
        self._discovery = Discovery(config, self._overrides.get("reference"))

    @property
    def root(self) -> Path:
        return self.config.root

    def close(self) -> None:
        if self._pool and self._owns_pool:
            self._pool.close()
        while self._protected_views:
            reading_views.remove_view(self._protected_views.pop())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Sources.

    def sources(self, *named: AnyPath) -> list[Path]:
        """Every source, or those in the named folders. A file that is named always counts."""
        return self.survey(*named).sources

    def survey(self, *named: AnyPath) -> Survey:
        """The same sources, and what else stands among them."""
        return self._discovery.survey(map(absolute, named or [self.root]))

    def is_source(self, path: AnyPath) -> bool:
        return self._discovery.is_source(absolute(path))

    def name(self, path: AnyPath) -> str:
        return self._discovery.name(absolute(path))

    def options(self, path: AnyPath) -> Options:
        return replace(self.config.options(self.name(path)), **self._overrides)

    def ocr(self, path: Path) -> OcrSettings | None:
        """How a source's scanned pages are read, if they are."""
        if not wants_ocr(path.name, options := self.options(path)):
            return None
        cache = disk_cache.cache_key, disk_cache.get, disk_cache.put, disk_cache.cache_folder
        return OcrSettings(options.ocr_languages, self._ocr_jobs, CacheAccess(*cache))

    def document_id(self, path: AnyPath) -> str:
        return self._documents.get(absolute(path)) or self._discovery.document_id(self.name(path))

    def document_ids(self, paths: Iterable[Path]) -> dict[Path, str]:
        """Unique among these sources."""
        names = {path: self.name(path) for path in paths}
        ids = document_ids(names.values())
        return {path: ids[name] for path, name in names.items()}

    def source_hash(self, path: AnyPath) -> str:
        return self._contents.hash(absolute(path))

    def fingerprint(self, path: AnyPath) -> str:
        """Changes with all that the source's plan depends on. Nothing is extracted for it."""
        path, options = absolute(path), self.options(path)
        states = (self._contents.state(path), self._sidecar_state(path))
        return disk_cache.cache_key(
            self.name(path), states, options, self._reference_state(options)
        )

    # What is not on disk.

    def set_text(self, path: AnyPath, text: str | None) -> None:
        """Use an editor's buffer for a text source or a sidecar; None goes back to the file."""
        if text is None:
            self._contents.unsaved.pop(absolute(path), None)
        else:
            self._contents.unsaved[absolute(path)] = text

    def text(self, path: AnyPath) -> str:
        """A text source as an editor shows it."""
        path = absolute(path)
        unsaved = self._contents.unsaved.get(path)
        return self.saved_text(path) if unsaved is None else unsaved

    def saved_text(self, path: AnyPath) -> str:
        """A text source as a build reads it. Raises Rejected."""
        path = absolute(path)
        return source_text(path.name, read_source(path), self.options(path).encoding)

    def set_password(self, path: AnyPath, password: str) -> None:
        self._passwords[absolute(path)] = password

    def password(self, path: AnyPath) -> str | None:
        return self._passwords.get(absolute(path)) or os.environ.get(PASSWORD_VARIABLE)

    def forget(self, path: AnyPath) -> None:
        """Free what is kept in memory of a source, but for its unsaved text and password."""
        self._store.forget(absolute(path))
        self._contents.forget(absolute(path))

    # From a source to its plan. Each raises Rejected.

    def extract(self, path: AnyPath) -> Extraction:
        path = absolute(path)
        with self._turn(path):
            return self._entry(path).extraction

    def draft(self, path: AnyPath) -> Draft:
        path = absolute(path)
        with self._turn(path):
            return self._draft(self._entry(path), self.options(path))

    def analyse(
        self,
        path: AnyPath,
        document: str | None = None,
        cancel: threading.Event | None = None,
        *,
        for_bodies: bool = False,
        codes: tuple[str, ...] | None = None,
        progress: PageProgress | None = None,
    ) -> Analysis:
        """The plan and findings of a source. Setting `cancel` ends the worker that reads it.

        Say `for_bodies` if concepts or blocks will be asked for next: a PDF is then read only once.
        Give `codes` if no other findings matter.
        """
        from okf_core.workspace.project.fixed_plan import plan_with_fixes

        path = absolute(path)
        with self._turn(path):
            options, name = self.options(path), self.name(path)
            closely = for_bodies or bool(options.max_section_bytes)
            entry = self._entry(path, cancel, closely, progress)
            draft = self._draft(entry, options, cancel)
            document = document or self.document_id(path)
            sidecar = self._sidecar_state(path)
            inputs = (entry.draft and entry.draft[0], name, document, sidecar, codes)
            if not entry.analysis or entry.analysis[0] != inputs:
                unsaved = self._contents.unsaved.get(sidecar_path(path))
                check_sizes = partial(self._check_sizes, path, entry)
                fixed = plan_with_fixes(path, name, draft, options, unsaved, check_sizes, codes)
                analysis = Analysis(
                    path,
                    fixed.plan,
                    fixed.findings,
                    section_ids(fixed.plan, document),
                    entry.source_hash,
                    version=entry.version,
                    sidecar_error=fixed.sidecar_error,
                    protected=entry.protected,
                    document=document,
                )
                entry.analysis = inputs, analysis
            return entry.analysis[1]

    def _check_sizes(
        self, path: Path, entry: editions.Edition, plan: Plan
    ) -> tuple[set[int], set[int]]:
        from okf_core.workspace.project.written_sizes import check_sizes

        so_far = Analysis(
            path, plan, (), (), entry.source_hash, version=entry.version, protected=entry.protected
        )
        return check_sizes(plan, entry.version, self.close_reading(so_far))

    def close_reading(self, analysis: Analysis) -> CloseReading:
        """The places and marks of a PDF's characters. Any other source has none."""
        if not analysis.plan.extraction.pages:
            return ()
        path = analysis.path
        with self._turn(path / "closely"):  # Fixes and pages needn't wait for it.
            return self._store.close_reading(analysis, self.password(path), self.run)

    def source_bytes(self, analysis: Analysis) -> bytes:
        """The bytes of a binary source, if they are still those that were analysed."""
        data = self._store.content(analysis.path, analysis.source_hash)
        assert isinstance(data, bytes)
        return data

    def reading_view(self, analysis: Analysis) -> Path:
        """The file that an editor shows for a source."""
        extraction = analysis.plan.extraction
        if not extraction.reading_view:
            return analysis.path
        if analysis.protected:
            self._protected_views.add(analysis.path)
        return reading_views.write_view(analysis.path, extraction.text)

    def page_image(self, path: AnyPath, page: int, scale: float) -> bytes:
        """A page as a PNG, standing as its boxes assume."""
        from okf_core.workspace.workers.page_image import page_png

        pages = self.extract(path).pages
        if not 1 <= page <= len(pages):
            raise OkfError("bad-argument", f"The source has no page {page}.")
        turn, skew = pages[page - 1].turn, pages[page - 1].skew
        return self.run(page_png, absolute(path), self.password(path), page, turn, skew, scale)

    # Work in other processes.

    def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        cancel: threading.Event | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Result:
        """Call a module-level function that may crash, or that isn't safe across threads."""
        if self._isolate:
            return self._workers().run(function, *arguments, cancel=cancel, progress=progress)
        with editions.in_process:
            return function(*arguments)

    def map(
        self,
        function: Callable[["Workspace", Item], Result],
        items: Iterable[Item],
        progress: PageProgress | None = None,
    ) -> Iterator[tuple[Item, Result | Rejected]]:
        """Call a module-level function for each item, in workers, and yield the results in order.

        An item is a source's path, or a tuple that starts with one. The function gets a workspace
        that sees that source as this one does.
        """
        pool, items = self._workers(), list(items)
        jobs = pool.jobs if len(items) == 1 else 1

        def call(item: Item, cancel: threading.Event | None = None) -> Result:
            path = absolute(_path_of(item))
            texts = {at: self._contents.unsaved.get(at) for at in (path, sidecar_path(path))}
            source = (path, self.document_id(path), self.password(path), texts)
            settings = (self.config, {**self._overrides, "jobs": jobs}, pool.jobs)
            arguments, told = (settings, source, function, item), self._told(path, progress)
            result: Result = pool.run(_in_worker, *arguments, cancel=cancel, progress=told)
            return result

        for item, outcome in pool.map(call, items):
            while isinstance(outcome, Rejected) and self._got_password(_path_of(item), outcome):
                ((_, outcome),) = pool.map(call, [item])
            yield item, outcome

    def _workers(self) -> "Pool":
        from okf_core.workspace.workers.pool import Pool

        with self._lock:
            self._pool = self._pool or Pool(self._jobs)
            return self._pool

    def _worker(
        self, cancel: threading.Event | None, progress: Callable[[int, int], None] | None = None
    ) -> editions.Runner | None:
        run = functools.partial(self.run, cancel=cancel, progress=progress)
        return run if self._isolate else None

    def _told(self, path: Path, progress: PageProgress | None) -> Callable[[int, int], None] | None:
        progress = progress or self._page_progress
        return functools.partial(progress, path) if progress else None

    def _turn(self, path: Path) -> threading.RLock:
        """Two threads that want one source share the work instead of doubling it."""
        with self._lock:
            return self._turns.setdefault(path, threading.RLock())

    def _entry(
        self,
        path: Path,
        cancel: threading.Event | None = None,
        closely: bool = False,
        progress: PageProgress | None = None,
    ) -> editions.Edition:
        worker = self._worker(cancel, self._told(path, progress))
        while True:
            try:
                return self._store.entry(path, self.password(path), worker, closely)
            except Rejected as rejection:
                if not self._got_password(path, rejection):
                    raise

    def _got_password(self, path: Path, rejection: Rejected) -> bool:
        locked = rejection.wants_password(path)
        password = self._ask_password(path) if locked and self._ask_password else None
        if password:
            self.set_password(path, password)
        return bool(password)

    def _draft(
        self, entry: editions.Edition, options: Options, cancel: threading.Event | None = None
    ) -> Draft:
        state, worker = self._reference_state(options), self._worker(cancel)

        def reference() -> Extraction | None:
            if not (options.reference and state):
                return None
            try:
                return self._store.reference(self.root / options.reference, state, self.run)
            except Rejected as rejection:
                message = f"The reference {options.reference} can't be used. {rejection.message}"
                raise Rejected("bad-reference", message) from None

        return editions.draft_of(entry, options, state, reference, worker)

    def _reference_state(self, options: Options) -> str | None:
        if not options.reference:
            return None
        path = absolute(self.root / options.reference)
        return f"{self._contents.state(path)} {self.options(path).encoding}"

    def _sidecar_state(self, path: Path) -> str:
        return self._contents.state(sidecar_path(path))


def _path_of(item: Path | tuple[Any, ...]) -> Path:
    return item if isinstance(item, Path) else Path(item[0])


def _in_worker(
    settings: tuple[Config, dict[str, Any], int],
    source: tuple[Path, str, str | None, dict[Path, str | None]],
    function: Callable[[Workspace, Item], Result],
    item: Item,
) -> Result:
    config, keywords, ocr_jobs = settings
    path, document, password, texts = source
    with collector_paused(), Workspace(config, **keywords) as workspace:
        workspace._documents[path], workspace._ocr_jobs = document, ocr_jobs
        if password:
            workspace.set_password(path, password)
        for at, text in texts.items():
            workspace.set_text(at, text)
        try:
            return function(workspace, item)
        finally:
            workspace.forget(path)  # Or the collector would go through all its lines to free them.
