"""How alike the words around two places are, and which of many places come nearest."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

_GRAM = 5
SAME = 100


class Likeness:
    """How much of a key another holds, in percent. Stored anchors depend on this measure."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.grams = [key[at : at + _GRAM] for at in range(0, len(key) - _GRAM + 1, 2)]

    def of(self, other: str) -> int:
        if other == self.key:
            return SAME
        if not self.grams:
            return 0
        share = sum(map(other.__contains__, self.grams)) / len(self.grams)
        return int((SAME - 1) * share * min(1.0, len(self.key) / max(len(other), 1)))


class Surroundings:
    """The words on one side of each of many places, which are known by their number.

    Comparing each of 600 anchors with each of 600 places would take seconds, so they are indexed.
    """

    def __init__(self, texts: Sequence[str], window: Callable[[str, int], str]) -> None:
        """`window` cuts from a text the part that a key of some length is compared with."""
        self._texts = texts
        self._window = window
        self._by_window: dict[int, dict[str, list[int]]] = {}
        self._masks: dict[str, int] = {}

    def exactly(self, key: str) -> list[int]:
        """The places that have just these words, in order."""
        if len(key) not in self._by_window:
            places = self._by_window[len(key)] = defaultdict(list)
            for place, text in enumerate(self._texts):
                places[self._window(text, len(key))].append(place)
        return self._by_window[len(key)].get(key, [])

    def nearest(self, likeness: Likeness) -> Iterator[tuple[int, int]]:
        """The places that share anything with a key, each after the most that its likeness can be.

        Those bounds never rise. A place may come twice.
        """
        yield from ((SAME, place) for place in self.exactly(likeness.key))
        everyone = (1 << len(self._texts)) - 1
        holding = [everyone]  # For each count, a bit for each place that has so many grams or more.
        for mask in filter(None, map(self._mask, likeness.grams)):
            pairs = zip(holding, [*holding[1:], 0], strict=True)
            holding = [everyone, *(more | (fewer & mask) for fewer, more in pairs)]
        seen = 0
        for count in range(len(holding) - 1, 0, -1):
            bound = int((SAME - 1) * (count / len(likeness.grams)))
            fresh, seen = holding[count] & ~seen, holding[count]
            while fresh:
                lowest = fresh & -fresh
                fresh ^= lowest
                yield bound, lowest.bit_length() - 1

    def _mask(self, gram: str) -> int:
        if gram not in self._masks:
            bits = bytearray(len(self._texts) // 8 + 1)
            for place in self._postings.get(gram, ()):
                bits[place >> 3] |= 1 << (place & 7)
            self._masks[gram] = int.from_bytes(bits, "little")
        return self._masks[gram]

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for place, text in enumerate(self._texts):
            for at in range(len(text) - _GRAM + 1):
                postings[text[at : at + _GRAM]].append(place)
        return postings
