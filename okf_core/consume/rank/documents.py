"""The documents that a question names, by a company, a part number, a standard's number or a title.

A year or an ordinary word of a title names no document. It only chooses among those that are named.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from okf_core.consume.index.catalog import PASSAGE_BITS
from okf_core.consume.index.database import Index
from okf_core.consume.index.identity import Standing, parts_of
from okf_core.consume.index.words import is_unspaced, words
from okf_core.consume.rank.terms import MAX_TERMS, Query

_NAMED = 2.0  # What the scores in a named document are multiplied by.
_AKIN = 1.3  # The same for one that has the name, where another has the year too.
_LONGEST_NAME = 12  # Words.
_MOST_JOINED = 3  # "American Express" may be "AMERICANEXPRESS" in a file's name.
_SHORTEST_NAME = 3  # Characters.
_SHORTEST_CODE = 4  # Less is a form or a quarter, as "10K" and "Q2" are.
_AT_HOME = 0.6  # The share of a name's mentions that stand in the documents that bear it.
_STRAY_MENTIONS = 2
_RECURS = 0.03  # Of a document's passages. A word low on the cover names it only if it recurs.
_LEAST_RECURRENCE = 3
_YEAR = re.compile(r"(?:19|20)\d\d")


class Named(NamedTuple):
    """What a question's naming does to one document."""

    preference: float
    naming: frozenset[int]  # The terms that name it.
    spent: frozenset[int]  # They have done their work, and hardly count inside it.


class _Key(NamedTuple):
    """Words of the question, as an identity would hold them."""

    text: str
    terms: frozenset[int]


def named_in(question: str, query: Query, index: Index, among: Collection[str]) -> dict[str, Named]:
    keys = list(dict.fromkeys(_keys(words(question)[:MAX_TERMS], query)))
    called = index.called({key.text for key in keys})
    keys = [key for key in keys if key.text in called]
    common = index.common_words(key.text for key in keys)
    names: defaultdict[str, set[int]] = defaultdict(set)  # The terms that name each source.
    for key in keys:
        if key.text not in common and _may_name(key.text):
            for source in _bearers(key, called[key.text], query, index):
                if source in among:
                    names[source] |= key.terms
    fits = {source: dict.fromkeys(terms, Standing.FILE_NAME) for source, terms in names.items()}
    for key in keys:
        for source in called[key.text].keys() & fits.keys():
            for term in key.terms:
                fits[source][term] = max(
                    called[key.text][source], fits[source].get(term, Standing.COVER)
                )
    years = {term for key in keys if _YEAR.fullmatch(key.text) for term in key.terms}
    significant = {at for at, term in enumerate(query.terms) if term.significant}
    patterns = {tuple(sorted(fit.items())) for fit in fits.values()}
    named = {}
    for source, fit in fits.items():
        spent = names[source] | {t for t in years if fit.get(t, 0) > Standing.COVER}
        is_beaten = any(_beats(dict(other), fit) for other in patterns)
        # If the question is only a name, there is nothing else to go by.
        terms = frozenset(spent if significant - spent else ())
        named[source] = Named(_AKIN if is_beaten else _NAMED, frozenset(spent), terms)
    return named


def _keys(sequence: list[str], query: Query) -> Iterator[_Key]:
    places = {term.word: at for at, term in enumerate(query.terms) if term.significant}
    codes = [(set(term.parts), at) for at, term in enumerate(query.terms) if term.parts]

    def key(text: str, row: list[str]) -> _Key:
        whole_codes = [at for parts, at in codes if parts <= set(row)]
        return _Key(text, frozenset([*(places[w] for w in row if w in places), *whole_codes]))

    for at, word in enumerate(sequence):
        if word in places and not is_unspaced(word):
            yield from (key(text, [word]) for text in (word, *parts_of(word)))
        for end in range(at + 2, min(at + _LONGEST_NAME, len(sequence)) + 1):
            row = sequence[at:end]
            if any(each in places for each in row):
                yield key(" ".join(row), row)
            if len(row) <= _MOST_JOINED and all(each in places for each in row):
                yield key("".join(row), row)


def _may_name(text: str) -> bool:
    if " " in text or text.isalpha():
        return len(text) >= _SHORTEST_NAME
    return len(text) >= _SHORTEST_CODE and not any(map(_YEAR.fullmatch, [text, *parts_of(text)]))


def _bearers(key: _Key, standings: dict[str, Standing], query: Query, index: Index) -> list[str]:
    """The sources that a key names, of those that have it in their identity."""
    if " " in key.text:
        return list(standings)
    mentions = _mentions(key, query, index)
    sizes = index.catalog.passages_by_source
    bearers = [
        source
        for source, standing in standings.items()
        if standing > Standing.COVER
        or mentions[source] >= max(_LEAST_RECURRENCE, _RECURS * sizes[source])
    ]
    if key.text.isdigit():  # A file may just be counted.
        return [source for source in bearers if mentions[source]]
    at_home = sum(mentions[source] for source in bearers)
    is_own = at_home >= _AT_HOME * mentions.total() or mentions.total() - at_home <= _STRAY_MENTIONS
    return bearers if is_own or not key.text.isalpha() else []


def _mentions(key: _Key, query: Query, index: Index) -> Counter[str]:
    """For each source, how many of its passages hold all words of the key."""
    found = [index.holding(query.terms[term].runs) for term in key.terms]
    entries = index.catalog.entries
    return Counter(entries[id >> PASSAGE_BITS].source for id in set.intersection(*found))


def _beats(one: dict[int, Standing], other: dict[int, Standing]) -> bool:
    """Whether one document fits all that another does of the question, and more or more surely."""
    return one != other and all(one.get(term, 0) >= standing for term, standing in other.items())
