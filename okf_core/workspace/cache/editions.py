"""Extractions and drafts: from memory, else from the cache, else made here or in a worker."""

import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol, TypeVar

from okf_core.model.analysis import Analysis
from okf_core.model.block import Block, DeferredBlocks
from okf_core.model.close_reading import CloseReading
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.cache.contents import Contents
from okf_core.workspace.files import stamp_of
from okf_core.workspace.workers import packing, reading
from okf_core.workspace.workers.ocr_settings import OcrSettings
from okf_core.workspace.workers.process import EXHAUSTED

_KEPT_BYTES = 160 * 1024 * 1024  # The source used last stays, whatever its size.
_ENTRY_BYTES = 20_000
_LINE_BYTES = 600  # Besides its text.
_PLACED_CHARACTER_BYTES = 10  # A character of a PDF, with room for its close reading.
_CACHED_TEXT_BYTES = 32 * 1024  # Less text is read again as quickly as it is looked up.
_ISOLATED_TEXT_BYTES = 2 * 1024 * 1024


Result = TypeVar("Result")


class Runner(Protocol):
    def __call__(self, function: Callable[..., Result], /, *arguments: object) -> Result: ...


@dataclass
class Edition:
    """One edition of a source, with the latest things made from it."""

    source_hash: str
    key: str
    extraction: Extraction
    protected: bool
    cached: bool
    costly: bool  # Whether work on it belongs in a worker.
    draft: tuple[str, Draft] | None = None
    analysis: tuple[object, Analysis] | None = None
    close_reading: CloseReading = ()

    @property
    def version(self) -> str:
        """As in `Analysis`: it changes with the bytes, and with how they are read."""
        return self.key[:16]

    @cached_property
    def size(self) -> int:
        """Roughly the bytes of memory that it holds."""
        lines = self.extraction.lines
        each = _PLACED_CHARACTER_BYTES if self.extraction.pages else 1
        return (
            _ENTRY_BYTES + _LINE_BYTES * len(lines) + each * sum(len(line.text) for line in lines)
        )


# PDFium is not thread-safe.
in_process = threading.RLock()


class Editions:
    def __init__(
        self,
        contents: Contents,
        jobs: int | None,
        ocr_of: Callable[[Path], OcrSettings | None],
    ) -> None:
        self._ocr_of = ocr_of
        self._contents = contents
        self._jobs = jobs
        self._lock = threading.Lock()
        self._entries: OrderedDict[Path, Edition] = OrderedDict()
        self._size = 0
        self._failed: dict[Path, tuple[str, Rejected]] = {}
        self._reference: tuple[str, Extraction] | None = None

    def entry(
        self, path: Path, password: str | None, worker: Runner | None, closely: bool
    ) -> Edition:
        """With `closely`, a PDF that has to be read gets its close reading in the same pass."""
        source_hash = self._contents.hash(path)
        key = self._key(path, source_hash)
        with self._lock:
            if (entry := self._entries.get(path)) and entry.key == key:
                self._entries.move_to_end(path)
                return entry
        if (failed := self._failed.get(path)) and failed[0] == key:
            raise Rejected(failed[1].code, failed[1].message)
        try:
            with packing.collector_paused():
                entry = _from_cache(key, source_hash) or self._read(path, password, worker, closely)
        except Rejected as rejection:
            self.forget(path)
            if rejection.code in EXHAUSTED:
                self._failed[path] = key, rejection
            raise
        self._keep(path, entry)
        return entry

    def close_reading(self, analysis: Analysis, password: str | None, run: Runner) -> CloseReading:
        """That of the edition which was analysed.

        A protected PDF's stays in memory, since the widths of letters give its text away.
        """
        path, source_hash = analysis.path, analysis.source_hash
        entry = self._entries.get(path)
        entry = entry if entry and entry.version == analysis.version else None
        if entry and entry.close_reading:
            return entry.close_reading
        with packing.collector_paused():
            if packed := disk_cache.get(_close_key(analysis.version)):
                found: CloseReading = pickle.loads(packed)
            else:
                if not self._key(path, source_hash).startswith(analysis.version):
                    raise Rejected("source-changed", "Its options have changed. Try again.")
                content = self._source(path, self.content(path, source_hash), password, True)
                found = run(reading.read_closely, content, analysis.protected)
                if not analysis.protected:
                    disk_cache.put(_close_key(analysis.version), packing.pack_close_reading(found))
        if entry:
            entry.close_reading = found
        return found

    def reference(self, path: Path, source_hash: str, run: Runner) -> Extraction:
        """The extraction of a reference.

        The last one is kept, since each edit of a text source needs it again.
        """
        kept, key = self._reference, self._key(path, source_hash)
        if not kept or kept[0] != key:
            encoding = self._contents.encoding_of(path)
            kept = self._reference = key, run(reading.read_reference_file, path, encoding)
        return kept[1]

    def forget(self, path: Path) -> None:
        self._failed.pop(path, None)
        with self._lock:
            self._drop(path)

    def content(self, path: Path, source_hash: str) -> bytes | str:
        """That of one edition. Raises Rejected if the source has changed since."""
        file_state = self._contents.snapshot(path)
        if file_state.hash != source_hash:
            raise Rejected("source-changed", "The file changed while it was read. Try again.")
        return file_state.data

    def _key(self, path: Path, source_hash: str) -> str:
        encoding = None if reading.is_binary(path.name) else self._contents.encoding_of(path)
        recogniser = None
        if ocr := self._ocr_of(path):
            from okf_core.extract.ocr.tesseract import find_program

            program = find_program()
            recogniser = ocr.languages, program and stamp_of(Path(program))
        suffix = path.suffix.lower()
        return disk_cache.cache_key("extraction", suffix, source_hash, encoding, recogniser)

    def _source(
        self, path: Path, data: bytes | str, password: str | None, closely: bool
    ) -> reading.SourceData:
        encoding, ocr = self._contents.encoding_of(path), self._ocr_of(path)
        # A protected scan has no cache, so a second pass would be all its OCR again.
        closely = closely or bool(ocr)
        return reading.SourceData(path.name, data, password, self._jobs, encoding, closely, ocr)

    def _read(
        self, path: Path, password: str | None, worker: Runner | None, closely: bool
    ) -> Edition:
        file_state = self._contents.snapshot(path)
        content = self._source(path, file_state.data, password, closely)
        saved, binary = isinstance(file_state.data, bytes), reading.is_binary(path.name)
        costly = binary or (saved and len(file_state.data) > _ISOLATED_TEXT_BYTES)
        packed = None
        if worker and costly:
            packed, protected, close = worker(reading.read_packed, content)
            extraction = packing.unpack_extraction(packed)
        elif binary:
            with in_process:
                extraction, protected, close = reading.read(content)
        else:
            extraction, protected, close = reading.read(content)
        key = self._key(path, file_state.hash)
        cached = saved and not protected and (binary or len(file_state.data) > _CACHED_TEXT_BYTES)
        if cached:
            disk_cache.put(key, packed or packing.pack_extraction(extraction))
        entry = Edition(
            file_state.hash, key, extraction, protected, cached, costly, close_reading=close
        )
        if cached and close:
            disk_cache.put(_close_key(entry.version), packing.pack_close_reading(close))
        return entry

    def _keep(self, path: Path, entry: Edition) -> None:
        with self._lock:
            self._drop(path)
            self._entries[path] = entry
            self._size += entry.size
            while self._size > _KEPT_BYTES and len(self._entries) > 1:
                self._drop(next(iter(self._entries)))

    def _drop(self, path: Path) -> None:
        if entry := self._entries.pop(path, None):
            self._size -= entry.size


def draft_of(
    entry: Edition,
    options: Options,
    reference_hash: str | None,
    reference: Callable[[], Extraction | None],
    worker: Runner | None,
) -> Draft:
    planning = replace(options, figures=False)  # Pictures change no plan.
    key = disk_cache.cache_key("draft", entry.key, planning, reference_hash)
    if entry.draft and entry.draft[0] == key:
        return entry.draft[1]
    extraction = entry.extraction
    with packing.collector_paused():
        if entry.cached and (packed := disk_cache.get(key)):
            blocks = _cached_blocks(entry, partial(reading.lay_out_blocks, extraction))
            entry.draft = key, packing.unpack_draft(packed, extraction, blocks)
            return entry.draft[1]
        if worker and entry.costly:
            source = entry.cached and disk_cache.get(entry.key)
            source = source or packing.pack_extraction(extraction)
            packed, packed_blocks = worker(reading.weigh_packed, source, options, reference())
            blocks = DeferredBlocks(partial(packing.unpack_blocks, packed_blocks))
            draft = packing.unpack_draft(packed, extraction, blocks)
            if entry.cached:
                disk_cache.put(_blocks_key(entry), packed_blocks)
        else:
            draft, packed = reading.weigh(extraction, options, reference()), None
            if entry.cached:
                draft = replace(draft, blocks=_cached_blocks(entry, partial(tuple, draft.blocks)))
        if entry.cached:
            disk_cache.put(key, packed or packing.pack_draft(draft))
    entry.draft = key, draft
    return draft


def _cached_blocks(entry: Edition, make: Callable[[], Sequence[Block]]) -> DeferredBlocks:
    """Blocks have a cache entry of their own, which an outline neither reads nor writes."""
    key = _blocks_key(entry)

    def found() -> Sequence[Block]:
        if packed := disk_cache.get(key):
            return packing.unpack_blocks(packed)
        with packing.collector_paused():
            blocks = tuple(make())
            disk_cache.put(key, packing.pack_blocks(blocks))
        return blocks

    return DeferredBlocks(found)


def _blocks_key(entry: Edition) -> str:
    return disk_cache.cache_key("blocks", entry.key)


def _close_key(version: str) -> str:
    return disk_cache.cache_key("close reading", version)


def _from_cache(key: str, source_hash: str) -> Edition | None:
    if not (packed := disk_cache.get(key)):
        return None
    extraction = packing.unpack_extraction(packed)
    return Edition(source_hash, key, extraction, False, cached=True, costly=extraction.reading_view)
