"""A concept as the index holds it."""

import dataclasses
import hashlib
import json
from typing import Any, NamedTuple

from okf_core.consume.index.languages import stem
from okf_core.consume.index.places import NamedPlace, may_have_caption, places_of
from okf_core.consume.index.words import encodable, own_text, prose, words
from okf_core.consume.passages.context import BodyContext
from okf_core.consume.passages.grouping import LONGEST_UNCUT, ranked_passages
from okf_core.consume.passages.pieces import Passage
from okf_core.model.concept import Concept, Unit
from okf_core.model.extraction import Box, Origin

# A text this short, such as "Returns nothing.", means something else under another heading.
_STANDS_ALONE = 200
_FIGURE = 0.25  # What a group of digits adds to the length of a text, beside a word.


class CatalogEntry(NamedTuple):
    """What is kept in memory about every concept."""

    id: str
    title: str
    source: str
    line: int  # The first and the last source line that it holds, or 0.
    end_line: int
    column: int
    status: str
    superseded_by: str | None  # OKF gives it a meaning only on a deprecated concept.
    text_key: str | None  # Equal for duplicates; None if there is no text.
    language: str
    length: int  # Of its passages, in words.
    passages: int

    @property
    def current(self) -> bool:
        return self.status == "stable"


class SearchFields(NamedTuple):
    """Words or stems, each after a space."""

    title: str
    headings: str
    body: str


class Indexed(NamedTuple):
    """A concept, cut into the passages that are ranked."""

    passages: list[Passage]
    words: list[SearchFields]  # Of each passage.
    places: list[NamedPlace]


def storable(concept: Concept) -> Concept:
    return dataclasses.replace(
        concept,
        title=encodable(concept.title),
        body=encodable(concept.body),
        source=encodable(concept.source),
        headings=tuple(map(encodable, concept.headings)),
    )


def indexed(concept: Concept) -> Indexed:
    body = concept.body
    is_long = len(body) > LONGEST_UNCUT
    context = BodyContext(body) if is_long or may_have_caption(body) else None
    passages = ranked_passages(context) if context and is_long else []
    passages = passages or [Passage(0, len(body))]
    above = [heading for heading in concept.headings if heading != concept.title]
    if concept.description and not concept.source_hash:  # Ours only repeats the body.
        above.append(concept.description)
    title, headings = _field(concept.title), _field("\n".join(above))
    fields = [
        SearchFields(
            title,
            headings + _field(prose(context.titles_in(part) if context else "")),
            _field(_text(concept, part)),
        )
        for part in passages
    ]
    return Indexed(passages, fields, list(places_of(concept, context)))


def titled_text(title: str, body: str, passage: Passage) -> str:
    """A passage as it is read alone."""
    return f"{title}\n{passage.opening}{own_text(body[passage.start : passage.end])}"


def _text(concept: Concept, passage: Passage) -> str:
    """A passage as the text to search, less a first heading that only repeats the title."""
    text = concept.body[passage.start : passage.end]
    rest = own_text(text)
    if not passage.start and words(prose(text[: len(text) - len(rest)])) == words(concept.title):
        text = rest
    return prose(passage.opening + text)


def length_of(stems: list[str]) -> float:
    """How wordy a text is. A table doesn't say less about its subject for having many figures."""
    return len(stems) - (1 - _FIGURE) * sum(map(str.isdigit, stems))


def _field(text: str) -> str:
    return " ".join(["", *words(text)])


def stemmed(fields: SearchFields, language: str) -> SearchFields:
    return SearchFields(
        *(" ".join(["", *[stem(word, language) for word in field.split()]]) for field in fields)
    )


def entry_of(concept: Concept, passages: list[SearchFields], language: str) -> CatalogEntry:
    own = [line for at, line in enumerate(concept.units) if at not in concept.repeated]
    origins = [unit.origin for line in own for unit in line]
    return CatalogEntry(
        concept.id,
        concept.title,
        concept.source,
        min((origin.line for origin in origins), default=0),
        max((origin.end_line for origin in origins), default=0),
        origins[0].column if origins else 0,
        concept.status,
        concept.superseded_by if concept.status == "deprecated" else None,
        _text_key(concept),
        language,
        round(sum(length_of(fields.body.split()) for fields in passages)),
        len(passages),
    )


def dump(concept: Concept) -> str:
    """All but the body, which is kept apart."""
    fields = dataclasses.fields(concept)
    return json.dumps(["" if f.name == "body" else getattr(concept, f.name) for f in fields])


def load(body: str, record: str) -> Concept:
    raw = Concept(*json.loads(record))
    stored: Any = raw.units  # Lists of fields, as JSON has them.
    units = tuple(
        tuple(Unit(offset, _origin(*origin)) for offset, origin in line) for line in stored
    )
    labels = tuple((page, label) for page, label in raw.page_labels)
    return dataclasses.replace(raw, body=body, units=units, page_labels=labels)


def _origin(*fields: Any) -> Origin:
    origin = Origin(*fields)
    return origin._replace(box=Box(*origin.box)) if origin.box else origin


def _text_key(concept: Concept) -> str | None:
    if not own_text(concept.body).strip():
        return None
    text = " ".join(concept.body.split())
    if len(text) < _STANDS_ALONE:
        text = "\n".join([*concept.headings[1:], concept.title, text])
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
