"""The SQLite index of a set of concepts. It finds candidates; `rank` orders them.

FTS5 is given stems that are already cut and folded, each behind its language's code, so that a
question is only compared with a concept in that concept's language.
"""

import contextlib
import functools
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from okf_core.consume.index import languages, records
from okf_core.consume.index.catalog import Catalog
from okf_core.consume.index.records import CatalogEntry, SearchFields
from okf_core.consume.index.words import is_unspaced
from okf_core.model.concept import Concept

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS entries(
    row INTEGER PRIMARY KEY, {", ".join(CatalogEntry._fields)}, guess, votes, UNIQUE (id));
CREATE INDEX IF NOT EXISTS entries_by_source ON entries(source);
CREATE TABLE IF NOT EXISTS stems(row INTEGER PRIMARY KEY, title, headings, body);
CREATE TABLE IF NOT EXISTS records(row INTEGER PRIMARY KEY, record);
CREATE TABLE IF NOT EXISTS vocabulary(
    language, stem, reversed, concepts, PRIMARY KEY (language, stem)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS vocabulary_by_ending ON vocabulary(language, reversed);
CREATE TABLE IF NOT EXISTS files(name PRIMARY KEY, stamp, digest) WITHOUT ROWID;
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(
    title, headings, body, content='', tokenize="ascii tokenchars '.+#'");
"""
_LAST = "\U0010ffff"
_PATIENCE = 600  # Seconds to wait while another process indexes the same bundle.
_DECLARED = 1000  # As many votes as no guess has.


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
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        added: defaultdict[str, list[Concept]] = defaultdict(list)
        for concept in map(records.storable, concepts):
            added[concept.source].append(concept)
        ids = [*removed, *(concept.id for group in added.values() for concept in group)]
        shrunk = {source for id in ids if (source := self._remove(id, counts))}
        for source in sorted(shrunk | added.keys()):
            self._add_to_source(source, added[source], counts)
        changes = [(code, stem, n) for code in counts for stem, n in sorted(counts[code].items())]
        self._db.executemany(
            "INSERT INTO vocabulary VALUES (?1, ?2, ?4, ?3) "
            "ON CONFLICT (language, stem) DO UPDATE SET concepts = concepts + ?3",
            [(code, stem, n, stem[::-1]) for code, stem, n in changes if n],
        )
        self._db.executemany(
            "DELETE FROM vocabulary WHERE language = ? AND stem = ? AND concepts = 0",
            [(code, stem) for code, stem, n in changes if n < 0],
        )

    def search(self, stems: Iterable[tuple[str, str]]) -> dict[int, float]:
        """A rough score for each concept that holds any of the stems, given with its language."""
        phrases = [
            f'"{code}{stem}"' + ("*" if len(stem) == 1 and is_unspaced(stem) else "")
            for code, stem in sorted(set(stems))
        ]
        if not phrases:
            return {}
        query = "SELECT rowid, -bm25(search, 3, 1.5, 1) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, [" OR ".join(phrases)]))

    def frequencies(self, language: str, stems: Iterable[str]) -> dict[str, int]:
        """How many concepts hold each of the stems that any holds."""
        query = (
            "SELECT stem, concepts FROM vocabulary "
            "WHERE language = ? AND stem IN (SELECT value FROM json_each(?))"
        )
        return dict(
            self._db.execute(query, [language, json.dumps(list(stems), ensure_ascii=False)])
        )

    def longer(self, language: str, stem: str, limit: int, at_end: bool = False) -> dict[str, int]:
        """The commonest stems that start or end with this one, and their frequencies."""
        column, key = ("reversed", stem[::-1]) if at_end else ("stem", stem)
        query = (
            f"SELECT stem, concepts FROM vocabulary WHERE language = ? AND {column} > ? "
            f"AND {column} < ? ORDER BY concepts DESC, +stem LIMIT ?"
        )
        return dict(self._db.execute(query, [language, key, key + _LAST, limit]))

    def stems(self, row: int) -> SearchFields:
        query = "SELECT title, headings, body FROM stems WHERE row = ?"
        return SearchFields._make(self._db.execute(query, [row]).fetchone())

    def _concept(self, row: int) -> Concept:
        (record,) = self._db.execute("SELECT record FROM records WHERE row = ?", [row]).fetchone()
        return records.load(record)

    def _add_to_source(
        self, source: str, concepts: list[Concept], counts: defaultdict[str, Counter[str]]
    ) -> None:
        """Short sections take their document's language, so old ones may change theirs."""
        query = "SELECT row, language, guess, votes FROM entries WHERE source = ?"
        old = self._db.execute(query, [source]).fetchall()
        fields = [records.fields_of(concept) for concept in concepts]
        guesses = [
            (code, _DECLARED)
            if (code := languages.declared(concept.language))
            else languages.guess(f"{words.title}{words.body}".split())
            for concept, words in zip(concepts, fields, strict=True)
        ]
        settled = languages.settle(guesses + [(guess, votes) for _, _, guess, votes in old])
        for concept, words, guess, code in zip(concepts, fields, guesses, settled, strict=False):
            self._add(concept, words, guess, code, counts)
        for (row, was, *guessed), code in zip(old, settled[len(concepts) :], strict=True):
            if code != was:
                concept = self._concept(row)
                self._remove(concept.id, counts)
                self._add(concept, records.fields_of(concept), tuple(guessed), code, counts)

    def _add(
        self,
        concept: Concept,
        words: SearchFields,
        guess: tuple[str, int],
        language: str,
        counts: defaultdict[str, Counter[str]],
    ) -> None:
        stems = records.stemmed(words, language)
        values = (None, *records.entry_of(concept, stems, language), *guess)
        marks = ", ".join("?" * len(values))
        row = self._db.execute(f"INSERT INTO entries VALUES ({marks})", values).lastrowid
        self._db.execute("INSERT INTO stems VALUES (?, ?, ?, ?)", (row, *stems))
        self._db.execute("INSERT INTO records VALUES (?, ?)", (row, records.dump(concept)))
        self._db.execute(
            "INSERT INTO search(rowid, title, headings, body) VALUES (?, ?, ?, ?)",
            (row, *_tagged(stems, language)),
        )
        counts[language].update(_distinct(stems))

    def _remove(self, id: str, counts: defaultdict[str, Counter[str]]) -> str | None:
        """Returns the source that the concept had."""
        query = "SELECT row, source, language FROM entries WHERE id = ?"
        for row, source, language in self._db.execute(query, [id]).fetchall():
            stems = self.stems(row)
            self._db.execute(
                "INSERT INTO search(search, rowid, title, headings, body) "
                "VALUES ('delete', ?, ?, ?, ?)",
                (row, *_tagged(stems, language)),
            )
            for table in ("entries", "stems", "records"):
                self._db.execute(f"DELETE FROM {table} WHERE row = ?", [row])
            counts[language].subtract(_distinct(stems))
            return str(source)
        return None


def _tagged(stems: SearchFields, language: str) -> list[str]:
    return [field.replace(" ", f" {language}") for field in stems]


def _distinct(stems: SearchFields) -> set[str]:
    """The stems, and the single characters of unspaced text."""
    found = set("".join(stems).split())
    return found | {stem[0] for stem in found if not stem.isascii() and is_unspaced(stem)}
