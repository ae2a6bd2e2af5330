"""A payload for a person: the words that matched, and a page whose lines lead to their sources."""

import re
from collections.abc import Iterator

from okf_core.consume.index.languages import stem
from okf_core.consume.index.words import as_written, prose
from okf_core.consume.passages.pieces import Passage
from okf_core.consume.payload.answer import Answer
from okf_core.consume.payload.excerpts import origins_by_line
from okf_core.model.payload import MEANINGS, Excerpt, Why, Withheld, cited_pages, size
from okf_core.model.preview import PayloadPage, Preview, SourcePosition

_Row = tuple[str, SourcePosition | None]
_BLANK: _Row = ("", None)
_SPECIAL = re.compile(r"[\\`*\[\]<>|]|(?<!\w)_|_(?!\w)")


def preview(answer: Answer) -> Preview:
    return Preview(answer.payload, tuple(_matched_words(answer)))


def _matched_words(answer: Answer) -> Iterator[tuple[str, ...]]:
    """For each excerpt, the words that made it match, as it writes them."""
    scorer = answer.ranking.scorer
    for row, excerpt in zip(answer.delivered, answer.payload["excerpts"], strict=True):
        language = answer.index.catalog.entries[row].language
        written = list(dict.fromkeys(as_written(prose(f"{excerpt['title']}\n{excerpt['text']}"))))
        hits = scorer.hits([stem(word, language) for word, _ in written], language)
        found = [(written[hit.place][1], scorer.query.terms[hit.term]) for hit in hits]
        words = (term.word if term.character else text for text, term in found if term.significant)
        yield tuple(dict.fromkeys(words))


def page(answer: Answer) -> PayloadPage:
    payload, excerpts = answer.payload, answer.payload["excerpts"]
    summary = (
        f"{len(excerpts)} of {payload['considered']:,} concepts, "
        f"in {size(payload):,} of {payload['budget']:,} bytes. {payload.get('note', '')}"
    )
    rows: list[_Row] = [(f"# {_plain(payload['question'])}", None), _BLANK, (summary.strip(), None)]
    if "why" in payload:
        rows += _why(answer, payload["why"])
    for row, excerpt in zip(answer.delivered, excerpts, strict=True):
        rows += _excerpt(answer, row, excerpt)
    if payload["withheld"]:
        rows += _heading("Withheld")
        for rule, count in payload["withheld"].items():
            rows.append((f"- {count:,} `{rule}`: {MEANINGS[Withheld(rule)]}", None))
    if payload["nearest_misses"]:
        rows += _heading("Nearest misses")
        for miss in payload["nearest_misses"]:
            rank = f"rank {miss['rank']}, " if miss["rank"] else ""
            text = f"- {_plain(miss['concept'])}: {rank}`{miss['rule']}`"
            rows.append((text, _place(answer, miss["concept"])))
    return PayloadPage("".join(f"{text}\n" for text, _ in rows), tuple(at for _, at in rows))


def _excerpt(answer: Answer, row: int, excerpt: Excerpt) -> Iterator[_Row]:
    concept, source = answer.index.concept(row), excerpt["source"]
    start = SourcePosition(source, excerpt["line"], excerpt["column"])
    yield from _heading(f"{excerpt['rank']}. {_plain(excerpt['title'])}", start)
    facts = [f"{_plain(source)}, lines {excerpt['line']}–{excerpt['end_line']}"]
    if pages := cited_pages(excerpt):
        facts.append(_plain(pages))
    facts += ["read by OCR"] * ("ocr" in excerpt)
    facts += [f"score {excerpt['score']:g}"] + ["cut"] * excerpt["cut"]
    if "stale_after" in excerpt:
        facts.append(f"stale after {_plain(excerpt['stale_after'])}")
    if excerpt["headings"]:
        yield _plain(" › ".join(excerpt["headings"])), start
    yield " · ".join(facts), start
    yield _BLANK
    first, past = excerpt.get("span", (0, len(concept.body)))
    part = Passage(first, past)
    opening = excerpt["text"].rfind(concept.body[part.start : part.end])
    origins = dict(
        enumerate(origins_by_line(concept, part), excerpt["text"].count("\n", 0, opening))
    )
    for at, text in enumerate(excerpt["text"].split("\n")):
        line = origins.get(at)
        place = SourcePosition(source, line[0].line, line[0].column) if line else start
        yield f"> {text}".rstrip(), place


def _why(answer: Answer, why: Why) -> Iterator[_Row]:
    place = _place(answer, why["concept"])
    yield from _heading(f"Why: {_plain(why['concept'])}", place)
    yield _plain(why["message"]), place
    if why["matched"]:
        yield _BLANK
    for share in why["matched"]:
        kinds = ", ".join(f"{kind} {score:g}" for kind, score in share["evidence"].items())
        yield f"- {_plain(share['term'])}: {share['score']:g} ({kinds})", place


def _heading(text: str, place: SourcePosition | None = None) -> list[_Row]:
    return [_BLANK, (f"## {text}", place), _BLANK]


def _place(answer: Answer, id: str) -> SourcePosition:
    entry = answer.index.catalog.entries[answer.index.catalog.rows[id]]
    return SourcePosition(entry.source, entry.line or 1, entry.column or 1)


def _plain(text: str) -> str:
    """One line in which nothing is Markdown."""
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
