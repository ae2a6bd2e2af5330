"""The passages that match a question, each with a rough score."""

from collections.abc import Iterable

from okf_core.consume.index.database import Index, StemRun
from okf_core.consume.index.places import NamedPlace, Pointer, pointers_in
from okf_core.consume.rank.documents import Named
from okf_core.consume.rank.terms import SPENT, Query, Term

_RELATED = 0.3  # What related words count in the rough order.
_MOST_POINTERS = 16


def rough_scores(index: Index, query: Query, named: dict[str, Named]) -> dict[int, float]:
    """FTS5's scores, with the named documents preferred."""
    terms = {at: term for at, term in enumerate(query.terms) if term.significant}
    naming = {at for each in named.values() for at in each.spent} & terms.keys()
    rough = _search(index, [term for at, term in terms.items() if at not in naming])
    if not named:
        return rough
    source_of = index.catalog.source_of
    name = 0.0  # What the names are worth, which all passages of a named document get.
    for at in sorted(naming):
        mentions = _search(index, [terms[at]])
        name += max(mentions.values(), default=0)
        for id, score in mentions.items():
            each = named.get(source_of(id))
            rough[id] = rough.get(id, 0) + score * (SPENT if each and at in each.spent else 1)
    for id, score in rough.items():
        if each := named.get(source_of(id)):
            rough[id] = each.preference * (score + name) - name
    return rough


def pointed_at(index: Index, question: str) -> dict[int, list[tuple[Pointer, NamedPlace]]]:
    """The passages that the question points at, as with "Table 8"."""
    found: dict[int, list[tuple[Pointer, NamedPlace]]] = {}
    for pointer in list(dict.fromkeys(pointers_in(question)))[:_MOST_POINTERS]:
        places = index.places(pointer.names)
        source_of = index.catalog.source_of
        having = {source_of(id) for id, _ in places}
        others = index.places(pointer.otherwise)
        places += [(id, p) for id, p in others if source_of(id) not in having]
        best = dict(sorted(places, key=lambda pair: (pair[1].worth, -pair[1].start)))
        for id, place in best.items():
            found.setdefault(id, []).append((pointer, place))
    return found


def _search(index: Index, terms: Iterable[Term]) -> dict[int, float]:
    terms = list(terms)
    rough = index.search(run for term in terms for run in term.runs)
    related = index.search(
        StemRun(language, (stem,))
        for term in terms
        for language, stems in term.related.items()
        for stem in stems
    )
    for id, score in related.items():
        rough[id] = rough.get(id, 0) + _RELATED * score
    return rough
