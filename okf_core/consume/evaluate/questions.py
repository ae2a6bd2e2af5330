"""A questions file: one JSON object a line, with a question and the places that answer it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from okf_core.model.errors import OkfError

# Beside one of these, `page` is only a remark. If it is faulty, the page must not stand in for it.
_OUTRANK_A_PAGE = ("concept", "anchor", "line", "answer")


class Quote(NamedTuple):
    """Words of a source, and those around them, which tell them from a lookalike."""

    text: str
    before: str = ""
    after: str = ""


class Gold(NamedTuple):
    """A concept, or a source with a line, an anchor, the words of the answer or a page."""

    concept: str | None = None
    source: str = ""
    line: int | None = None
    anchor: Quote | None = None
    answer: str | None = None
    page: int | None = None  # Physical, from 1.


class Question(NamedTuple):
    text: str
    id: str | None
    gold: tuple[Gold, ...]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, counted from 1 as an editor does."""
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def record_of(line: str) -> dict[str, object]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise _bad(f"This line is not JSON: {error.msg} at column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise _bad("This line holds a number too long, or a nesting too deep, to read.") from None
    if not isinstance(record, dict) or not isinstance(record.get("question"), str):
        raise _bad('Each line must be one object, such as {"question": "…", "gold": […]}.')
    return record


def question_of(record: dict[str, object]) -> Question:
    gold, id = record.get("gold"), record.get("id")
    if gold is None:
        raise _bad('The question has no "gold". Write "gold": [] if it should get nothing.')
    items = gold if isinstance(gold, list) else [gold]
    return Question(str(record["question"]), None if id is None else str(id), (*map(_gold, items),))


def with_gold(text: str, question: str, new_gold: Gold) -> tuple[str, int]:
    """The file's text with one more answer to a question, and the line that holds it."""
    gold = _record(new_gold)
    parts = re.split(r"(\r\n|\r|\n)", text)  # Lines and their ends, in turn.
    ids = set()
    for number, line in numbered_lines(text):
        try:
            record = record_of(line)
        except OkfError:
            continue
        ids.add(str(record.get("id")))
        if record["question"] == question:
            old = record.get("gold") or []
            known = old if isinstance(old, list) else [old]
            if gold not in known:
                new = json.dumps(record | {"gold": [*known, gold]}, ensure_ascii=False)
                parts[2 * number - 2] = parts[2 * number - 2].replace(line, new)
            return "".join(parts), number
    id = next(f"q{n}" for n in range(len(ids) + 1, 2 * len(ids) + 2) if f"q{n}" not in ids)
    line = json.dumps({"id": id, "question": question, "gold": [gold]}, ensure_ascii=False)
    end = parts[1] if len(parts) > 1 else "\n"
    gap = end if parts[-1].strip("\ufeff") else ""
    return f"{text}{gap}{line}{end}", len(parts) // 2 + 1 + bool(gap)


def _record(gold: Gold) -> dict[str, object]:
    if gold.anchor:
        anchor = {key: words for key, words in gold.anchor._asdict().items() if words}
        return {"source": gold.source, "anchor": anchor}
    return {"source": gold.source, "answer": gold.answer}


def _gold(item: object) -> Gold:
    match item:
        case str(concept) | {"concept": str(concept)}:
            return Gold(concept)
        case {"source": str(source), "anchor": str(text)}:
            return Gold(source=source, anchor=Quote(text))
        case {"source": str(source), "anchor": {"text": str(text), **rest}}:
            before, after = (str(rest.get(key) or "") for key in ("before", "after"))
            return Gold(source=source, anchor=Quote(text, before, after))
        case {"source": str(source), "line": int(line)} if type(line) is int and line > 0:
            return Gold(source=source, line=line)
        case {"source": str(source), "answer": str(words)} if any(map(str.isalnum, words)):
            return Gold(source=source, answer=words)
        case {"source": str(source), "page": int(page), **rest} if type(page) is int and page > 0:
            if all(rest.get(key) is None for key in _OUTRANK_A_PAGE):
                return Gold(source=source, page=page)
    raise _bad(
        'A gold is {"source": "…", "answer": "…"}, {"source": "…", "line": N}, '
        '{"source": "…", "page": N} with N from 1, {"concept": "…"}, or '
        '{"source": "…", "anchor": {"text": "…"}}.'
    )


def _bad(message: str) -> OkfError:
    return OkfError("bad-question", message)
