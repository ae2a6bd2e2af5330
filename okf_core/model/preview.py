"""What an editor, `okf eval` and `okf check` show about questions."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from okf_core.model.payload import Payload
from okf_core.model.violation import Violation


class Preview(NamedTuple):
    payload: Payload
    terms: tuple[tuple[str, ...], ...]  # For each excerpt, the matched words as it writes them.


class SourcePosition(NamedTuple):
    """A 1-based position in the file that an editor shows for a source."""

    source: str
    line: int
    column: int


class PayloadPage(NamedTuple):
    text: str  # Markdown.
    places: tuple[SourcePosition | None, ...]  # For each of its lines.


class GoldKind(StrEnum):
    """What a hit shows to have come, the surest first. An anchor names a concept."""

    ANSWER = "answer"
    LINE = "line"
    PAGE = "page"
    CONCEPT = "concept"


HIT_MEANINGS = {
    GoldKind.ANSWER: "that the answer's own words came",
    GoldKind.LINE: "that the gold line came, maybe without the rest of the answer",
    GoldKind.PAGE: "only that text of the right page came, maybe without the answer",
    GoldKind.CONCEPT: "only that the right concept came, maybe without the answer",
}


class Verdict(NamedTuple):
    """How one line of a questions file fares."""

    line: int  # 1-based.
    question: str
    # "hit", "miss", "absent" (no gold is in the bundle) or "invalid" (the line can't be read).
    # A question with empty gold is a hit when it gets nothing.
    outcome: str
    label: str  # Short, for a lens or a hint: "rank 2", "missed: rank 14".
    message: str  # Why, in a sentence or two.
    id: str | None = None
    place: int | None = None  # Among the delivered excerpts, from 1.
    rank: int | None = None  # The place before quota and packing.
    concept: str | None = None  # The best placed gold.
    gold: SourcePosition | None = None  # Where that is.
    absent: tuple[str, ...] = ()  # For each gold that isn't in the bundle, why.
    expects_nothing: bool = False
    sources: tuple[str, ...] = ()  # Of the delivered excerpts.
    # Each kind of gold that it has in the bundle, the surest first, with the place of its hit.
    places: tuple[tuple[GoldKind, int | None], ...] = ()

    @property
    def shows(self) -> GoldKind | None:
        """The surest kind of gold that the excerpt at `place` holds."""
        return next((kind for kind, place in self.places if place and place == self.place), None)


class Saved(NamedTuple):
    path: Path
    line: int  # 1-based.


class GoldScore(NamedTuple):
    """How the questions that have one kind of gold fare, by that gold alone."""

    scored: int
    hits: dict[int, int]  # By depth: 1 and k.


class Evaluation(NamedTuple):
    """What `okf eval` reports. Hits count among the `scored` questions."""

    questions: int
    scored: int  # Those with a gold in the bundle.
    hits: dict[int, int]  # By depth: 1, k, and 50 before quota and packing.
    mrr: float | None
    expect_nothing: int
    got_nothing: int
    excerpts: int  # Delivered for all questions.
    largest_source: tuple[str, int] | None  # And how many of them it has.
    verdicts: tuple[Verdict, ...]
    by_gold: dict[GoldKind, GoldScore]  # The kinds that the scored questions have.


class CheckReport(NamedTuple):
    checked: tuple[Path, ...]
    rules: tuple[str, ...]  # Those that were applied.
    violations: tuple[Violation, ...]
    warnings: tuple[Violation, ...] = ()  # Worth mending, but no failure.
