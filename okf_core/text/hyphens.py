"""What stands between two lines that are joined: a space, a hyphen or nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse

from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.titles import clean_title

_WORD = lazy_pattern(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"\w+", re.ASCII)
_BROKEN_NAME = re.compile(r"[^\W_]_[^\W_]+_$")  # One underscore alone may end a name.
_HYPHENS = "-\u2010"
# Scripts that are written without spaces. Korean is not among them. Each is given by its
# first and last character, since a pattern of so many takes milliseconds to compile.
_UNSPACED = ("\u0e00\u0eff", "\u2e80\u30ff", "\u3400\u9fff", "\uf900\ufaff", "\uff00\uffef")
_ADDRESS = re.compile(r"(?:https?|ftp):|www\.\w")
_ADDRESS_GOES_ON = re.compile(r"[^\s(]*?(?:[/_=&%#]|\w[.-]\w)")
# "pre- and post-war": the hyphen stands for the end of a later word.
_CONJUNCTIONS = frozenset(
    {"and", "or", "to", "und", "oder", "bzw", "sowie", "og", "eller", "och", "en", "of", "et", "ou"}
)
# English words that are far more often half of a pair than part of a longer word.
_PAIRED = frozenset({"well", "self", "non", "long", "short", "low", "full", "half", "cross"})
_PAIRED_END = re.compile("based|specific|separated|(?:in)?(?:dependent|sensitive)|effective")
# Those that are as often the start of a longer word, as in "overlooked".
_PREFIXES = frozenset({"over", "down", "with", "fore", "back", "high", "hand"})
_FIRST_UNSPACED = "\u0e00"

# A document breaks words if this many of its hyphens at a line's end, and this share, show it.
_LEAST_BREAKS = 3
_BROKEN_SHARE = 0.25
_MANY_BREAKS = 20  # Enough to be sure that a document never breaks words.

# Lengths of words, in letters.
_SYLLABLE = 3  # Up to this, a half is more often a syllable than a word.
_LONG_WORD = 5  # From this, a half is more often a word.
_OVERFLOWING_WORD = 12  # It may not fit a narrow cell.
_SHORTEST_NAME = 6  # Shorter ones, such as RW, are often two by chance.
_LONGEST_STEM = 30

# How often a word must occur to count as a word of the document.
_SEEN_AS_WORD = 3
_SEEN_AS_SMALL_WORD = 20


class LineJoiner:
    """Joins the lines of a document. Its own words are the dictionary, in any language."""

    def __init__(self, texts: Sequence[str], typeset: bool) -> None:
        self._texts = texts
        self._typeset = typeset

    def ending(self, text: str, following: str, narrow: bool = False) -> str:
        """A line as it stands before the next one: with a space, or without its hyphen.

        In a `narrow` place such as a cell, a long word may be broken with no hyphen at all.
        """
        if narrow and (self._is_one_word(text, following) or self._is_one_name(text, following)):
            return text
        last = text[-1]
        if last == "\xad" and len(text) > 1:
            return text[:-1]
        word = text[text.rfind(" ") + 1 :]
        if (":" in word or "." in word) and _ADDRESS.search(word):
            if last == "-" and self._breaks_address(word, following):
                return text[:-1]
            open_ended = last in "-_=&?#%~" or word.endswith(("://", "http:", "https:", "www."))
            if open_ended or (_ADDRESS_GOES_ON.match(following) and not _ADDRESS.match(following)):
                return text if last not in ",;)>]" else text + " "
        if last == "_" and following[0].isalnum() and self._is_broken_name(word, following):
            return text
        if last in _HYPHENS and len(word) > 1:
            return text[:-1] + self._hyphen(word, following)
        if (last in "—–/" and len(word) > 1) or text.endswith((" und -", " oder -")):
            return text
        if last >= _FIRST_UNSPACED and _is_unspaced(last):
            return text
        unspaced = following[0] >= _FIRST_UNSPACED and _is_unspaced(following[0])
        return text if unspaced else text + " "

    def _breaks_address(self, word: str, following: str) -> bool:
        """Whether a typesetter has broken a word inside an address, as few do."""
        if not (self._hyphenates and (halves := _halves(word, following))):
            return False
        (head, tail), words = halves, self._words
        whole, compound = self._seen(head, tail)
        is_syllable = min(words[head], words[tail]) <= 0
        return following[0].islower() and whole > 0 and not compound and is_syllable

    def _is_one_word(self, text: str, following: str) -> bool:
        """Whether a line of one word is the first half of a word that had no room."""
        halves = " " not in text and _halves(f"{text}-", following)
        if not halves or not following[0].islower():
            return False
        (head, tail), words = halves, self._words
        overflows = len(text) >= _OVERFLOWING_WORD and len(tail) <= _SYLLABLE
        if overflows and words[tail] < _SEEN_AS_SMALL_WORD:
            return words[head + tail] > 0 or words[head] < _SEEN_AS_WORD
        return words[head + tail] >= min(words[head], words[tail]) > 0

    def _is_one_name(self, text: str, following: str) -> bool:
        """Whether a line is the start of a name, such as a register's, that is whole elsewhere."""
        if not (_NAME.fullmatch(text) and (rest := _NAME.match(following))):
            return False
        if text[-1].isdecimal() and following[0].isdecimal():  # They may be two numbers.
            return False
        whole = text + rest[0]
        return len(whole) >= _SHORTEST_NAME and not whole[1:].islower() and whole in self._names

    @cached_property
    def _names(self) -> set[str]:
        return set(_NAME.findall(" ".join(set(" ".join(self._texts).split()))))

    def _hyphen(self, word: str, following: str) -> str:
        """What a hyphen at the end of a line becomes: nothing, itself, or itself and a space."""
        hyphen = word[-1]
        if not (halves := _halves(word, following)):
            return hyphen
        head, tail = halves
        whole, compound = self._seen(head, tail)
        if following[0].isupper() and word[-2].islower() and not self._is_name(word, following):
            return hyphen
        if whole > compound and (self._hyphenates or len(self._breaks) < _MANY_BREAKS):
            return ""
        if compound:
            return hyphen
        if tail in _CONJUNCTIONS and following[len(tail) : len(tail) + 1] in ("", " ", ".", "/"):
            return hyphen + " "
        if following[0].isupper() != word[-2].isupper() or min(len(head), len(tail)) == 1:
            return hyphen
        return "" if self._is_broken_word(head, tail, word, following) else hyphen

    def _is_broken_name(self, word: str, following: str) -> bool:
        return _BROKEN_NAME.search(word) is not None or self._is_name(f"{word}-", following)

    def _is_name(self, word: str, following: str) -> bool:
        """Whether the document has two halves as one name, with these capitals."""
        joint = word[:-1] + following
        around = (m[0] for m in _NAME.finditer(joint) if m.start() < len(word) - 1 < m.end())
        return next(around, "") in self._names

    def _is_broken_word(self, head: str, tail: str, word: str, following: str) -> bool:
        """Whether two halves are one word, if the document has them together nowhere else."""
        words = self._words
        both_are_words = words[head] > 0 and words[tail] > 0
        if (head in _PAIRED and len(tail) > _SYLLABLE) or (
            tail in _PAIRED and len(head) > _LONG_WORD
        ):
            return False
        if len(head) > _SYLLABLE and _PAIRED_END.fullmatch(tail) and head != "inter":
            return False
        if len(tail) < _SYLLABLE and following[len(tail) : len(tail) + 1] == "-":
            return False  # As in "yyyy-mm-dd".
        if not self._hyphenates:
            unknown = not (words[head] or words[tail])
            undecided = self._typeset and len(self._breaks) < _MANY_BREAKS
            return undecided and unknown and word[1:].islower() and "-" not in word[:-1]
        if not both_are_words:
            # A whole long word before the hyphen, and a participle after it: "state-funded".
            both_are_long = len(head) > _SYLLABLE + (head in _PREFIXES) and len(tail) >= _LONG_WORD
            has_word = words[head] or (words[tail] and len(tail) > _LONG_WORD + 2)
            return not (has_word and both_are_long and tail.endswith("ed"))
        # Typesetters don't break a word that has a hyphen anywhere else.
        if "-" in word[:-1] or following[len(tail) : len(tail) + 1] == "-":
            return False
        if self._stems[(head + tail)[: len(head) + max(_SYLLABLE, len(tail) - 2)]]:
            return True
        return (
            not (words[f"{head}-"] or words[f"-{tail}"]) and min(len(head), len(tail)) <= _SYLLABLE
        )

    def _seen(self, head: str, tail: str) -> tuple[int, int]:
        """How often the document has two halves as one word, and with a hyphen."""
        return self._words[head + tail], self._words[f"{head}-{tail}"]

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        """The halves around each hyphen that ends a line."""
        texts = [text.strip() for text in self._texts]
        found = (
            _halves(text[text.rfind(" ") + 1 :], texts[place])
            for place, text in enumerate(texts[:-1], 1)
            if text.endswith(("-", "\u2010"))
        )
        return [halves for halves in found if halves]

    @cached_property
    def _words(self) -> Counter[str]:
        """Words, pairs with a hyphen, and each half of a pair with its hyphen."""
        tokens = Counter(" ".join(self._texts).lower().split())
        words = Counter({token: count for token, count in tokens.items() if token.isalpha()})
        for token in filterfalse(str.isalpha, tokens):
            count = tokens[token]
            if token[-1] in ",.;:)" and (word := token[:-1]).isalpha():  # As most of them are.
                words[word] = words.get(word, 0) + count
                continue
            for found in _WORD.findall(token.replace("\u2010", "-")):
                if "-" not in found:
                    words[found] = words.get(found, 0) + count
                    continue
                parts = found.split("-")
                for place, part in enumerate(parts):
                    words[part] += count
                    if place:
                        before = parts[place - 1]
                        for form in (f"{before}-{part}", f"{before}-", f"-{part}"):
                            words[form] += count
        # The halves of broken words are none, even where a footnote stands between them.
        words.subtract(tail for _, tail in self._breaks)
        endings = (text.rstrip() for text in self._texts if "-" in text[-2:])
        words.subtract(halves[0] for text in endings if (halves := _halves(text, "a")))
        return words

    @cached_property
    def _stems(self) -> Counter[str]:
        """How the document's words begin, so that "set-tings" is known from "setting"."""
        words = (word for word, count in self._words.items() if count > 0 and "-" not in word)
        return Counter(
            word[:end]
            for word in words
            for end in range(_LONG_WORD, min(len(word), _LONGEST_STEM) + 1)
        )

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter breaks words, as opposed to breaking at their hyphens only."""
        seen = [self._seen(*halves) for halves in self._breaks]
        broken = sum(whole > compound for whole, compound in seen)
        share = _BROKEN_SHARE * len(seen)
        return broken >= min(_LEAST_BREAKS, 1 + int(share)) and broken >= share


@lru_cache(maxsize=8192)
def _is_unspaced(char: str) -> bool:
    return any(script[0] <= char <= script[-1] for script in _UNSPACED)


def _halves(word: str, following: str) -> tuple[str, str] | None:
    """The letters before a word's final hyphen, and those that open the next line."""
    head = _FIRST_WORD.match(word[-2::-1]) if len(word) > 1 else None
    tail = _FIRST_WORD.match(following)
    return (head[0][::-1].lower(), tail[0].lower()) if head and tail else None


_WITHOUT_DICTIONARY = LineJoiner((), typeset=True)


def join_title(title: str, line: str) -> str:
    """A title with its next line. An outline can't wait for the document's words to be counted."""
    line = clean_title(line)
    return _WITHOUT_DICTIONARY.ending(title, line) + line if title and line else title + line
