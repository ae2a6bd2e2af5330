"""One model's vectors on disk, found by the hash of their text."""

import contextlib
import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path

_PATIENCE = 30  # Seconds to wait for another process.
_AT_ONCE = 900  # Parameters of one query. Old versions of SQLite allow 999.


class VectorStore:
    """If the file is damaged or can't be written, vectors are simply made again."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, keys: list[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with contextlib.suppress(sqlite3.Error, OSError), self._opened() as db:
            for start in range(0, len(keys), _AT_ONCE):
                some = keys[start : start + _AT_ONCE]
                marks = ",".join("?" * len(some))
                found.update(db.execute(f"SELECT * FROM vectors WHERE key IN ({marks})", some))
        return found

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        with contextlib.suppress(sqlite3.Error, OSError), self._opened() as db:
            db.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with contextlib.closing(sqlite3.connect(self._path, timeout=_PATIENCE)) as db, db:
                db.execute("CREATE TABLE IF NOT EXISTS vectors(key PRIMARY KEY, vector)")
                yield db
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # It is damaged.
                self._path.unlink()
            raise
