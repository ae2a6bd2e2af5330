"""Which language a text is in, and the stems of its words."""

import functools
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable

import Stemmer

from okf_core.consume.index.function_words import FUNCTION_WORDS

DEFAULT = "en"

_ENOUGH_WORDS = 4  # Different function words. With fewer, a text follows its document.
_ALIASES = {"nb": "no", "nn": "no"}
_CODE = re.compile(r"[\d+#]")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_stemming = threading.Lock()  # A stemmer must not be called from two threads at once.


def declared(tag: str | None) -> str | None:
    """The language of a tag such as "de-AT", if it is one that we can stem."""
    code = re.split("[-_]", (tag or "").lower())[0]
    code = _ALIASES.get(code, code)
    return code if re.fullmatch("[a-z]{2}", code) and _stemmer(code) else None


def guess(words: Iterable[str]) -> tuple[str, int]:
    """The language that has most of these words as function words, and how many it has."""
    distinct = set(words)
    votes = {language: len(distinct & known) for language, known in FUNCTION_WORDS.items()}
    best = max(votes, key=lambda language: (votes[language], language == DEFAULT))
    return best, votes[best]


def settle(guesses: list[tuple[str, int]]) -> list[str]:
    """A language for each section of a document, from the guess for each."""
    votes: Counter[str] = Counter()
    for language, count in guesses:
        votes[language] += count * count  # One sure guess outweighs many that rest on a word.
    most = max(sorted(votes), key=votes.__getitem__, default=DEFAULT)
    if votes[most] < 2:
        most = DEFAULT
    return [language if count >= _ENOUGH_WORDS else most for language, count in guesses]


@functools.lru_cache(maxsize=1 << 17)
def stem(word: str, language: str) -> str:
    """A word without its ending or accents. Numbers and codes stay as they are."""
    stemmer = _stemmer(language)
    if stemmer and not _CODE.search(word):
        with _stemming:
            word = stemmer.stemWord(word) or word
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", word)))


@functools.cache
def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None
