"""A count of tokens that common tokenizers stay under, made without a vocabulary.

The costs are about the least with which WordPiece, BPE and SentencePiece tokenizers stayed under it
on real documents, in many languages, and on hashes and numbers. See `benchmarks/passages.py`.
"""

import re
from functools import lru_cache

from okf_core.consume.index.function_words import FUNCTION_WORDS

_TOKEN = 20  # Costs are in twentieths of a token.
_SPECIAL_TOKENS = 2  # Such as [CLS] and [SEP].
_MARGIN = 3  # Tokens. A short text has too few words for their errors to cancel.

_CONSONANT = "[b-df-hj-np-tv-xz]"
# Each match adds its cost.
_COSTS = (
    (re.compile("[A-Za-z]+"), 15),
    (re.compile("[a-z]"), 7),
    (re.compile("[A-Z]"), 12),
    # Signs of a word that no vocabulary has: rare letters, and three consonants in a row.
    (re.compile("[jkqvwxz]", re.IGNORECASE | re.ASCII), 20),
    (re.compile(f"(?<={_CONSONANT}{{2}}){_CONSONANT}", re.IGNORECASE | re.ASCII), 7),
    # Some tokenizers take digits one by one, and the space before them too.
    (re.compile("[^A-Za-z ]| (?![A-Za-z])"), _TOKEN),
)
# Other scripts may be taken byte by byte, but common Cyrillic letters are in every vocabulary.
_CYRILLIC = re.compile("[\u0400-\u045f]")
_CYRILLIC_SAVING = 12

_CHUNK = re.compile(r" ?\S+|\s")


def estimate(text: str) -> int:
    cost = sum(map(_cost, _CHUNK.findall(text)))
    return -(-cost // _TOKEN) + _SPECIAL_TOKENS + _MARGIN


@lru_cache(maxsize=1 << 16)
def _cost(chunk: str) -> int:
    """Of a word with the space before it, or of one character of white space."""
    if chunk.removeprefix(" ") in FUNCTION_WORDS["en"]:
        return _TOKEN
    further_bytes = len(chunk.encode(errors="replace")) - len(chunk)
    cost = sum(each * len(pattern.findall(chunk)) for pattern, each in _COSTS)
    return cost + _TOKEN * further_bytes - _CYRILLIC_SAVING * len(_CYRILLIC.findall(chunk))
