"""Join the printed lines of a paragraph, and decide about the hyphens at their ends."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_SPACES = re.compile(" {2,}")
_HYPHENS = "-\u2010"
# Scripts that are written without spaces. Korean is not among them.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]")
_ADDRESS = re.compile(r"(?:https?|ftp):|www\.\w")
_ADDRESS_GOES_ON = re.compile(r"[^\s(]*?(?:[/_=&%#]|\w[.-]\w)")
# "pre- and post-war": the hyphen stands for the end of a later word.
_CONJUNCTIONS = frozenset(
    {"and", "or", "to", "und", "oder", "bzw", "sowie", "og", "eller", "och", "en", "of", "et", "ou"}
)
# English words that are far more often half of a pair than part of a longer word.
_PAIRED = frozenset({"well", "self", "non", "long", "short", "low", "full", "half", "cross"})
_LEAST_BREAKS = 3
_MANY_BREAKS = 20  # Enough to be sure that a document never breaks words.


class Joiner:
    """The document itself is the dictionary, so this works in any language that it is in."""

    def __init__(self, lines: Sequence[Line], typeset: bool) -> None:
        self._lines = lines
        self._typeset = typeset

    def join(self, parts: Sequence[BodyLine], narrow: bool = False) -> BodyLine:
        """One passage from those of consecutive lines, each with one unit.

        In a `narrow` place such as a cell, a long word may be broken with no hyphen at all.
        """
        texts = [_SPACES.sub(" ", part.text) if "  " in part.text else part.text for part in parts]
        units = []
        length = 0
        for place, part in enumerate(parts):
            if place + 1 < len(parts):
                whole = narrow and self._is_one_word(texts[place], texts[place + 1])
                if not whole:
                    texts[place] = self._ending(texts[place], texts[place + 1])
            units.append(Unit(length, part.units[0].origin))
            length += len(texts[place])
        return BodyLine("".join(texts), tuple(units))

    def _is_one_word(self, text: str, following: str) -> bool:
        halves = " " not in text and _halves(f"{text}-", following)
        if not halves or not following[0].islower():
            return False
        head, tail = halves
        if len(text) > 11 and len(tail) < 4 and self._words[tail] < 20:
            return self._words[head + tail] > 0 or self._words[head] < 3
        return self._words[head + tail] >= min(self._words[head], self._words[tail]) > 0

    def _ending(self, text: str, following: str) -> str:
        """A line as it stands before the next one."""
        last = text[-1]
        if last == "\xad" and len(text) > 1:
            return text[:-1]
        word = text[text.rfind(" ") + 1 :]
        if _ADDRESS.search(word):
            open_ended = last in "-_=&?#%~" or word.endswith(("://", "http:", "https:", "www."))
            if open_ended or (_ADDRESS_GOES_ON.match(following) and not _ADDRESS.match(following)):
                return text if last not in ",;)>]" else text + " "
        if last in _HYPHENS and len(word) > 1:
            return text[:-1] + self._hyphen(word, following)
        if (last in "—–/" and len(word) > 1) or text.endswith((" und -", " oder -")):
            return text
        if last >= "\u0e00" and _UNSPACED.match(last):
            return text
        return text if following[0] >= "\u0e00" and _UNSPACED.match(following) else text + " "

    def _hyphen(self, word: str, following: str) -> str:
        """What a hyphen at the end of a line becomes: nothing, itself, or itself and a space."""
        hyphen = word[-1]
        if not (halves := _halves(word, following)):
            return hyphen
        head, tail = halves
        whole, compound = self._seen(head, tail)
        if whole > compound and (self._hyphenates or len(self._breaks) < _MANY_BREAKS):
            return ""
        if compound:
            return hyphen
        if tail in _CONJUNCTIONS and following[len(tail) : len(tail) + 1] in ("", " ", ".", "/"):
            return hyphen + " "
        if following[0].isupper() != word[-2].isupper() or min(len(head), len(tail)) < 2:
            return hyphen
        return "" if self._is_broken_word(head, tail, word, following) else hyphen

    def _is_broken_word(self, head: str, tail: str, word: str, following: str) -> bool:
        """For a word that the document has nowhere else."""
        words = self._words
        both_are_words = words[head] > 0 and words[tail] > 0
        if (head in _PAIRED and len(tail) > 3) or (tail in _PAIRED and len(head) > 5):
            return False
        if not self._hyphenates:
            unknown = not (words[head] or words[tail])
            undecided = self._typeset and len(self._breaks) < _MANY_BREAKS
            return undecided and unknown and word[1:].islower()
        if not both_are_words:
            # A whole long word before the hyphen, and a participle after it: "state-funded".
            return not (words[head] and len(head) > 4 < len(tail) and tail.endswith("ed"))
        # Typesetters don't break a word that has a hyphen anywhere else.
        if "-" in word[:-1] or following[len(tail) : len(tail) + 1] == "-":
            return False
        if self._stems[(head + tail)[: len(head) + max(3, len(tail) - 2)]]:
            return True
        return not (words[f"{head}-"] or words[f"-{tail}"]) and min(len(head), len(tail)) < 4

    def _seen(self, head: str, tail: str) -> tuple[int, int]:
        return self._words[head + tail], self._words[f"{head}-{tail}"]

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        texts = [line.text.strip() for line in self._lines]
        found = (
            _halves(text[text.rfind(" ") + 1 :], texts[place])
            for place, text in enumerate(texts[:-1], 1)
            if text.endswith(("-", "\u2010"))
        )
        return [halves for halves in found if halves]

    @cached_property
    def _words(self) -> Counter[str]:
        """Words, pairs with a hyphen, and each half of a pair with its hyphen."""
        tokens = Counter(" ".join(line.text for line in self._lines).lower().split())
        words: Counter[str] = Counter()
        for token, count in tokens.items():
            for found in _WORD.findall(token.replace("\u2010", "-")):
                parts = found.split("-")
                for place, part in enumerate(parts):
                    words[part] += count
                    if place:
                        before = parts[place - 1]
                        for form in (f"{before}-{part}", f"{before}-", f"-{part}"):
                            words[form] += count
        # The halves of broken words are none, even where a footnote stands between them.
        words.subtract(tail for _, tail in self._breaks)
        endings = (line.text.rstrip()[-40:] for line in self._lines if "-" in line.text[-2:])
        words.subtract(halves[0] for text in endings if (halves := _halves(text, "a")))
        return words

    @cached_property
    def _stems(self) -> Counter[str]:
        """How the document's words begin, so that "set-tings" is known from "setting"."""
        words = (word for word, count in self._words.items() if count > 0 and "-" not in word)
        return Counter(word[:end] for word in words for end in range(5, min(len(word), 30) + 1))

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter breaks words, as opposed to breaking at their hyphens only."""
        seen = [self._seen(*halves) for halves in self._breaks]
        broken = sum(whole > compound for whole, compound in seen)
        return broken >= min(_LEAST_BREAKS, 1 + len(seen) // 4) and broken * 4 >= len(seen)


def _halves(word: str, following: str) -> tuple[str, str] | None:
    head = _FIRST_WORD.match(word[-2::-1]) if len(word) > 1 else None
    tail = _FIRST_WORD.match(following)
    return (head[0][::-1].lower(), tail[0].lower()) if head and tail else None
