"""The SQLite index of a set of concepts. It finds passages; `rank` orders them.

FTS5 is given stems that are already cut and folded, each behind its language's code, so that a
question is only compared with a concept in that concept's language.
"""

import contextlib
import functools
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from okf_core.consume.index import records
from okf_core.consume.index.catalog import Catalog
from okf_core.consume.index.identity import Standing
from okf_core.consume.index.places import NamedPlace
from okf_core.consume.index.records import CatalogEntry, SearchFields
from okf_core.consume.index.update import Update
from okf_core.consume.index.words import is_unspaced
from okf_core.consume.passages.pieces import Passage
from okf_core.model.concept import Concept

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS entries(
    row INTEGER PRIMARY KEY, {", ".join(CatalogEntry._fields)}, guess, votes, UNIQUE (id));
CREATE INDEX IF NOT EXISTS entries_by_source ON entries(source);
CREATE TABLE IF NOT EXISTS records(row INTEGER PRIMARY KEY, body, record);
CREATE TABLE IF NOT EXISTS passages(
    id INTEGER PRIMARY KEY, start, "end", opening, title, headings, body);
CREATE TABLE IF NOT EXISTS places(passage, name, start, "end", worth);
CREATE INDEX IF NOT EXISTS places_by_name ON places(name);
CREATE INDEX IF NOT EXISTS places_by_passage ON places(passage);
CREATE TABLE IF NOT EXISTS identities(
    source, key, standing, PRIMARY KEY (source, key)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS identities_by_key ON identities(key);
CREATE TABLE IF NOT EXISTS capitals(word PRIMARY KEY, votes) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS vocabulary(
    language, stem, reversed, passages, PRIMARY KEY (language, stem)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS vocabulary_by_ending ON vocabulary(language, reversed);
CREATE TABLE IF NOT EXISTS files(name PRIMARY KEY, stamp, digest) WITHOUT ROWID;
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(
    title, headings, body, content='', tokenize="ascii tokenchars '.+#'");
"""
_LAST = "\U0010ffff"
_PATIENCE = 600  # Seconds to wait while another process indexes the same bundle.
_LIST = "(SELECT value FROM json_each(?))"


class StemRun(NamedTuple):
    """Stems that stand in a row. Most are one stem."""

    language: str
    stems: tuple[str, ...]


class Index:
    """The words and records of a set of concepts.

    One thread at a time may use it, and only inside `reading` or `writing`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._db = sqlite3.connect(
            path or ":memory:", timeout=_PATIENCE, isolation_level=None, check_same_thread=False
        )
        try:
            self._db.executescript(f"PRAGMA synchronous = NORMAL; {_SCHEMA}")
        except sqlite3.Error:
            self._db.close()
            raise
        self._version: int | None = None
        self.catalog = Catalog({})
        self.concept = functools.lru_cache(maxsize=128)(self._concept)

    def close(self) -> None:
        self._db.close()

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Hold one state of the index, whatever other processes do."""
        with self._db:
            self._db.execute("BEGIN")
            self._db.execute("SELECT 1 FROM entries LIMIT 1").fetchall()
            (version,) = self._db.execute("PRAGMA data_version").fetchone()
            if version != self._version:
                rows = self._db.execute(
                    f"SELECT row, {', '.join(CatalogEntry._fields)} FROM entries"
                )
                self.catalog = Catalog({row[0]: CatalogEntry._make(row[1:]) for row in rows})
                self.concept.cache_clear()
                self._version = version
            yield

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """Make all of the changes or none."""
        self._version = None
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self._db.execute(query).fetchone()[0])

    def files(self) -> dict[str, tuple[str | None, str]]:
        """The stamp and the digest that each file had when it was indexed."""
        rows = self._db.execute("SELECT name, stamp, digest FROM files")
        return {name: (stamp, digest) for name, stamp, digest in rows}

    def note_files(self, seen: dict[str, tuple[str | None, str]], gone: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM files WHERE name = ?", [(name,) for name in gone])
        self._db.executemany(
            "REPLACE INTO files VALUES (?, ?, ?)", [(name, *state) for name, state in seen.items()]
        )

    def update(self, concepts: Iterable[Concept], removed: Iterable[str] = ()) -> None:
        """Remove ids, then add or replace concepts. The result is as if all were added anew."""
        Update(self._db, self._concept).carry_out(concepts, removed)

    def search(self, runs: Iterable[StemRun]) -> dict[int, float]:
        """A rough score for each passage that holds any of the runs."""
        phrases = " OR ".join(map(_phrase, sorted(set(runs))))
        query = "SELECT rowid, -bm25(search, 3, 1.5, 1) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, [phrases])) if phrases else {}

    def holding(self, runs: Iterable[StemRun]) -> set[int]:
        """The passages that hold any of the runs."""
        query = "SELECT rowid FROM search WHERE search MATCH ?"
        return {id for (id,) in self._db.execute(query, [" OR ".join(map(_phrase, runs))])}

    def frequencies(self, language: str, stems: Iterable[str]) -> dict[str, int]:
        """How many passages hold each of the stems that any holds."""
        query = f"SELECT stem, passages FROM vocabulary WHERE language = ? AND stem IN {_LIST}"
        return dict(self._db.execute(query, [language, _as_list(stems)]))

    def longer(self, language: str, stem: str, limit: int, at_end: bool = False) -> dict[str, int]:
        """The commonest stems that start or end with this one, and their frequencies."""
        column, key = ("reversed", stem[::-1]) if at_end else ("stem", stem)
        query = (
            f"SELECT stem, passages FROM vocabulary WHERE language = ? AND {column} > ? "
            f"AND {column} < ? ORDER BY passages DESC, +stem LIMIT ?"
        )
        return dict(self._db.execute(query, [language, key, key + _LAST, limit]))

    def stems(self, passage: int) -> SearchFields:
        query = "SELECT title, headings, body FROM passages WHERE id = ?"
        return SearchFields._make(self._db.execute(query, [passage]).fetchone())

    def passage(self, id: int) -> Passage:
        query = 'SELECT start, "end", opening FROM passages WHERE id = ?'
        return Passage(*self._db.execute(query, [id]).fetchone())

    def texts(self) -> Iterator[tuple[int, str]]:
        """The id and the text of every passage, under its concept's title."""
        for row, body in self._db.execute("SELECT row, body FROM records"):
            title, ids = self.catalog.entries[row].title, self.catalog.passages_of(row)
            query = 'SELECT id, start, "end", opening FROM passages WHERE id >= ? AND id < ?'
            for id, *passage in self._db.execute(query, [ids.start, ids.stop]):
                yield id, records.titled_text(title, body, Passage(*passage))

    def places(self, names: Iterable[str]) -> list[tuple[int, NamedPlace]]:
        """Each passage that is part of a place with one of these names, and that part."""
        query = f'SELECT passage, name, start, "end", worth FROM places WHERE name IN {_LIST}'
        return [
            (id, NamedPlace(*place)) for id, *place in self._db.execute(query, [_as_list(names)])
        ]

    def called(self, keys: Iterable[str]) -> dict[str, dict[str, Standing]]:
        """For each key that is part of an identity, the sources that have it."""
        found: defaultdict[str, dict[str, Standing]] = defaultdict(dict)
        query = f"SELECT key, source, standing FROM identities WHERE key IN {_LIST}"
        for key, source, standing in self._db.execute(query, [_as_list(keys)]):
            found[key][source] = Standing(standing)
        return found

    def common_words(self, words: Iterable[str]) -> set[str]:
        """Those that the documents write in lower case, and which are therefore no names."""
        query = f"SELECT word FROM capitals WHERE votes < 0 AND word IN {_LIST}"
        return {word for (word,) in self._db.execute(query, [_as_list(words)])}

    def _concept(self, row: int) -> Concept:
        query = "SELECT body, record FROM records WHERE row = ?"
        return records.load(*self._db.execute(query, [row]).fetchone())


def _phrase(run: StemRun) -> str:
    words = " ".join(run.language + stem for stem in run.stems)
    is_character = len(run.stems[-1]) == 1 and is_unspaced(run.stems[-1])
    return f'"{words}"' + "*" * is_character


def _as_list(texts: Iterable[str]) -> str:
    return json.dumps(list(texts), ensure_ascii=False)
