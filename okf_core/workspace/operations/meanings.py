"""The embedding models that questions have asked for, with their vectors in the cache."""

import contextlib
from collections.abc import Collection
from typing import TYPE_CHECKING

from okf_core.consume.index.database import Index
from okf_core.consume.rank.ranking import Nearest
from okf_core.model.extras import require_extra
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.operations.index_updates import Progress

if TYPE_CHECKING:
    from pathlib import Path

    from okf_core.consume.meaning.nearest import Meaning

# Raise it when the same text gets another vector. Vectors are too costly to lose at each upgrade.
_RECIPE = 1
_STORE = "vectors.sqlite"


class Meanings:
    def __init__(self) -> None:
        self._loaded: dict[str, tuple[Meaning, Path]] = {}

    def load(self, model: str, progress: Progress | None) -> None:
        """Safe across threads. A download is progress of 0 of 0."""
        if model not in self._loaded:
            self._loaded.setdefault(model, _load(model, progress or (lambda *_: None)))

    def nearest(
        self, model: str, index: Index, private: Collection[str], progress: Progress | None
    ) -> Nearest:
        """Load the model, and embed what it hasn't seen."""
        report = progress or (lambda *_: None)
        self.load(model, report)
        meaning, store = self._loaded[model]
        before = _size(store)
        try:
            meaning.catch_up(index, private, lambda n, of: report(n, of, "Embedding passages"))
        finally:
            disk_cache.used(store.parent, max(0, _size(store) - before))
        return meaning.nearest


def _load(model: str, progress: Progress) -> tuple["Meaning", "Path"]:
    require_extra("semantic", "--semantic")
    from okf_core.consume.meaning.embedder import Embedder
    from okf_core.consume.meaning.model_files import model_files
    from okf_core.consume.meaning.nearest import Meaning
    from okf_core.consume.meaning.store import VectorStore

    files = model_files(model, lambda message: progress(0, 0, message))
    states = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f]
    name = disk_cache.content_hash(ascii((_RECIPE, states)).encode())
    with contextlib.suppress(OSError):
        (disk_cache.cache_folder("vectors") / name).mkdir(exist_ok=True)
    store = disk_cache.cache_dir() / "vectors" / name / _STORE
    return Meaning(Embedder(files), VectorStore(store)), store


def _size(path: "Path") -> int:
    return path.stat().st_size if path.is_file() else 0
