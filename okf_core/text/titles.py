"""Titles: as clean text, as they are compared, and as they are quoted in messages."""

import re
from functools import lru_cache

from okf_core.text.labels.numbers import label_of
from okf_core.text.lazy_patterns import lazy_pattern

# What sites put in a link beside a heading, for copying its address.
PERMALINK_SIGNS = frozenset(("¶", "§", "#", "🔗", "⚓", "∞", "↩", "¤"))

LONGEST_TITLE = 120  # Characters that an outline shows of a title taken from prose.
_LONGEST_QUOTE = 72  # Characters that fit into a menu.
_MOST_LABELS = 3  # As in "Part 2 Chapter 1 1.1 Scope".

_INVISIBLE = lazy_pattern("[\u00ad\u200b\u2060\ufeff\ue000-\uf8ff]")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_A_LETTER = re.compile(r"[\W_]+")
_SHORT_LABEL = re.compile(r"\W*(?:\d+(?:[.-]\w+)*\b[.)]?|(?:[A-Z]|[IVXL]+)[.)]?(?=\s))\s*")


def clean_title(text: str) -> str:
    """The text without invisible characters, a permalink's sign or runs of white space."""
    if text.isprintable() and "  " not in text and "¶" not in text:  # As nearly all are.
        return text.strip()
    return " ".join(_INVISIBLE.sub("", text).split()).removesuffix("¶").rstrip()


def squash(text: str) -> str:
    """Text as it is compared: without case, spaces or punctuation."""
    # Deleting bytes is ten times as quick as the pattern, and nearly always enough.
    bare = text.encode(errors="ignore").translate(None, _ASCII_SIGNS).decode()
    return (bare if bare.isalnum() else _NOT_A_LETTER.sub("", bare)).casefold()


@lru_cache(maxsize=32768)
def spellings(title: str) -> tuple[str, ...]:
    """The squashed title, and then the same with one label after another taken off."""
    found = [squash(title)]
    for _ in range(_MOST_LABELS):
        if label := label_of(title):
            title = label.rest
        elif not title[:4].isalpha() and (match := _SHORT_LABEL.match(title)):
            title = title[match.end() :]
        else:
            break
        if not (bare := squash(title)):
            break
        found.append(bare)
    return tuple(found)


def shorten(text: str, most: int = LONGEST_TITLE) -> str:
    """The text, cut at a word and ended with an ellipsis if it is too long."""
    if len(text) <= most:
        return text
    head = text[: most * 5 // 6]
    return f"{(head.rpartition(' ')[0] or head).rstrip('.,;:')}…"


def quoted(text: str) -> str:
    """A document's words in a label or a message."""
    return f"“{shorten(text, _LONGEST_QUOTE)}”"
