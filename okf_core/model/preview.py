"""What an editor, `okf eval` and `okf check` show about questions."""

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


class Saved(NamedTuple):
    path: Path
    line: int  # 1-based.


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


class CheckReport(NamedTuple):
    checked: tuple[Path, ...]
    rules: tuple[str, ...]  # Those that were applied.
    violations: tuple[Violation, ...]
    warnings: tuple[Violation, ...] = ()  # Worth mending, but no failure.
