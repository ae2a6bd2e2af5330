"""Find a question's gold among the concepts, and make an anchor that will be found again.

An anchor is matched on letters and digits alone, in the text of all concepts of its source, so it
outlives new cuts, titles, line breaks and markup.
"""

import bisect
import re
import unicodedata
from itertools import accumulate, pairwise
from typing import NamedTuple

from okf_core.consume.evaluate.questions import Gold, Quote
from okf_core.consume.evaluate.wording import Wording
from okf_core.consume.index.database import Index
from okf_core.consume.index.words import own_text, shared_start, without_targets
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError
from okf_core.model.preview import GoldKind

_TEXT, _CONTEXT = 100, 60  # Characters of a new anchor.
_NOT_LETTERS = re.compile(r"</?(?:su[bp]|del|span)(?: style=[^<>]*)?>|[^\w<]+|[_<]")
_MARKS = re.compile(r"^#+ |^>+ |[*`\\\[|]|-{3,}", re.MULTILINE)


class GoldPlace(NamedTuple):
    row: int
    kind: GoldKind = GoldKind.CONCEPT
    line: int | None = None  # The gold line, or the concept's first on the gold page.
    words: Wording | None = None  # The answer, which an excerpt must hold.
    page: int | None = None


class _Stream(NamedTuple):
    letters: str
    rows: list[int]
    starts: list[int]


class GoldFinder:
    """Good for one state of the index."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.catalog = index.catalog
        self._names = {_name(source): source for source in self.catalog.sources}
        self._streams: dict[str, _Stream] = {}
        self._wordings: dict[int, Wording] = {}
        self._pages: dict[str, dict[int, list[GoldPlace]]] = {}

    def find(self, gold: Gold) -> list[GoldPlace]:
        """At least one target. Raises OkfError if the gold is not in the bundle."""
        if gold.concept is not None:
            rows = self.catalog.rows
            row = rows.get(gold.concept, rows.get(gold.concept.removesuffix(".md")))
            if row is None:
                raise _absent(f"There is no concept {gold.concept}.")
            return [GoldPlace(row)]
        source = self._names.get(_name(gold.source))
        if source is None:
            raise _absent(f"No concept comes from {gold.source}.")
        if gold.anchor:
            return self._anchored(source, gold.anchor)
        if gold.answer:
            return self._answered(source, gold.answer)
        if gold.page:
            return self._on_page(source, gold.page)
        entries = [(row, self.catalog.entries[row]) for row in self.catalog.sources[source]]
        found = [
            GoldPlace(row, GoldKind.LINE, gold.line)
            for row, entry in entries
            if entry.line <= (gold.line or 0) <= entry.end_line
        ]
        if not found:
            raise _absent(f"Line {gold.line} of {source} is blank, set aside or past the end.")
        return found

    def gold_for(self, row: int, answer: str | None) -> Gold:
        """The gold to save for a concept: the answer's words, which it must hold, or an anchor."""
        entry = self.catalog.entries[row]
        if answer is None:
            return Gold(source=entry.source, anchor=self._anchor(row))
        if not self._wording(row).holds(Wording(answer)):
            message = f"{entry.id} doesn't hold these words. Mark whole words of its text."
            raise OkfError("absent-answer", message)
        return Gold(source=entry.source, answer=" ".join(answer.split()))

    def _on_page(self, source: str, page: int) -> list[GoldPlace]:
        """The concepts that have text of their own on a page."""
        if source not in self._pages:
            self._pages[source] = {}
            for row in self.catalog.sources[source]:
                for number, line in _first_lines(self._index.concept(row)).items():
                    place = GoldPlace(row, GoldKind.PAGE, line, page=number)
                    self._pages[source].setdefault(number, []).append(place)
        if not self._pages[source]:
            raise _absent(f"{source} has no pages. Give a line or the answer's words.")
        if page not in self._pages[source]:
            raise _absent(f"Page {page} of {source} is blank, unread, set aside or past the end.")
        return self._pages[source][page]

    def _answered(self, source: str, answer: str) -> list[GoldPlace]:
        """The concepts that hold the words, or else one in which they start and are cut off."""
        words, rows = Wording(answer), self.catalog.sources[source]
        found = [row for row in rows if self._wording(row).holds(words)]
        found = found or [row for row, after in pairwise(rows) if self._parts(words, row, after)]
        if not found:
            raise _absent(f'The answer "{answer}" is no longer in {source}.')
        return [GoldPlace(row, GoldKind.ANSWER, words=words) for row in found]

    def _parts(self, words: Wording, row: int, after: int) -> bool:
        """Whether the cut between two concepts runs through the words."""
        if words.letters not in self._wording(row).letters + self._wording(after).letters:
            return False
        bodies = (self._index.concept(one).body for one in (row, after))
        return Wording("\n\n".join(bodies)).holds(words)

    def _wording(self, row: int) -> Wording:
        if row not in self._wordings:
            self._wordings[row] = Wording(self._index.concept(row).body)
        return self._wordings[row]

    def _anchor(self, row: int) -> Quote:
        """The first words of a concept's own text, with context only if they have a lookalike."""
        entry = self.catalog.entries[row]
        whole = _readable(self._index.concept(row))
        own = _readable(self._index.concept(row), heading=False)
        text = _clip(own, _TEXT)
        if not _letters(text):
            raise OkfError("no-body", f"{entry.id} has no text of its own. Choose a part of it.")
        if self._stream(entry.source).letters.count(_letters(text)) == 1:
            return Quote(text)
        rows = self.catalog.sources[entry.source]
        at = rows.index(row)
        earlier = [_readable(self._index.concept(other)) for other in rows[max(0, at - 3) : at]]
        before = " ".join([*earlier, whole.removesuffix(own)]).strip()
        after = _clip(own[len(text) :].strip(), _CONTEXT)
        return Quote(text, _clip(before[::-1], _CONTEXT)[::-1], after)

    def _anchored(self, source: str, anchor: Quote) -> list[GoldPlace]:
        stream = self._stream(source)
        text, before, after = map(_letters, (anchor.text, anchor.before, anchor.after))

        def likeness(at: int) -> int:
            leading = stream.letters[max(0, at - len(before)) : at]
            trailing = stream.letters[at + len(text) : at + len(text) + len(after)]
            return shared_start(leading[::-1], before[::-1]) + shared_start(trailing, after)

        places = re.finditer(f"(?={text})", stream.letters) if text else ()
        scored = {found.start(): likeness(found.start()) for found in places}
        best = max(scored.values(), default=-1)
        # With little of its context, what is left is a lookalike of a text that is gone.
        if 4 * best < len(before) + len(after):
            raise _absent(f'The text "{anchor.text}" is no longer in {source}.')
        owners = (bisect.bisect_right(stream.starts, at) - 1 for at in scored if scored[at] == best)
        return [GoldPlace(stream.rows[owner]) for owner in dict.fromkeys(owners)]

    def _stream(self, source: str) -> _Stream:
        if source not in self._streams:
            rows = self.catalog.sources[source]
            texts = [_letters(_readable(self._index.concept(row))) for row in rows]
            starts = list(accumulate(map(len, texts), initial=0))
            self._streams[source] = _Stream("".join(texts), rows, starts[:-1])
        return self._streams[source]


def _first_lines(concept: Concept) -> dict[int, int]:
    """The first source line on each of its pages. A repeated header or note is not its own."""
    own = (units for at, units in enumerate(concept.units) if at not in concept.repeated)
    origins = sorted((unit.origin for units in own for unit in units), key=lambda o: -o.line)
    return {origin.page: origin.line for origin in origins if origin.page}


def _readable(concept: Concept, heading: bool = True) -> str:
    lines = concept.body.split("\n")
    body = "\n".join(line for at, line in enumerate(lines) if at not in concept.repeated)
    text = without_targets(body if heading else own_text(body))
    return " ".join(_MARKS.sub("", text).split())


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def _clip(text: str, most: int) -> str:
    """The first words, where the script has spaces."""
    words = text[: most + 1].rpartition(" ")[0]
    return words if len(text) > most and len(words) > most // 2 else text[:most]


def _name(source: str) -> str:
    return unicodedata.normalize("NFC", source).replace("\\", "/").removeprefix("./")


def _absent(message: str) -> OkfError:
    return OkfError("absent-gold", message)
