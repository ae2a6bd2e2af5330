"""Whether a text holds an answer's own words, whatever its markup and line breaks.

A number counts whole, with its sign: "5 V" is in neither "-5 V", "1.5 V" nor "15 V".
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate

from okf_core.consume.index.words import is_unspaced, own_text, without_targets
from okf_core.text.note_calls import NOTE_CALL

_MARKUP = re.compile(
    rf"{NOTE_CALL.pattern}:?|</?(?:su[bp]|del|span)(?: style=[^<>]*)?>|^>+ ", re.MULTILINE
)
_SMALL_DIGITS = re.compile("[⁰¹²³⁴-⁹]+|[₀-₉]+")
_PLAINER = str.maketrans("−–", "--", "\\*")  # One minus sign, and no escapes or emphasis.
_TOKEN = re.compile(r"(?P<number>(?:(?<!\w)-)?\d+(?:[.,]\d+)*)|[^\W\d_]+|[<>≤≥±%]")
_BETWEEN_BLOCKS = re.compile(r"\n\s*\n|\n(?=\s*(?:\||[-*+] |\d+[.)] ))")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])(?<!^\d\.)(?<!^\d\d\.)\s+(?![a-z\d])|(?<=[。！？])")


class Wording:
    """A text's words, run together, and the places where one of them starts or ends."""

    def __init__(self, markdown: str) -> None:
        tokens = list(_tokens(markdown))
        self.letters = "".join(tokens)
        self._edges = set(accumulate(map(len, tokens), initial=0))

    def places_of(self, words: "Wording") -> Iterator[int]:
        """Where the words stand whole, so that "safe" is not found in "unsafe"."""
        wanted = words.letters
        at = self.letters.find(wanted) if wanted else -1
        while at >= 0:
            if at in self._edges and at + len(wanted) in self._edges:
                yield at
            at = self.letters.find(wanted, at + 1)

    def holds(self, words: "Wording") -> bool:
        return next(self.places_of(words), None) is not None


def sentences(body: str) -> list[str]:
    """The sentences, list items and table rows of a concept, to pick an answer from."""
    found: list[str] = []
    for block in _BETWEEN_BLOCKS.split(without_targets(own_text(body))):
        text = " ".join(block.split())
        is_row = text.startswith("|")
        found += [text.strip("| ")] if is_row else _BETWEEN_SENTENCES.split(text)
    return [text for text in dict.fromkeys(found) if Wording(text).letters]


def _tokens(markdown: str) -> Iterator[str]:
    text = _SMALL_DIGITS.sub(r" \g<0> ", _MARKUP.sub(" ", without_targets(markdown)))
    text = unicodedata.normalize("NFKC", text).casefold().translate(_PLAINER)
    for token in _TOKEN.finditer(text):
        if token["number"]:
            yield f"({token[0]})"  # Two numbers in a row don't become one.
        elif not token[0].isascii() and any(map(is_unspaced, token[0])):
            yield from token[0]
        else:
            yield token[0]
