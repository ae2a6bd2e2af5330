"""How sentences and clauses end."""

import re

from okf_core.text.lazy_patterns import lazy_pattern

_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][\"'”’»)\]]*(?:(?<=\D[.”\"])\s?\d{1,3})?$")
_LONGEST_ENDING = 12  # Characters: a stop, closing marks and a footnote's number.
_ENDS_CLAUSE = (";", "—", "；", "; and", "; or", ", and", ", or")
_ENDS_IN_SMALL_WORD = re.compile(r" [a-z]{1,4}$")
_DANGLES = re.compile(
    r" (?:the|an?|of|and|to|in|on|from|for|by|with|under|its|their|such|any|than|between"
    r"|der|die|das|des|den|dem|und|von|für|eine[mnrs]?|les?|la|de|du|et|une?|el|los|las|del|y)$"
)
_ENDS_IN_INITIAL = re.compile(r"(?:[ (][a-z]|\w\.[^\W\d_])\.$")

BETWEEN_SENTENCES = lazy_pattern(r"(?<=[.!?;:])\s+|(?<=[。！？；])")


def ends_sentence(text: str) -> bool:
    """Whether text ends in a stop or a colon, which a quotation mark or a note may follow."""
    last = text[-1:]
    if last.isalpha() or last == ",":
        return False
    return last == "." or _ENDS_SENTENCE.search(text[-_LONGEST_ENDING:]) is not None


def ends_clause(text: str) -> bool:
    """Whether text ends so that a list item may follow."""
    return text.endswith(_ENDS_CLAUSE) or ends_sentence(text)


def ends_in_abbreviation(text: str) -> bool:
    """Whether the stop that text ends in is that of "p.", "z." or "U.S.C."."""
    return _ENDS_IN_INITIAL.search(text[-_LONGEST_ENDING:]) is not None


def ends_in_brackets(text: str) -> bool:
    """Whether text opens a bracket that it doesn't close."""
    return text.rfind("(") > text.rfind(")")


def dangles(text: str) -> bool:
    """Whether text ends in an article or the like, so that its sentence surely goes on."""
    return _DANGLES.search(text[-_LONGEST_ENDING:]) is not None


def ends_in_small_word(text: str) -> bool:
    """Whether text ends in a word such as "the" or "of", which no paragraph ends in."""
    return _ENDS_IN_SMALL_WORD.search(text[-_LONGEST_ENDING:]) is not None
