"""The chance that a line is a missed heading, or that a cut is at none.

For a PDF that declares no headings, the clues are weighed as `benchmarks/findings.py` fitted them.
For any other source there is nothing to fit on, and the witnesses' own confidence stands.
"""

from collections.abc import Callable, Iterable, Mapping
from math import exp
from operator import mul
from typing import NamedTuple

from okf_core.fixes.memo import asides_by_line, per_draft
from okf_core.lint.guesses import weights
from okf_core.lint.guesses.clues import ClueReader, HeadingClues
from okf_core.lint.guesses.overlooked import in_heading_type, printed_title
from okf_core.lint.review import is_declared
from okf_core.model.plan import Draft, Mark

_DIGITS = 4  # So few that every system ranks alike.
_FEWEST_PAGES = 4  # Shorter PDFs seldom have bookmarks, so the fit has seen none.


class Guess(NamedTuple):
    chance: float
    mark: Mark


class Guesses(NamedTuple):
    """Each list has the likeliest first, and no line that a list of titles names."""

    missed: list[Guess]  # Headings at which no section starts.
    false: list[Guess]  # Cuts at which there is no heading.
    is_fitted: bool


@per_draft
def guesses_of(draft: Draft) -> Guesses:
    if len(draft.extraction.pages) < _FEWEST_PAGES or any(map(is_declared, draft.cuts)):
        missed = _ranked(_unnamed(draft.turned_down, draft), lambda mark: mark.confidence)
        return Guesses(missed, _ranked(guessed_cuts(draft), lambda cut: 1 - cut.confidence), False)
    marks = possible_headings(draft)
    reader = ClueReader(draft, marks)
    return Guesses(
        _ranked(marks, _weighing(reader, weights.MISSED)),
        _ranked(guessed_cuts(draft), _weighing(reader, weights.FALSE)),
        True,
    )


def expected(guesses: Iterable[Guess]) -> float:
    """How many of them are likely to be right."""
    return sum(guess.chance for guess in guesses)


def possible_headings(draft: Draft) -> list[Mark]:
    """The lines of a PDF that may be headings, and at which no section starts."""
    marks = [*draft.turned_down, *in_heading_type(draft)]
    title = printed_title(draft)
    is_cut = title and draft.cuts and draft.cuts[0].start < title.body
    if title and not (is_cut or title.start in asides_by_line(draft)):
        marks = [title, *(mark for mark in marks if not title.start <= mark.start < title.body)]
    return _unnamed(marks, draft)


def guessed_cuts(draft: Draft) -> list[Mark]:
    return [cut for cut in _unnamed(draft.cuts, draft) if not is_declared(cut)]


def _unnamed(marks: Iterable[Mark], draft: Draft) -> list[Mark]:
    named = {mark.start for mark in draft.named}
    return [mark for mark in marks if mark.start not in named]


def _weighing(reader: ClueReader, fitted: Mapping[str, float]) -> Callable[[Mark], float]:
    each = [fitted.get(name, 0) for name in HeadingClues._fields]

    def chance(mark: Mark) -> float:
        log_odds = fitted["prior"] + sum(map(mul, each, reader.read(mark)))
        return round(1 / (1 + exp(-log_odds)), _DIGITS)

    return chance


def _ranked(marks: Iterable[Mark], chance: Callable[[Mark], float]) -> list[Guess]:
    guesses = (Guess(chance(mark), mark) for mark in marks)
    return sorted(guesses, key=lambda guess: (-guess.chance, guess.mark.start))
