"""What a question gets, and the options that shape it. docs/consumption-contract.md defines it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NotRequired, TypedDict

from okf_core.model.errors import OkfError

FORMAT = 1


@dataclass(frozen=True)
class QueryOptions:
    """Every default of a question, once."""

    k: int = 8
    budget: int = 32_000  # Bytes of the encoded payload.
    source_quota: int | None = 2
    strict_quota: bool = False
    stem_prefix: bool = True
    tie_shared_rank: bool = False
    rarity_weight: bool = True
    source: tuple[str, ...] = ()  # Globs. If there are any, only those sources are searched.
    semantic: bool = False
    model: str = "Xenova/all-MiniLM-L6-v2"  # A name on the Hugging Face hub, or a folder.

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", _globs(self.source))
        if not isinstance(self.model, str) or not self.model.strip() or "\0" in self.model:
            raise OkfError("bad-option", f"model must be a name or a folder, not {self.model!r}.")
        counts = {"k": self.k, "budget": self.budget}
        if self.source_quota is not None:
            counts["source_quota"] = self.source_quota
        for name, count in counts.items():
            if type(count) is not int or count < 1:
                raise OkfError(
                    "bad-option", f"{name} must be a whole number from 1, not {count!r}."
                )


def _globs(given: object) -> tuple[str, ...]:
    """Callers may give one glob, several, or None."""
    globs = () if given is None else given if isinstance(given, list | tuple) else (given,)
    if not all(isinstance(glob, str) and glob.strip() for glob in globs):
        message = f'source must be a glob such as "*.pdf", or a list of globs, not {given!r}.'
        raise OkfError("bad-option", message)
    return tuple(globs)


class Withheld(StrEnum):
    """Why a concept is not delivered. The first rule that applies is the one reported."""

    OTHER_SOURCE = "other_source"
    NO_LEXICAL_MATCH = "no_lexical_match"
    NOT_CURRENT = "not_current"
    NO_BODY = "no_body"
    DUPLICATE = "duplicate"
    SOURCE_QUOTA_EXCEEDED = "source_quota_exceeded"
    BELOW_CUTOFF = "below_cutoff"
    OVER_BUDGET = "over_budget"


MEANINGS = {
    Withheld.OTHER_SOURCE: "The question was limited to other sources.",
    Withheld.NO_LEXICAL_MATCH: "It shares no significant word with the question.",
    Withheld.NOT_CURRENT: "It matches, but its status is not stable.",
    Withheld.NO_BODY: "Its heading matches, but it has no text of its own.",
    Withheld.DUPLICATE: "A better match has the same text.",
    Withheld.SOURCE_QUOTA_EXCEEDED: "It ranks within k, but its place went to another source.",
    Withheld.BELOW_CUTOFF: "It matches, but the k places went to others.",
    Withheld.OVER_BUDGET: "It had a place, but the budget had no room for it.",
}


class Region(TypedDict):
    page: int
    box: list[float]


class Excerpt(TypedDict):
    concept: str
    rank: int
    score: float
    title: str
    headings: list[str]
    text: str
    cut: bool
    source: str
    line: int
    column: int
    end_line: int
    end_column: int
    page: int | None
    end_page: int | None
    page_labels: NotRequired[dict[str, str]]  # By physical page, where the two differ.
    ocr: NotRequired[str]
    span: NotRequired[list[int]]  # If cut: the half-open range of the body, in code points.
    regions: NotRequired[list[Region]]
    unit: NotRequired[str]
    stale_after: NotRequired[str]
    superseded_by: NotRequired[str]
    supersedes: NotRequired[str]


def cited_pages(excerpt: Excerpt) -> str | None:
    """An excerpt's pages in words, such as "pages 14–15 (printed xii–xiii)"."""
    first, last = excerpt["page"], excerpt["end_page"]
    if first is None:
        return None
    ends = [str(first)] if last in (None, first) else [str(first), str(last)]
    text = f"page{'s' * (len(ends) > 1)} {'–'.join(ends)}"
    labels = excerpt.get("page_labels", {})
    printed = [labels[page] for page in ends if page in labels]
    if len(printed) == len(ends):
        dash = " to " if any("-" in label or "–" in label for label in printed) else "–"
        return f"{text} (printed {dash.join(printed)})"
    return text + "".join(f" ({page} is printed {labels[page]})" for page in ends if page in labels)


class Miss(TypedDict):
    concept: str
    rank: int | None
    rule: str


class TermShare(TypedDict):
    term: str
    score: float
    evidence: dict[str, float]  # The score by kind, such as "title" or "passage".


class Rival(TypedDict):
    concept: str
    rank: int
    score: float


class Why(TypedDict):
    concept: str
    delivered: bool
    rank: int | None
    score: float | None
    rule: str | None
    message: str
    matched: list[TermShare]
    missing: list[str]
    beaten_by: list[Rival]
    meaning: NotRequired[float]  # With `semantic`: the part of the score that is no word's.


class Payload(TypedDict):
    format: int
    question: str
    k: int
    budget: int
    considered: int
    excerpts: list[Excerpt]
    withheld: dict[str, int]
    nearest_misses: list[Miss]
    note: NotRequired[str]  # Only where there is no excerpt.
    why: NotRequired[Why]  # Only on request, and outside the budget.


# Some line splitters break at these, and a payload is one line.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def encode(value: Mapping[str, object]) -> str:
    """A payload, or a part of one, as it is printed and counted."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text


def size(payload: Mapping[str, object]) -> int:
    """The bytes that count against the budget: the encoding and its final line feed."""
    counted = {key: value for key, value in payload.items() if key != "why"}
    return len(encode(counted).encode()) + 1
