"""The number that opens a title, such as "4.2.1", "Chapter 3", "§ 12" or "(a)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.vocabulary import DATE, DIVISIONS, NUMBER_WORDS, ORDINALS

DECIMAL = "decimal"
BARE_LETTER = "A"  # It may just as well be a word.
# Letters count from here, so that "A.1" comes after "9.1" and is never taken for "1.1".
LETTERS = 10_000


class Number(NamedTuple):
    """A place in a sequence. The scheme is DECIMAL, a division such as "chapter", or a sample
    of a list's form such as "A." or "(i)"."""

    scheme: str
    parts: tuple[int, ...]

    @property
    def level(self) -> int:
        return len(self.parts)

    @property
    def series(self) -> tuple[str, int]:
        return self.scheme, len(self.parts)

    @property
    def named(self) -> bool:
        """Whether a word or sign says that this numbers a division, and not a list item."""
        return self.scheme in _NAMED


class Label(NamedTuple):
    text: str
    rest: str
    numbers: tuple[Number, ...]  # "I." may be the first or the ninth.


_HIGHEST_ROMAN = 49  # Above it, "L" and "C" are far likelier to be letters.
_IDEOGRAPHIC_DIVISIONS = "编編篇部卷章节節条條款편장절조"
_NAMED = {*DIVISIONS.values(), *_IDEOGRAPHIC_DIVISIONS, "§"}
_NUMERALS = "零一二三四五六七八九"
_ROMAN = re.compile(r"(?=.)C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_DOTTED = re.compile(
    r"(?P<head>\d{1,3}|[A-Z](?=\.\d)|[IVX]{2,4}(?=\.\d)|[A-Z]\d{1,2}(?=\.\d))(?P<tail>(?:\.\d{1,4})*)"
    r"(?:[.．、:]?(?:\s+|$)|\.(?=[^\W\d_]{2})|[.．、]?(?=[^\W\x00-\xff])|(?=[A-Z][a-z]{2})|(?<=\.\d)(?=[A-Z]{2}))"
)
_QUANTITY = re.compile(r"\d+(?:\.\d+)? ?(?:[mk]?V|mA|[mk]W|[kMG]?Hz|[kMG]B|[mcnk]m)(?![\w./-])")
_LISTED = re.compile(r"([(（]?)(\d{1,2}|[A-Za-z]|[IVXL]{2,6}|[ivxl]{2,6})([.)）])(?:\s+|$)")
_WORDED = re.compile(
    r"(§§?|[^\W\d_]{3,15}\.?)\s*?(?:(?<=§)|\s)\s*"
    r"(\d{1,4}(?:[.-]\d{1,4})*[A-Za-z]?|[A-Z](?:\.\d{1,2})*|[A-Za-zА-Я]{1,9})(?![\w’'])[\s.:)–—-]*"
)
_ORDINAL = re.compile(r"([A-Z][^\W\d_]{3,9})\s+([^\W\d_]{3,15})(?![\w’'])[\s.:–—-]*")
_IDEOGRAPHIC = re.compile(
    rf"[第제]\s*([\d{_NUMERALS}十百]{{1,6}})\s*([{_IDEOGRAPHIC_DIVISIONS}])分?\s*"
    rf"|([(（]?)([{_NUMERALS}十]{{1,3}})[、)）]\s*|(?:附录|附錄|付録|附件)\s*([A-Z\d]\d?)\s*"
)


@lru_cache(maxsize=32768)
def label_of(text: str) -> Label | None:
    """The number that opens a text, with each way in which it can be read."""
    if text[:1].isdecimal():
        if DATE.match(text) or _QUANTITY.match(text):
            return None
    elif (
        text[1:4].isalpha()
        and text[1] > "Z"
        and text[0] < FIRST_IDEOGRAPH
        and text[:2].strip("(ivx")
    ):
        # An ordinary word, which only a division's name can make a label.
        if (word := text.split(None, 1)[0].lower()) in ORDINALS:
            words = _ORDINAL.match(text)
            return _label(words, _ordinal(words), text) if words else None
        match = word in DIVISIONS and _WORDED.match(text)
        return _label(match, _worded(match), text) if match else None
    elif not text[:1].isalnum() and text[:1] not in "(（§":
        return None
    for pattern, read in _FORMS:
        if (match := pattern.match(text)) and (label := _label(match, read(match), text)):
            return label
    return None


def _label(match: re.Match[str], numbers: tuple[Number, ...], text: str) -> Label | None:
    return Label(match.group().strip(), text[match.end() :], numbers) if numbers else None


def _dotted(match: re.Match[str]) -> tuple[Number, ...]:
    head, *tail = (match["head"] + match["tail"]).split(".")
    if head.isdecimal():
        first = int(head)
    elif head[-1].isdecimal():
        first, tail = _letter(head[0]), [head[1:], *tail]
    else:
        first = _letter(head) if len(head) == 1 else _roman(head)
    return (Number(DECIMAL, (first, *map(int, tail))),)


def _listed(match: re.Match[str]) -> tuple[Number, ...]:
    before, count, after = match.groups()
    if before and after == ".":
        return ()
    if count.isdecimal():
        return (Number(f"{before}1{after}", (int(count),)),)
    letter, roman = "AI" if count.isupper() else "ai"
    numbers = []
    if len(count) == 1:
        numbers.append(Number(before + letter + after, (_letter(count),)))
    if (value := _roman(count.upper())) and value <= _HIGHEST_ROMAN:
        numbers.insert(0 if value == 1 else 1, Number(before + roman + after, (value,)))
    return tuple(numbers)


def _worded(match: re.Match[str]) -> tuple[Number, ...]:
    word, count = match.groups()
    scheme = "§" if word[0] == "§" else word[0].isupper() and DIVISIONS.get(word.casefold())
    if not scheme:
        return ()
    if count[0].isdecimal():
        return (Number(scheme, tuple(map(int, re.findall(r"\d+", count)))),)
    if count.casefold() in NUMBER_WORDS:
        return (Number(scheme, (NUMBER_WORDS.index(count.casefold()) + 1,)),)
    head, *tail = count.split(".")
    firsts = [value] if (value := _roman(head)) and value <= _HIGHEST_ROMAN else []
    if len(head) == 1 and head.isupper():
        firsts.append(_letter(head))
    return tuple(Number(scheme, (first, *map(int, tail))) for first in firsts)


def _ordinal(match: re.Match[str]) -> tuple[Number, ...]:
    count, scheme = ORDINALS.get(match[1].lower()), DIVISIONS.get(match[2].lower())
    return (Number(scheme, (count,)),) if count and scheme else ()


def _ideographic(match: re.Match[str]) -> tuple[Number, ...]:
    count, division, bracket, listed, appendix = match.groups()
    if appendix:
        return (
            Number("appendix", (int(appendix) if appendix.isdecimal() else _letter(appendix),)),
        )
    count = count or listed
    total = digit = 0
    for char in count:
        if char in "十百":
            total, digit = total + (digit or 1) * (10 if char == "十" else 100), 0
        else:
            digit = digit * 10 + (int(char) if char.isdecimal() else _NUMERALS.index(char))
    return (Number(division or ("(一)" if bracket else "一、"), (total + digit,)),)


def _letter(text: str) -> int:
    """The place of a Latin or Cyrillic letter in its alphabet, counted from LETTERS."""
    return LETTERS + (ord(text[0].upper()) - 1) % 32 + 1


def _roman(text: str) -> int:
    if not _ROMAN.fullmatch(text):
        return 0
    values = [{"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}[char] for char in text]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def _lettered(match: re.Match[str]) -> tuple[Number, ...]:
    return (Number(BARE_LETTER, (_letter(match[0]),)),)


_FORMS = (
    (_DOTTED, _dotted),
    (_LISTED, _listed),
    (_WORDED, _worded),
    (_ORDINAL, _ordinal),
    (_IDEOGRAPHIC, _ideographic),
    (re.compile(r"[A-Z] +(?=[A-Z])"), _lettered),
)
