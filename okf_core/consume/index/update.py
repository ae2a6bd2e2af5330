"""Concepts put into the index's tables, and taken out again."""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from okf_core.consume.index import languages, records
from okf_core.consume.index.catalog import passage_ids
from okf_core.consume.index.identity import COVER_CONCEPTS, capitals_in, identity_of
from okf_core.consume.index.places import NamedPlace
from okf_core.consume.index.records import Indexed, SearchFields
from okf_core.consume.index.words import is_unspaced
from okf_core.model.concept import Concept

_DECLARED = 1000  # As many votes as no guess of a language has.


class Update:
    """One set of changes. What is counted over all concepts is written once, at the end."""

    def __init__(self, db: sqlite3.Connection, load: Callable[[int], Concept]) -> None:
        self._db = db
        self._load = load
        self._frequencies: defaultdict[str, Counter[str]] = defaultdict(Counter)  # By language.
        self._capitals: Counter[str] = Counter()

    def carry_out(self, concepts: Iterable[Concept], removed: Iterable[str]) -> None:
        added: defaultdict[str, list[Concept]] = defaultdict(list)
        for concept in map(records.storable, concepts):
            added[concept.source].append(concept)
        ids = [*removed, *(concept.id for group in added.values() for concept in group)]
        shrunk = {source for id in ids if (source := self._remove(id))}
        for source in sorted(shrunk | added.keys()):
            self._add_to_source(source, added[source])
            self._identify(source, {concept.id: concept for concept in added[source]})
        self._write_counts()

    def _add_to_source(self, source: str, concepts: list[Concept]) -> None:
        """Short sections take their document's language, so old ones may change theirs."""
        query = "SELECT row, language, guess, votes FROM entries WHERE source = ?"
        old = self._db.execute(query, [source]).fetchall()
        cut = [records.indexed(concept) for concept in concepts]
        guesses = list(map(_guess, concepts, cut))
        settled = languages.settle(guesses + [(guess, votes) for _, _, guess, votes in old])
        for concept, indexed, guess, code in zip(concepts, cut, guesses, settled, strict=False):
            self._add(concept, indexed, guess, code)
        for (row, was, *guessed), code in zip(old, settled[len(concepts) :], strict=True):
            if code != was:
                concept = self._load(row)
                self._remove(concept.id)
                self._add(concept, records.indexed(concept), tuple(guessed), code)

    def _add(
        self, concept: Concept, indexed: Indexed, guess: tuple[str, int], language: str
    ) -> None:
        passages = [records.stemmed(words, language) for words in indexed.words]
        values = (None, *records.entry_of(concept, passages, language), *guess)
        marks = ", ".join("?" * len(values))
        row = self._db.execute(f"INSERT INTO entries VALUES ({marks})", values).lastrowid or 0
        record = (row, concept.body, records.dump(concept))
        self._db.execute("INSERT INTO records VALUES (?, ?, ?)", record)
        for id, part, stems in zip(passage_ids(row), indexed.passages, passages, strict=False):
            self._db.execute(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?)",
                (id, part.start, part.end, part.opening, *stems),
            )
            self._db.execute(
                "INSERT INTO search(rowid, title, headings, body) VALUES (?, ?, ?, ?)",
                (id, *_tagged(stems, language)),
            )
            self._frequencies[language].update(_distinct(stems))
        self._db.executemany(
            "INSERT INTO places VALUES (?, ?, ?, ?, ?)",
            [(passage_ids(row)[number], *place) for number, place in _by_passage(indexed)],
        )
        self._capitals.update(capitals_in(concept.body, language))

    def _remove(self, id: str) -> str | None:
        """Returns the source that the concept had."""
        query = "SELECT row, source, language, body FROM entries JOIN records USING (row)"
        found = self._db.execute(f"{query} WHERE id = ?", [id]).fetchone()
        if found is None:
            return None
        row, source, language, body = found
        ends = passage_ids(row)[0], passage_ids(row)[-1]
        query = "SELECT id, title, headings, body FROM passages WHERE id BETWEEN ? AND ?"
        for passage, *fields in self._db.execute(query, ends).fetchall():
            stems = SearchFields(*fields)
            self._db.execute(
                "INSERT INTO search(search, rowid, title, headings, body) "
                "VALUES ('delete', ?, ?, ?, ?)",
                (passage, *_tagged(stems, language)),
            )
            self._frequencies[language].subtract(_distinct(stems))
        self._db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", ends)
        self._db.execute("DELETE FROM places WHERE passage BETWEEN ? AND ?", ends)
        for table in ("entries", "records"):
            self._db.execute(f"DELETE FROM {table} WHERE row = ?", [row])
        self._capitals.subtract(capitals_in(body, language))
        return str(source)

    def _identify(self, source: str, at_hand: dict[str, Concept]) -> None:
        self._db.execute("DELETE FROM identities WHERE source = ?", [source])
        query = 'SELECT row, id FROM entries WHERE source = ? ORDER BY line, "column", id LIMIT ?'
        if first := self._db.execute(query, [source, COVER_CONCEPTS]).fetchall():
            identity = identity_of(source, [at_hand.get(id) or self._load(r) for r, id in first])
            self._db.executemany(
                "INSERT INTO identities VALUES (?, ?, ?)",
                [(source, key, int(standing)) for key, standing in identity.items()],
            )

    def _write_counts(self) -> None:
        changes = [
            (language, stem, change)
            for language, counts in self._frequencies.items()
            for stem, change in sorted(counts.items())
        ]
        self._db.executemany(
            "INSERT INTO vocabulary VALUES (?1, ?2, ?4, ?3) "
            "ON CONFLICT (language, stem) DO UPDATE SET passages = passages + ?3",
            [(code, stem, n, stem[::-1]) for code, stem, n in changes if n],
        )
        self._db.executemany(
            "DELETE FROM vocabulary WHERE language = ? AND stem = ? AND passages = 0",
            [(code, stem) for code, stem, n in changes if n < 0],
        )
        self._db.executemany(
            "INSERT INTO capitals VALUES (?1, ?2) "
            "ON CONFLICT (word) DO UPDATE SET votes = votes + ?2",
            [(word, votes) for word, votes in sorted(self._capitals.items()) if votes],
        )


def _guess(concept: Concept, indexed: Indexed) -> tuple[str, int]:
    if code := languages.declared(concept.language):
        return code, _DECLARED
    return languages.guess("".join(words.title + words.body for words in indexed.words).split())


def _by_passage(indexed: Indexed) -> Iterator[tuple[int, NamedPlace]]:
    """Each place, with the number of each passage that holds a part of it."""
    starts = [passage.start for passage in indexed.passages]
    for place in indexed.places:
        first = max(0, bisect_right(starts, place.start) - 1)
        for number in range(first, max(first + 1, bisect_left(starts, place.end))):
            yield number, place


def _tagged(stems: SearchFields, language: str) -> list[str]:
    return [field.replace(" ", f" {language}") for field in stems]


def _distinct(stems: SearchFields) -> set[str]:
    """The stems, and the single characters of unspaced text."""
    found = set("".join(stems).split())
    return found | {stem[0] for stem in found if not stem.isascii() and is_unspaced(stem)}
