"""What is known about all concepts of an index without reading any."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from okf_core.consume.index.records import CatalogEntry

PASSAGE_BITS = 20  # A passage's id is its concept's row, and then its number in this many bits.


def passage_ids(row: int, count: int = 1 << PASSAGE_BITS) -> range:
    return range(row << PASSAGE_BITS, (row << PASSAGE_BITS) + count)


class Catalog:
    """Concepts go by their row in the index, which never decides an order."""

    def __init__(self, entries: dict[int, CatalogEntry]) -> None:
        self.entries = entries

    @cached_property
    def rows(self) -> dict[str, int]:
        return {entry.id: row for row, entry in self.entries.items()}

    @cached_property
    def languages(self) -> Counter[str]:
        return Counter(entry.language for entry in self.entries.values())

    @cached_property
    def mean_length(self) -> float:
        """Of a passage, in words."""
        worded = [entry for entry in self.entries.values() if entry.text_key]
        return max(1.0, sum(e.length for e in worded) / max(1, sum(e.passages for e in worded)))

    @cached_property
    def passages(self) -> int:
        return sum(entry.passages for entry in self.entries.values())

    @cached_property
    def passages_by_source(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for entry in self.entries.values():
            counts[entry.source] += entry.passages
        return counts

    def source_of(self, passage: int) -> str:
        return self.entries[passage >> PASSAGE_BITS].source

    def passages_of(self, row: int) -> range:
        """The ids of a concept's passages."""
        return passage_ids(row, self.entries[row].passages)

    @cached_property
    def not_current(self) -> set[int]:
        return {row for row, entry in self.entries.items() if not entry.current}

    @cached_property
    def empty(self) -> set[int]:
        return {row for row, entry in self.entries.items() if entry.text_key is None}

    @cached_property
    def repeated(self) -> set[int]:
        """The concepts whose text another one has too."""
        counts = Counter(entry.text_key for entry in self.entries.values())
        return {row for row, e in self.entries.items() if e.text_key and counts[e.text_key] > 1}

    @cached_property
    def sources(self) -> dict[str, list[int]]:
        """The concepts of each source, in its order."""
        found = defaultdict(list)
        for *_, row in sorted((e.line, e.column, e.id, row) for row, e in self.entries.items()):
            found[self.entries[row].source].append(row)
        return dict(found)

    @cached_property
    def leading(self) -> set[int]:
        """The concepts that follow one with no text."""
        pairs = (pair for rows in self.sources.values() for pair in pairwise(rows))
        return {row for before, row in pairs if before in self.empty}

    def successor(self, row: int) -> int | None:
        """The current concept at the end of a chain of `superseded_by`."""
        seen = set()
        while row not in seen:
            seen.add(row)
            if self.entries[row].current:
                return row
            row = self.rows.get(self.entries[row].superseded_by or "", row)
        return None
