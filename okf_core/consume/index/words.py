"""Text as words: the same cut for a concept and for a question."""

import re
import unicodedata
from collections.abc import Iterator

from okf_core.consume.index.marked_words import spelled_out

# Scripts without spaces between words: Thai, Lao, Myanmar, Khmer, kana, Han. Hangul joins them
# because its particles stick to the word.
_HEADING = re.compile(r" {0,3}#{1,6}(?:\s|$)")
_UNSPACED = (
    "\u0e01-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u3096\u30a1-\u30fa\u30fc"
    "\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
)
_INDIC_SIGNS = "\u0900-\u0963\u0970-\u0dff"  # Their vowel signs are not letters to `re`.
_LETTERS = rf"(?:[^\W_{_UNSPACED}]+|[{_INDIC_SIGNS}])+"
# "21.41", "a.2" and "c++" are one word each. "§ 12" is "§12" and then "12".
_DOTTED = r"(?:(?:(?<=\d)|(?<=\b[a-zA-Z]))\.\d[0-9a-zA-Z]*)*"
_SIGNED = r"(?:(?<=[a-zA-Z])(?:\+\+|#)(?![0-9a-zA-Z]))?"
_WORD = re.compile(f"{_LETTERS}{_DOTTED}{_SIGNED}|[{_UNSPACED}]+")
_SECTION_SIGN = re.compile(r"§+\s*(\d[0-9a-z]*(?:\.\d+)*)")
_ANY_UNSPACED = re.compile(f"[{_UNSPACED}]")
# Soft hyphens, joiners, overbars, and the optional vowel points of Hebrew and Arabic.
_SILENT = re.compile("[\xad\u200c\u200d\u2060\u0305\u0307\u0591-\u05bd\u0640\u064b-\u0652]")
_MARKUP = re.compile(r"\]\([^()\s]*(?: \"[^\"\n]*\")?\)|<br>|\\(?=[.#+])")
# Folding would make "106" of "10⁶".
_BEFORE_SMALL_DIGIT = re.compile(r"(?<=[0-9])(?=[⁰¹²³⁴-⁹₀-₉])")
_LONGEST = 64  # Past this it is a hash or an encoded picture, and its start is enough.


def words(text: str) -> list[str]:
    """Folded words. Unspaced text gives a word for each character: it and the one after it."""
    if not text.isascii():
        text = _BEFORE_SMALL_DIGIT.sub(" ", text)
        text = _SILENT.sub("", unicodedata.normalize("NFKC", text).casefold())
    text = text.lower()
    if "§" not in text:
        return _split(text)
    found: list[str] = []
    for place, part in enumerate(_SECTION_SIGN.split(text)):
        found += [f"§{part}", part] if place % 2 else _split(part)
    return found


def prose(markdown: str) -> str:
    """Markdown as the text to search: without link targets, and with its marks spelled out."""
    return spelled_out(without_targets(markdown))


def without_targets(markdown: str) -> str:
    """Markdown without the link targets, which a reader doesn't see."""
    return _MARKUP.sub(lambda found: "" if found[0] == "\\" else " ", markdown)


def encodable(text: str) -> str:
    """Bytes of a file name or an argument that aren't UTF-8 can be neither stored nor printed."""
    return text.encode(errors="replace").decode()


def is_unspaced(word: str) -> bool:
    return bool(_ANY_UNSPACED.match(word))


def shared_start(one: str, other: str) -> int:
    """The length of the start that both have."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def as_written(text: str) -> Iterator[tuple[str, str]]:
    """Each word, with its spelling in the text."""
    for written in _split(text):
        for word in words(written):
            yield word, written


def _split(text: str) -> list[str]:
    found: list[str] = _WORD.findall(text)
    if not _ANY_UNSPACED.search(text):
        return [word[:_LONGEST] for word in found]
    pairs = []
    for word in found:
        if is_unspaced(word):
            pairs += [word[at : at + 2] for at in range(len(word))]
        else:
            pairs.append(word[:_LONGEST])
    return pairs


def own_text(body: str) -> str:
    """The body without the heading that opens it."""
    return body.partition("\n")[2] if _HEADING.match(body) else body
