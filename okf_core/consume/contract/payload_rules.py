"""Check a payload against the contract, and against the bundle that it came from."""

import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from okf_core.consume.passages.pieces import Passage
from okf_core.consume.payload.excerpts import excerpt_of
from okf_core.model.concept import Concept
from okf_core.model.payload import Excerpt, Payload, Withheld, size

SCHEMA = Path(__file__).parents[1] / "payload.schema.json"

_Fault = tuple[str, str]  # A rule and a message.
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*")
# The marks that an excerpt adds where it is cut inside struck, raised or lowered text.
_REOPENED = re.compile(r"(?:~~|<(?:su[bp]|del|s|strike)>)+\Z")
_CLOSED = re.compile(r"\A(?:~~|</(?:su[bp]|del|s|strike)>)+")
_LONGEST_MESSAGE = 200
_RANKING_KEYS = ("rank", "score", "supersedes")
_OPTIONAL_KEYS = ("regions", "unit", "stale_after", "superseded_by")
_LATER_KEYS = ("end_page", "page_labels", "ocr")  # The first release's excerpts have none of these.


def check_payload(value: Any, concepts: dict[str, Concept] | None) -> Iterator[_Fault]:
    """`concepts` are those of the bundle, if it is known."""
    sound = True
    for error in _validator().iter_errors(value):
        place = error.json_path.removeprefix("$.")
        if error.validator == "enum" and re.search(r"(^withheld|\.rule)$", place):
            yield "known-withholding-rules", f"{place}: {error.instance!r} is no withholding rule."
        else:
            sound = False
            yield "payload-schema", f"{place}: {error.message[-_LONGEST_MESSAGE:]}."
    if sound:
        yield from _accounts(value)
        if concepts is not None:
            yield from _against_bundle(value, concepts)


@functools.cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(json.loads(SCHEMA.read_bytes()))


def _accounts(payload: Payload) -> Iterator[_Fault]:
    excerpts, withheld = payload["excerpts"], payload["withheld"]
    if len(excerpts) + sum(withheld.values()) != payload["considered"]:
        counts = f"{len(excerpts)} delivered and {sum(withheld.values())} withheld"
        yield "sums-close", f"{counts} are not the {payload['considered']} considered."
    missed = [miss["rule"] for miss in payload["nearest_misses"]]
    for rule in Withheld:
        if missed.count(rule) > withheld.get(rule, 0):
            yield "sums-close", f"More nearest misses are {rule} than `withheld` counts."
    if size(payload) > payload["budget"]:
        yield "budget-held", f"It has {size(payload)} bytes, and its budget is {payload['budget']}."
    ranks = [excerpt["rank"] for excerpt in excerpts]
    ids = [each["concept"] for each in excerpts] + [m["concept"] for m in payload["nearest_misses"]]
    if ranks != sorted(ranks) or ranks[:1] > [1]:
        yield "excerpts-in-order", f"The ranks {ranks} don't rise from 1."
    if len(excerpts) > payload["k"]:
        yield "excerpts-in-order", f"It has {len(excerpts)} excerpts, and k is {payload['k']}."
    if len(set(ids)) < len(ids):
        yield "excerpts-in-order", "A concept stands twice."
    if not excerpts and not payload.get("note"):
        yield "empty-says-so", "It has no excerpt, and no note that says why."


def _against_bundle(payload: Payload, concepts: dict[str, Concept]) -> Iterator[_Fault]:
    if payload["considered"] != len(concepts):
        message = f"It considered {payload['considered']}, and the bundle has {len(concepts)}."
        yield "whole-bundle-considered", message
    for excerpt in payload["excerpts"]:
        concept = concepts.get(excerpt["concept"])
        if problem := _difference(excerpt, concept) if concept else "is not in the bundle":
            yield "excerpts-match-bundle", f"{excerpt['concept']} {problem}."


def _difference(excerpt: Excerpt, concept: Concept) -> str | None:
    start, end = map(int, excerpt.get("span", (0, len(concept.body))))
    if not start < end <= len(concept.body):
        return "has no such span"
    opening, own, closing = excerpt["text"].rpartition(concept.body[start:end])
    repeats = f"{_REOPENED.sub('', opening)}\n{_CLOSED.sub('', closing)}".split("\n")
    starts_line = _REOPENED.sub("", opening)[-1:] in ("", "\n")
    ends_line = _CLOSED.sub("", closing)[:1] in ("", "\n")
    is_framed = all(
        f"{line}\n" in f"{concept.body}\n" or _FENCE.fullmatch(line) for line in repeats
    )
    if not (own and starts_line and ends_line and is_framed):
        return "has other text in the bundle"
    true: dict[str, object] = {**excerpt_of(concept, Passage(start, end, opening, closing), 1, 0)}
    if not any(key in excerpt for key in _LATER_KEYS):
        true = {key: value for key, value in true.items() if key not in _LATER_KEYS}
    keys = dict.fromkeys([*true, *_OPTIONAL_KEYS, *_LATER_KEYS])
    wrong = [key for key in keys if key not in _RANKING_KEYS and excerpt.get(key) != true.get(key)]
    return f"differs from the bundle in {', '.join(wrong)}" if wrong else None
