"""The passages of a concept, each as a concept of its own with the origins of its own text."""

import hashlib
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from okf_core.consume.export.cutting import Cutter
from okf_core.consume.export.joining import joined
from okf_core.consume.export.parts import fragments
from okf_core.consume.export.tokens import TokenLimit
from okf_core.consume.passages.context import BodyContext, Fragment, text_of
from okf_core.extract.markdown import read_body
from okf_core.model.concept import Concept, Unit

_HASH_BYTES = 6
_RULE = re.compile(r"(?=.*---)[-|: ]+")  # What may be left over of a header that is cut.


class ExportedPassage(NamedTuple):
    concept: Concept  # With the passage's id, headings, text and origins.
    span: range  # Of the whole concept's body. The rest of the text is repeated.


def passages_of(concept: Concept, limit: TokenLimit) -> Iterator[ExportedPassage]:
    """In order, and none for a concept without text. An id changes only with its text."""
    seen: Counter[str] = Counter()
    for passage, span in _passages(concept, limit):
        digest = hashlib.blake2b(passage.body.encode(), digest_size=_HASH_BYTES).hexdigest()
        seen[digest] += 1
        name = digest if seen[digest] == 1 else f"{digest}_{seen[digest]}"
        yield ExportedPassage(replace(passage, id=f"{concept.id}#{name}"), span)


def _passages(concept: Concept, limit: TokenLimit) -> Iterator[tuple[Concept, range]]:
    body = concept.body
    if not body.strip():
        return
    if limit.holds(body):
        yield concept, range(len(body))
        return
    lines = _BodyLines(concept)
    parts = list(Cutter(BodyContext(body), limit).parts())
    for first, last in joined(body, parts, limit):
        span = range(first.start, last.end)
        if not _RULE.fullmatch(body, span.start, span.stop):
            yield lines.passage(fragments(first, last), span), span


class _BodyLines:
    """The origins of a concept's text, and the headings inside it, by their place in the body."""

    def __init__(self, concept: Concept) -> None:
        self._concept = concept
        self._starts = [0, *accumulate(len(line) + 1 for line in concept.body.split("\n"))]
        self._paths = list(_heading_paths(concept))

    def passage(self, shown: list[Fragment], span: range) -> Concept:
        concept = self._concept
        units: list[list[Unit]] = [[]]
        own: set[int] = set()  # The lines that are not repeated from elsewhere.
        offset = 0  # In the last line so far.
        for fragment in shown:
            start = fragment.start if isinstance(fragment, range) else None
            for place, text in enumerate(text_of(concept.body, [fragment]).split("\n")):
                if place:
                    units.append([])
                    offset = 0
                if start is not None:
                    units[-1] += self._units(start, start + len(text), offset) if text else []
                    if start in span and self._line_at(start) not in concept.repeated:
                        own.add(len(units) - 1)
                    start += len(text) + 1
                offset += len(text)
        at = bisect_right(self._paths, self._line_at(span.start), key=lambda path: path[0]) - 1
        *headings, title = self._paths[at][1]
        pages = {unit.origin.page for line in units for unit in line}
        has_origin = any(units[line] for line in own)
        return replace(
            concept,
            title=title,
            headings=tuple(headings),
            body=text_of(concept.body, shown),
            units=tuple(map(tuple, units)),
            repeated=tuple(line for line in range(len(units)) if has_origin and line not in own),
            page_labels=tuple(pair for pair in concept.page_labels if pair[0] in pages),
        )

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _units(self, start: int, end: int, offset: int) -> list[Unit]:
        """Those of a stretch of one line, which stands at `offset` in a passage's line."""
        line = self._line_at(start)
        units, left = self._concept.units[line], start - self._starts[line]
        first = max(0, bisect_right(units, left, key=lambda unit: unit.offset) - 1)
        stop = bisect_right(units, left + end - start - 1, key=lambda unit: unit.offset)
        return [
            Unit(offset + max(0, unit.offset - left), unit.origin)
            for unit in units[first : max(stop, first + 1)]
        ]


def _heading_paths(concept: Concept) -> Iterator[tuple[int, tuple[str, ...]]]:
    """From each line on, the titles above the text. `max_depth` leaves headings inside a body."""
    own = (*concept.headings, concept.title)
    yield 0, own
    inner: dict[int, str] = {}
    for heading in read_body(concept.body).headings:
        if heading.start or not (concept.source_hash or heading.title == concept.title):
            inner = {depth: title for depth, title in inner.items() if depth < heading.level}
            inner[heading.level] = heading.title
            yield heading.start, (*own, *inner.values())
