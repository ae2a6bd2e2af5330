"""A question as terms: its words, how rare each is, and the stems that stand for it."""

import math
from itertools import pairwise
from typing import NamedTuple

from okf_core.consume.index.database import Index, StemRun
from okf_core.consume.index.function_words import FUNCTION_WORDS, UNSPACED_FUNCTION_WORDS
from okf_core.consume.index.identity import parts_of
from okf_core.consume.index.languages import stem
from okf_core.consume.index.words import as_written, is_unspaced, shared_start, words
from okf_core.consume.rank.identifiers import identifiers_in
from okf_core.model.payload import QueryOptions

MAX_TERMS = 128  # A pasted page is searched by its first words.
SPENT = 0.02  # What a name weighs inside the document that it named: enough to break a tie.

_FUNCTION_WORD = 0.1  # The weight of a function word, beside another word that is as rare.
_PART_OF_CODE = 0.4  # The same of "7350", if the documents have the "PMP-7350" that was asked.
_REPEATED = 2  # The weight of a word that the question uses again.
_RELATIVE = 0.7  # The most that a related word counts, beside the word itself.
_GAP = 3  # "Open the lid" is a phrase too.
_SHORTEST_PART = 4
_SHARED_START = 0.75  # Of a stem, for another to be a form of the same word.
_MOST_RELATIVES = 8


class Term(NamedTuple):
    word: str
    weight: float
    significant: bool  # Whether it makes a match. Other terms only add to the score of one.
    stems: dict[str, str]  # By language.
    related: dict[str, dict[str, float]]  # By language: other stems, and what each counts.
    spellings: tuple[StemRun, ...] = ()  # Of a code: the other ways in which it is spaced.
    parts: tuple[str, ...] = ()  # Of a code of several words.

    @property
    def runs(self) -> list[StemRun]:
        return [*(StemRun(code, (stem,)) for code, stem in self.stems.items()), *self.spellings]

    @property
    def character(self) -> bool:
        return len(self.word) == 1 and is_unspaced(self.word)


class Query(NamedTuple):
    terms: list[Term]
    # Terms that follow one another in the question, and how many words apart they may stand.
    pairs: dict[tuple[int, int], int]


class _Relative(NamedTuple):
    stem: str
    passages: int
    likeness: float  # The share of the longer one's letters that both have.


def parse(question: str, index: Index, options: QueryOptions) -> Query:
    sequence = words(question)
    distinct = list(dict.fromkeys(sequence))[:MAX_TERMS]
    distinct += sorted({word[0] for word in distinct if is_unspaced(word)}.difference(distinct))
    stems = {code: [stem(word, code) for word in distinct] for code in index.catalog.languages}
    counts = {code: index.frequencies(code, stems[code]) for code in stems}
    minor = _function_words(question, distinct, _language(index, stems, counts))
    # The characters of a pair, and the number of a "§ 12" that exists, make no match of their own.
    parts = {c for word in distinct if len(word) == 2 and is_unspaced(word) for c in word}
    parts |= {known[1:] for each in counts.values() for known in each if known[0] == "§"}
    if minor | parts >= set(distinct):  # Then they are all that there is to go by.
        minor = set()

    def rarity(count: int) -> float:
        others = max(0, index.catalog.passages - count)
        return math.log(1 + (others + 0.5) / (count + 0.5)) if options.rarity_weight else 1.0

    codes = {"".join(code.words): code for code in identifiers_in(question, index, minor)}
    spaced_codes = [code for code in codes.values() if code.words[1:]]
    in_codes = {word for code in spaced_codes if code.is_sure for word in code.words}
    terms = []
    for at, word in enumerate(distinct):
        own = {code: stems[code][at] for code in stems}
        spellings = codes[word].spellings if word in codes else {}
        weight = rarity(sum(spellings.values()) or sum(counts[c].get(own[c], 0) for c in own))
        related = {
            code: {
                # A common word doesn't become rare by being part of a rare one.
                other.stem: _RELATIVE * other.likeness * min(1, rarity(other.passages) / weight)
                for other in _relatives(index, code, word, own[code])
            }
            for code in own
            if options.stem_prefix and word not in minor
        }
        if word in minor:
            weight *= _FUNCTION_WORD
        elif word in in_codes:
            weight *= _PART_OF_CODE
        elif sequence.count(word) > 1 and not is_unspaced(word):
            weight *= _REPEATED
        significant = word not in minor and word not in parts
        terms.append(Term(word, weight, significant, own, related, tuple(spellings)))
    for each in spaced_codes:
        weight = rarity(sum(each.spellings.values()))
        terms.append(Term(each.text, weight, True, {}, {}, (*each.spellings,), (*each.words,)))
    places = {word: at for at, word in enumerate(distinct)}
    order = [places[word] for word in sequence if word in places]
    spaced = [at for at in order if terms[at].significant and not is_unspaced(terms[at].word)]
    return Query(terms, dict.fromkeys(pairwise(order), 1) | dict.fromkeys(pairwise(spaced), _GAP))


def _language(index: Index, stems: dict[str, list[str]], counts: dict[str, dict[str, int]]) -> str:
    """The question's language: of those in the index, the one whose concepts hold its words."""

    def likelihood(code: str) -> float:
        concepts = index.catalog.languages[code]
        return sum(counts[code].get(stem, 0) / (concepts + 1) for stem in stems[code])

    return max(sorted(stems), key=likelihood, default="")


def _function_words(question: str, distinct: list[str], language: str) -> set[str]:
    found = set(distinct) & UNSPACED_FUNCTION_WORDS.union(FUNCTION_WORDS.get(language, ()))
    if not question.isupper():  # "IT" and "WHO" are names.
        found -= {word for word, text in as_written(question) if len(text) > 1 and text.isupper()}
    return found


def _relatives(index: Index, language: str, word: str, own: str) -> list[_Relative]:
    """Other forms of a word, compounds that hold it, and its parts; a code's parts and kinds."""
    if "." in word:
        found = index.longer(language, f"{own}.", _MOST_RELATIVES)
    elif len(own) >= _SHORTEST_PART and own.isalpha():
        start = own[: max(_SHORTEST_PART + 1, math.ceil(len(own) * _SHARED_START))]
        found = (
            index.longer(language, own, _MOST_RELATIVES)
            | index.longer(language, own, _MOST_RELATIVES, at_end=True)
            | index.longer(language, start, _MOST_RELATIVES)
            | index.frequencies(language, [start])
            | _parts(index, language, word)
        )
    elif parts := parts_of(word):
        found = index.frequencies(language, [p for p in parts if len(p) >= _SHORTEST_PART])
        if len(word) > _SHORTEST_PART:  # "MAX232A" is a kind of "MAX232", and "MAX2321" is not.
            kinds = index.longer(language, own, _MOST_RELATIVES)
            found |= {k: n for k, n in kinds.items() if k[len(own)].isalpha() != own[-1].isalpha()}
    else:
        return []
    return [
        _Relative(other, passages, _shared(own, other) / max(len(own), len(other)))
        for other, passages in found.items()
        if other != own and other not in FUNCTION_WORDS.get(language, ())
    ]


def _parts(index: Index, language: str, word: str) -> dict[str, int]:
    """The known words that it starts with, and those that complete them."""
    cuts = range(_SHORTEST_PART, len(word))
    halves = [(stem(word[:at], language), stem(word[at:], language)) for at in cuts]
    wanted = {half for pair in halves for half in pair if len(half) >= _SHORTEST_PART}
    known = index.frequencies(language, wanted)
    return {
        half: known[half]
        for first, last in halves
        for half in (first, last)
        if half in known and (first in known or len(last) > _SHORTEST_PART + 1)
    }


def _shared(one: str, other: str) -> int:
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) if shorter in longer else shared_start(one, other)
