"""What plain text lays out with spaces: code, tables and drawings, which must stay as they are."""

import re
from collections.abc import Sequence

from okf_core.layout.flow.plain_chunks import DELIMITER, indent_of, shown
from okf_core.model.block import Marker
from okf_core.model.extraction import Kind, Line
from okf_core.text.labels.markers import marker_of
from okf_core.text.scripts import is_ideographic
from okf_core.text.sentences import ends_sentence
from okf_core.text.signs import is_underline

_GAP = re.compile(r"[^\s.:?!)\]\"] {3,}\S|\S {6,}\S|(?:\. ?){5}|[-=_~]{5}|[│─┼]")
_CODE = re.compile(r"[{}\\]$|^[$#%>{}<] ?|^\S+ +[-+:|]?=|\w\(.*\);?$|\s--?[a-z]|^/|^[\w-]+: \S+$")
_WORD = re.compile(r"[(\"'“*_]*[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!?)\"'”*_]*")
_RULER = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?")

# The share of a chunk's tokens that are plain words.
_PROSE_WORDS, _FEW_WORDS, _SENTENCE_WORDS = 0.8, 0.6, 0.55
# The share of its lines that must have a wide gap, or look like code.
_GAPS_IN_PROSE, _GAPS = 0.5, 0.2
_CODED_IF_INSET, _CODED = 0.3, 0.5
_TOKENS_OF_A_COMMAND = 6  # In a line.


def plain_marker(line: Line) -> Marker | None:
    """The marker that a line of plain text opens with. Older RFCs have "o" for a bullet."""
    if line.bare.lstrip().startswith("o  "):
        return Marker(1, "- ")
    return marker_of(" ".join(line.bare.split()))


def is_listing(chunk: Sequence[Line]) -> bool:
    """Whether a chunk stands between delimiters of its own."""
    has_delimiters = all(DELIMITER.match(chunk[end].bare) for end in (0, -1))
    return has_delimiters and bool(chunk[1:-1]) and chunk[0].kind is not Kind.CODE


def is_pipe_table(chunk: Sequence[Line]) -> bool:
    """Whether a chunk is a Markdown table as it stands."""
    if chunk[0].kind is not Kind.TABLE or len(chunk) == 1:
        return False
    head, ruler = chunk[0].bare.strip(), chunk[1].bare.strip()
    return head.strip("|").count("|") == ruler.strip("|").count("|") and bool(
        _RULER.fullmatch(ruler)
    )


def is_preformatted(
    chunk: Sequence[Line], margin: int | None = None, among_code: bool = False
) -> bool:
    """Whether a chunk is laid out with spaces. `margin` is that of the paragraph before it."""
    if chunk[0].kind in (Kind.TABLE, Kind.CODE) or is_listing(chunk):
        return True
    texts, marker = [shown(line).lstrip() for line in chunk], plain_marker(chunk[0])
    if marker:
        texts[0] = texts[0].split(None, 1)[-1]
    if is_ideographic(texts[0][0]):
        return False
    tokens = " ".join(texts).split()
    wordy = sum(map(bool, map(_WORD.fullmatch, tokens))) / len(tokens)
    gaps = sum(map(bool, map(_GAP.search, texts))) / len(texts)
    if gaps > (_GAPS_IN_PROSE if wordy > _PROSE_WORDS else _GAPS):
        return among_code or len(texts) > 1 or not is_underline(chunk[0].bare)
    if marker or (ends_sentence(texts[-1]) and wordy > _SENTENCE_WORDS and len(tokens) > 1):
        return False
    coded = sum(map(bool, map(_CODE.search, texts))) / len(texts)
    inset = margin is not None and min(map(indent_of, chunk)) > margin
    if not (inset or among_code):
        return coded >= _CODED and wordy < _FEW_WORDS
    is_command = inset and texts[0][0].islower() and len(tokens) < _TOKENS_OF_A_COMMAND * len(texts)
    return coded >= _CODED_IF_INSET or wordy < _FEW_WORDS or is_command
