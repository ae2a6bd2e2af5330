"""The passages of an index that are nearest to a question in meaning."""

import hashlib
import os
import re
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor

import numpy

from okf_core.consume.index.catalog import PASSAGE_BITS, Catalog
from okf_core.consume.index.database import Index
from okf_core.consume.meaning.embedder import Embedder
from okf_core.consume.meaning.store import VectorStore

_NEAREST = 300  # Passages that get a share for their meaning.
_UNRELATED = 0.2  # The cosine up to which two texts have nothing to do with each other.
_AT_ONCE = 32  # Passages between two reports of progress, at which they are also stored.
_DIGITS = 4  # Of a cosine. The rest depends on the order of the vectors.
# A cell of figures alone. It means nothing to a model, and would leave no tokens for the last rows.
_FIGURES = re.compile(r"\| [^\w|\n]*\d[\d\s.,()%*–—−+-]*(?=\|)")


class Meaning:
    def __init__(self, embedder: Embedder, store: VectorStore) -> None:
        self._embedder = embedder
        self._store = store
        self._vectors: dict[bytes, bytes] = {}  # By the hash of their text.
        self._catalog: Catalog | None = None
        self._ids = numpy.zeros(0, numpy.int64)  # Of the passages, as the matrix has them.
        self._matrix = numpy.zeros((0, embedder.dimensions), numpy.float32)

    def catch_up(
        self, index: Index, private: Collection[str], progress: Callable[[int, int], None]
    ) -> None:
        """Embed the passages that are new. Nothing of the `private` sources goes to the disk."""
        catalog = index.catalog
        if catalog is self._catalog:
            return
        barred = catalog.empty
        texts = {
            id: _FIGURES.sub("", text)
            for id, text in index.texts()
            if id >> PASSAGE_BITS not in barred
        }
        keys = {id: hashlib.blake2b(t.encode(), digest_size=16).digest() for id, t in texts.items()}
        wanted = set(keys.values())
        self._vectors = {key: vector for key, vector in self._vectors.items() if key in wanted}
        self._vectors |= self._store.get(sorted(wanted - self._vectors.keys()))
        new = {key: texts[id] for id, key in keys.items() if key not in self._vectors}
        secret = {key for id, key in keys.items() if catalog.source_of(id) in private}
        self._embed(new, secret, progress)
        joined = b"".join(self._vectors[key] for key in keys.values())
        self._matrix = numpy.frombuffer(joined, numpy.float32).reshape(-1, self._matrix.shape[1])
        self._ids, self._catalog = numpy.array(list(keys), numpy.int64), catalog

    def nearest(self, question: str, sources: Collection[str] | None) -> dict[int, float]:
        """The nearest passages, with a likeness from 1 for the first down to 0 after the last."""
        cosines = numpy.einsum("ij,j->i", self._matrix, self._embedder.embed(question))
        if sources is not None and self._catalog:
            rows = [row for source in sources for row in self._catalog.sources[source]]
            cosines[~numpy.isin(self._ids >> PASSAGE_BITS, rows)] = 0
        cosines = cosines.round(_DIGITS)
        floor = _UNRELATED
        if len(cosines) > _NEAREST:
            floor = max(floor, float(numpy.partition(cosines, -_NEAREST - 1)[-_NEAREST - 1]))
        near = numpy.flatnonzero(cosines > floor)
        spread = float(cosines.max(initial=floor)) - floor
        return {int(self._ids[at]): (float(cosines[at]) - floor) / spread for at in near}

    def _embed(
        self, texts: dict[bytes, str], secret: set[bytes], progress: Callable[[int, int], None]
    ) -> None:
        keys = list(texts)
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            for start in range(0, len(keys), _AT_ONCE):
                progress(start, len(keys))
                some = keys[start : start + _AT_ONCE]
                vectors = threads.map(self._embedder.embed, [texts[key] for key in some])
                made = {key: vector.tobytes() for key, vector in zip(some, vectors, strict=True)}
                self._vectors |= made
                self._store.put({key: made[key] for key in made.keys() - secret})
        if keys:
            progress(len(keys), len(keys))
