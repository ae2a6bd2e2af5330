"""How questions with known answers fare."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from okf_core.consume.evaluate.gold import GoldFinder, GoldPlace
from okf_core.consume.evaluate.questions import Question, numbered_lines, question_of, record_of
from okf_core.consume.evaluate.wording import Wording
from okf_core.consume.index.database import Index
from okf_core.consume.payload.answer import Answer
from okf_core.consume.payload.explain import explain
from okf_core.model.errors import OkfError
from okf_core.model.payload import Excerpt, QueryOptions, Withheld
from okf_core.model.preview import (
    HIT_MEANINGS,
    Evaluation,
    GoldKind,
    GoldScore,
    SourcePosition,
    Verdict,
)

DEEP = 50

_REMEMBERED = 4096

Ask = Callable[[str, QueryOptions], Answer]


class Evaluator:
    """Good for one state of the index. An editor asks again at every keystroke, so it remembers."""

    def __init__(self, index: Index, ask: Ask) -> None:
        self._ask = ask
        self.finder = GoldFinder(index)
        self._verdict = functools.lru_cache(maxsize=_REMEMBERED)(self._judge_line)

    def judge(self, text: str, options: QueryOptions) -> list[Verdict]:
        """A verdict for each line of a questions file that isn't blank."""
        lines = numbered_lines(text)
        return [self._verdict(line, options)._replace(line=number) for number, line in lines]

    def _judge_line(self, line: str, options: QueryOptions) -> Verdict:
        asked = ""
        try:
            record = record_of(line)
            asked = str(record["question"])
            return _judge(self._ask, self.finder, question_of(record), options)
        except OkfError as error:
            return Verdict(0, asked, "invalid", error.code.replace("-", " "), error.message)


def summarise(verdicts: list[Verdict], k: int) -> Evaluation:
    scored = [v for v in verdicts if v.outcome in ("hit", "miss") and not v.expects_nothing]
    empty = [v for v in verdicts if v.expects_nothing]
    hits = {DEEP: sum(v.rank is not None and v.rank <= DEEP for v in scored)}
    hits |= _hits([verdict.place for verdict in scored], k)
    by_gold = {
        kind: GoldScore(len(places), _hits(places, k))
        for kind in GoldKind
        if (places := [place for v in scored for own, place in v.places if own is kind])
    }
    sources = Counter(sorted(source for verdict in verdicts for source in verdict.sources))
    return Evaluation(
        len(verdicts),
        len(scored),
        dict(sorted(hits.items())),
        fmean(1 / v.place if v.place else 0 for v in scored) if scored else None,
        len(empty),
        sum(verdict.outcome == "hit" for verdict in empty),
        sources.total(),
        next(iter(sources.most_common(1)), None),
        tuple(verdicts),
        by_gold,
    )


def _hits(places: Sequence[int | None], k: int) -> dict[int, int]:
    return {depth: sum(at is not None and at <= depth for at in places) for depth in (1, k)}


def _judge(ask: Ask, finder: GoldFinder, question: Question, options: QueryOptions) -> Verdict:
    targets, absent = [], []
    for gold in question.gold:
        try:
            targets += finder.find(gold)
        except OkfError as error:
            absent.append(error.message)
    verdict = Verdict(0, question.text, "miss", "", "", question.id, absent=tuple(absent))
    if absent and not targets:
        return verdict._replace(outcome="absent", label="gold not found", message=" ".join(absent))
    answer = ask(question.text, options)
    excerpts = answer.payload["excerpts"]
    verdict = verdict._replace(sources=tuple(excerpt["source"] for excerpt in excerpts))
    if targets:
        return _with_gold(verdict, answer, targets)
    verdict = verdict._replace(expects_nothing=True)
    if not excerpts:
        return verdict._replace(outcome="hit", label="nothing", message="It gets nothing, rightly.")
    why = explain(answer, answer.delivered[0])
    return verdict._replace(
        label=f"expected nothing, got {len(excerpts)}",
        message=f"It should get nothing, but {why['concept']} matches "
        f"{', '.join(share['term'] for share in why['matched'][:3])}.",
        concept=why["concept"],
    )


def _covers(excerpt: Excerpt, target: GoldPlace) -> bool:
    if target.words:
        return Wording(excerpt["text"]).holds(target.words)
    if target.page:
        # Its regions, and not all pages from its first to its last: some may hold none of it.
        return target.page in (excerpt["page"], *(r["page"] for r in excerpt.get("regions", ())))
    return target.line is None or excerpt["line"] <= target.line <= excerpt["end_line"]


def _lacking(target: GoldPlace) -> str:
    if target.words:
        return "the answer's words"
    return f"text of page {target.page}" if target.page else f"line {target.line}"


def _with_gold(verdict: Verdict, answer: Answer, targets: list[GoldPlace]) -> Verdict:
    excerpts = answer.payload["excerpts"]
    hits = [
        (place, target)
        for place, (row, excerpt) in enumerate(zip(answer.delivered, excerpts, strict=True), 1)
        for target in targets
        if target.row == row and _covers(excerpt, target)
    ]
    by_row = {target.row: target for target in targets}
    matching = [row for row in by_row if answer.ranking.is_match(row)]
    ranks = enumerate(answer.ranking if matching else (), 1)
    fallback = None, [*matching, *by_row][0]
    rank, row = next(((at, ranked.row) for at, ranked in ranks if ranked.row in by_row), fallback)
    place, target = hits[0] if hits else (None, by_row[row])
    entry = answer.index.catalog.entries[target.row]
    where = (target.line, 1) if target.line else (entry.line or 1, entry.column or 1)
    gold = SourcePosition(entry.source, *where)
    places = tuple(
        (kind, next((at for at, hit in hits if hit.kind is kind), None))
        for kind in GoldKind
        if any(one.kind is kind for one in targets)
    )
    verdict = verdict._replace(place=place, rank=rank, concept=entry.id, gold=gold, places=places)
    rule, why = answer.rule(target.row), explain(answer, target.row)
    if verdict.shows:
        message = f"{why['message']} That shows {HIT_MEANINGS[verdict.shows]}."
        return verdict._replace(outcome="hit", label=f"rank {why['rank']}", message=message)
    if rule is None:
        message = f"{entry.id} is delivered, but cut to a passage without {_lacking(target)}."
        return verdict._replace(label=f"missed: rank {why['rank']}, cut", message=message)
    reasons = [f"rank {why['rank']}"] * bool(rank) + [str(rule)] * (rule != Withheld.BELOW_CUTOFF)
    first = f" The first is {excerpts[0]['concept']}." if excerpts else ""
    return verdict._replace(
        label=f"missed: {', '.join(reasons)}",
        message=f"{entry.id} is withheld as {rule}. {why['message']}{first}",
    )
