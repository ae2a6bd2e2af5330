"""The documents that a question names, by a company, a part number, a standard's number or a title.

A year or an ordinary word of a title chooses among those that are named.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from okf_core.consume.index.database import Index
from okf_core.consume.index.identity import Standing, parts_of
from okf_core.consume.index.words import as_written, is_unspaced, words
from okf_core.consume.rank.terms import MAX_TERMS, Query
from okf_core.text.vocabulary import YEAR

_NAMED = 3.0  # What the scores in a named document are multiplied by.
_AKIN = 2.0  # The same for one that has the name, where another has the year too.
_SAME_YEAR = 1.2  # The same for a year alone, which may just as well be the subject.
_FEW = 12  # Among more documents of one name, an ordinary word of a title is in some by chance.
_LONGEST_NAME = 12  # Words.
_MOST_JOINED = 3  # "American Express" may be "AMERICANEXPRESS" in a file's name.
_SHORTEST_NAME = 3  # Characters.
_SHORTEST_CODE = 4  # Less is a form or a quarter, as "10K" and "Q2" are.
_AT_HOME = 0.6  # The share of a name's mentions that stand in the documents that bear it.
_STRAY_MENTIONS = 2
_RECURS = 0.03  # Of a document's passages. A word low on the cover names it only if it recurs.
_LEAST_RECURRENCE = 3

Identities = dict[str, dict[str, Standing]]  # For each key, the sources that have it.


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
    """The sources that the question names, of those that are searched."""
    keys = list(dict.fromkeys(_keys(words(question)[:MAX_TERMS], query)))
    called = index.called({key.text for key in keys})
    keys = [key for key in keys if key.text in called]
    names = _names(question, keys, called, query, index)
    fits = {source: set(terms) for source, terms in names.items() if source in among}
    if not fits:
        return _of_year(keys, called, among)
    for key in keys:
        is_year = bool(YEAR.fullmatch(key.text))
        chooses = len(fits) <= _FEW or not key.text.isalpha()
        for source in called[key.text].keys() & fits.keys():
            if is_year or (chooses and called[key.text][source] >= Standing.TITLE):
                fits[source] |= key.terms
            if is_year:
                names[source] |= key.terms
    significant = {at for at, term in enumerate(query.terms) if term.significant}
    patterns = set(map(frozenset, fits.values()))
    return {
        source: Named(
            _AKIN if any(fit < other for other in patterns) else _NAMED,
            frozenset(names[source]),
            # If the question is only a name, there is nothing else to go by.
            frozenset(names[source] if significant - names[source] else ()),
        )
        for source, fit in fits.items()
    }


def _names(
    question: str, keys: list[_Key], called: Identities, query: Query, index: Index
) -> dict[str, set[int]]:
    """The terms that name each source."""
    common = index.common_words(key.text for key in keys)
    keys = [key for key in keys if key.text not in common and _may_name(key.text)]
    # Titles and covers give ordinary words capitals too. Whoever uses capitals knows the names.
    has_capitals = not question.islower()
    plain = {word for word, text in as_written(question) if has_capitals and text.islower()}
    plain = set(filter(str.isalpha, plain))
    bearers = {
        key: _bearers(key, called[key.text], key.text in plain, query, index) for key in keys
    }
    if any(bearers[key] for key in keys if key.text not in plain):
        keys = [key for key in keys if key.text not in plain]
    names: defaultdict[str, set[int]] = defaultdict(set)
    standings: dict[str, Standing] = {}
    for key in keys:
        for source in bearers[key]:
            names[source] |= key.terms
            standings[source] = max(called[key.text][source], standings.get(source, Standing.COVER))
    # Beside a surer name, a word low on another document's cover is more likely the subject.
    least = min(max(standings.values(), default=Standing.COVER), Standing.TOP_OF_COVER)
    return {source: terms for source, terms in names.items() if standings[source] >= least}


def _of_year(keys: list[_Key], called: Identities, among: Collection[str]) -> dict[str, Named]:
    """The documents whose title or file name has a year of the question."""
    return {
        source: Named(_SAME_YEAR, key.terms, frozenset())
        for key in keys
        if YEAR.fullmatch(key.text)
        for source, standing in called[key.text].items()
        if standing >= Standing.TITLE and source in among
    }


def _keys(sequence: list[str], query: Query) -> Iterator[_Key]:
    places = {term.word: at for at, term in enumerate(query.terms) if term.significant}
    codes = [(set(term.parts), at) for at, term in enumerate(query.terms) if term.parts]

    def key(text: str, row: list[str]) -> _Key:
        whole_codes = [at for parts, at in codes if parts <= set(row)]
        return _Key(text, frozenset([*(places[w] for w in row if w in places), *whole_codes]))

    for at, word in enumerate(sequence):
        if word in places and not is_unspaced(word):
            yield from (key(text, [word]) for text in (word, *filter(_is_long, parts_of(word))))
        for end in range(at + 2, min(at + _LONGEST_NAME, len(sequence)) + 1):
            row = sequence[at:end]
            if any(each in places for each in row):
                yield key(" ".join(row), row)
            if len(row) <= _MOST_JOINED and all(each in places for each in row):
                yield key("".join(row), row)


def _is_long(part: str) -> bool:
    return len(part) >= _SHORTEST_CODE


def _may_name(text: str) -> bool:
    if " " in text or text.isalpha():
        return len(text) >= _SHORTEST_NAME
    return len(text) >= _SHORTEST_CODE and not any(map(YEAR.fullmatch, [text, *parts_of(text)]))


def _bearers(
    key: _Key, standings: dict[str, Standing], is_plain: bool, query: Query, index: Index
) -> list[str]:
    """The sources that a key names, of those that have it in their identity."""
    if " " in key.text:
        return list(standings)
    if is_plain:
        standings = {source: each for source, each in standings.items() if each >= Standing.TITLE}
    mentions = _mentions(key, query, index) if standings else Counter()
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
    return Counter(map(index.catalog.source_of, set.intersection(*found)))
