"""The places in the text that may call a note, and how sure each is.

A raised number may as well be an exponent or a citation, and to link one would change the text.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from okf_core.model.close_reading import InlineKind, LineMarks
from okf_core.model.extraction import Line
from okf_core.model.table import Piece
from okf_core.text.labels.note_marks import RAISED_DIGITS, SIGNS, labels_in
from okf_core.text.vocabulary import NOTE_WORD


class Likelihood(Enum):
    SURE = auto()
    DOUBTFUL = auto()  # It is the call only if nothing else can be.
    POWER = auto()


class Call(NamedTuple):
    piece: Piece
    labels: tuple[str, ...]  # Empty for a range of citations.
    likelihood: Likelihood


_POWERS = ("2", "3", "4")  # Those that units and short numbers are raised to.
_LONGEST_BASE = 40  # Characters before a mark that are looked at.
_BASE_OF_ANY_POWER = re.compile(r"(?<![\w.,])(?:10|2|e)$|[\dx×·*]10$")
_VARIABLE = re.compile(r"(?<![^\W\d_])[A-Za-zα-ωΑ-Ω]$")
_UNIT = re.compile(r"(?<![^\W\d_])(?:[kcdmnuµμ]m|ft|in|yd|mi|[mnuµμ]s|sec|Hz|sin|cos|tan|log)$")
_SUM = re.compile(r"[(\[][^()\[\]]*(?:[+−=/×·]| [-–] |\b\w[-–]\w\b)[^()\[\]]*[)\]]$")
_SHORT_NUMBER = re.compile(r"(?<![\w.,])\d{1,3}(?:[.,]\d+)?$")
_VERSION = re.compile(r"[A-Z][a-z]{2,} \d{1,2}\.\d$")  # As in "Framework 2.0".
_CITED_RANGE = re.compile(r"\d+\s*[-–]\s*\d+")
_FEWEST_CITATIONS = 2  # So many raised numbers that name no note show that numbers cite.

_NUMBER = re.compile(r"\d+")
_NAMING = re.compile(rf"(?<![A-Za-z]){NOTE_WORD} ?(\d\d?(?:(?:, ?| and | & )\d\d?)*)(?![.,]?\w)")

# Calls that are not set raised: signs, digits that are raised by design, and a number that touches
# the stop after a word.
_ON_THE_LINE = re.compile(
    rf"(?<=[\w.,;:%)”’\"])(?:[{SIGNS}]{{1,4}}(?![^\s.,;:)])|\(\*\d?\)|[{RAISED_DIGITS}]+)"
    r"|(?<=[a-zà-ÿ]{3}[.,;?!])\d{1,3}(?![^ ])"
)
_MAY_CALL = re.compile(rf"[{SIGNS}{RAISED_DIGITS}\d]")  # Searching takes a tenth of the time.


def calls_in(
    indexes: Iterable[int], lines: Sequence[Line], marks: LineMarks, in_table: Sequence[int]
) -> Iterator[Call]:
    for index in indexes:
        line = lines[index]
        pieces = [mark.piece for mark in marks.get(index, ()) if mark.kind is InlineKind.RAISED]
        for piece in pieces:
            if call := _call(line.text, piece, bool(in_table[index])):
                yield call
        first = None if line.style.mono else _MAY_CALL.search(line.text)
        for found in _ON_THE_LINE.finditer(line.text, max(first.start() - 1, 0)) if first else ():
            if not any(piece.start < found.end() and found.start() < piece.end for piece in pieces):
                call = _call(line.text, Piece(index, *found.span()), bool(in_table[index]))
                if call and found[0].isascii() and found[0].isdecimal():
                    call = call._replace(likelihood=Likelihood.DOUBTFUL)
                # A sign that closes one before the word, as in "*stress*", calls nothing.
                if call and f" {found[0]}" not in f" {line.text[: found.start()]}":
                    yield call


def named_calls_in(indexes: Iterable[int], lines: Sequence[Line]) -> Iterator[Call]:
    """A call for each number in words such as "(Notes 2, 3)"."""
    for index in indexes:
        for found in _NAMING.finditer(lines[index].text):
            for number in _NUMBER.finditer(lines[index].text, *found.span(1)):
                yield Call(Piece(index, *number.span()), (number[0],), Likelihood.SURE)


def calls_of(labels: Collection[str], calls: Sequence[Call]) -> list[Call]:
    """Those of some calls that surely mean the notes with these labels."""
    likely = [call for call in calls if call.likelihood is not Likelihood.POWER]
    known = [call for call in likely if call.labels and all(x in labels for x in call.labels)]
    strays = [
        call
        for call in likely
        if call not in known
        and call.likelihood is Likelihood.SURE
        and all(map(str.isdecimal, call.labels))
    ]
    cites = len(strays) >= _FEWEST_CITATIONS or any(not call.labels for call in strays)

    def is_sure(call: Call) -> bool:
        if call.likelihood is Likelihood.SURE and not (cites and call.labels[0].isdecimal()):
            return True
        return all(sum(label in other.labels for other in likely) == 1 for label in call.labels)

    pairs = {f"{x}{int(x) + 1}": (x, str(int(x) + 1)) for x in labels if x.isdecimal()}
    touching = [  # Two calls with nothing between them, as in "⁵⁶".
        call._replace(labels=pair)
        for call in (() if cites else strays)
        if (pair := pairs.get(" ".join(call.labels))) and pair[1] in labels
        if not any(set(pair).intersection(other.labels) for other in known)
    ]
    return [*filter(is_sure, known), *touching]


def _call(text: str, piece: Piece, in_table: bool) -> Call | None:
    raised = text[piece.start : piece.end]
    if not (labels := tuple(labels_in(raised))):
        return Call(piece, (), Likelihood.SURE) if _CITED_RANGE.search(raised) else None
    before, after = text[max(piece.start - _LONGEST_BASE, 0) : piece.start], text[piece.end :]
    if before.endswith("(") and after.startswith(")"):
        return Call(Piece(piece.line, piece.start - 1, piece.end + 1), labels, Likelihood.SURE)
    if len(labels) > 1 or not raised.strip().isalnum():
        return Call(piece, labels, Likelihood.SURE)
    return Call(piece, labels, _likelihood(before, labels[0], after, in_table))


def _likelihood(before: str, label: str, after: str, in_table: bool) -> Likelihood:
    """That of a lone raised number or letter, by what it stands between."""
    is_inside = after[:1].isascii() and after[:1].isalnum()  # As in I²C and ¹⁴C.
    if _BASE_OF_ANY_POWER.search(before) or (is_inside and not before.endswith(tuple(".,;:"))):
        return Likelihood.POWER
    is_power = label in _POWERS or label.isalpha()
    if _VARIABLE.search(before) or _SUM.search(before):
        return Likelihood.POWER if is_power else Likelihood.DOUBTFUL
    if label in _POWERS and _UNIT.search(before):
        return Likelihood.POWER
    if _VERSION.search(before):
        return Likelihood.DOUBTFUL
    if _SHORT_NUMBER.search(before) and not in_table:
        return Likelihood.POWER if label in _POWERS[:2] else Likelihood.DOUBTFUL
    return Likelihood.SURE if before.strip() else Likelihood.DOUBTFUL
