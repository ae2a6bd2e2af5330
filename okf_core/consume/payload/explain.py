"""Why one concept was delivered or withheld."""

import difflib

from okf_core.consume.index.catalog import Catalog
from okf_core.consume.payload.answer import Answer
from okf_core.consume.rank.evidence import MEANING
from okf_core.consume.rank.ranking import Ranked
from okf_core.model.errors import OkfError
from okf_core.model.payload import Rival, TermShare, Why, Withheld

_LISTED = 6  # Words in a message.


def find_concept(catalog: Catalog, name: str) -> int:
    """The row of a concept id, of a path to its file, or of the end of exactly one id."""
    wanted = name.replace("\\", "/").removesuffix(".md").strip("/")
    parts = wanted.split("/")
    for id in (name, wanted):
        if id in catalog.rows:
            return catalog.rows[id]
    near = sorted(id for id in catalog.rows if id.endswith(f"/{wanted}"))
    if len(near) == 1:
        return catalog.rows[near[0]]
    if name.endswith(".md"):
        for id in ("/".join(parts[at:]) for at in range(len(parts))):
            if id in catalog.rows:
                return catalog.rows[id]
    if not near:
        ids = {id.rpartition("/")[2]: id for id in sorted(catalog.rows, reverse=True)}
        near = [ids[last] for last in difflib.get_close_matches(parts[-1], ids, cutoff=0.7)]
    hint = f" Did you mean {' or '.join(near[:3])}?" if near else ""
    raise OkfError("unknown-concept", f"There is no concept {name}.{hint}")


def explain(answer: Answer, row: int) -> Why:
    ranking, entry = answer.ranking, answer.index.catalog.entries[row]
    rule, ranked = answer.rule(row), answer.ranked(row)
    matched = _matched(answer, row) if ranking.is_match(row) else []
    found = {share["term"] for share in matched}
    terms = sorted(ranking.query.terms, key=lambda term: -term.weight)
    missing = [term.word for term in terms if term.significant and term.word not in found]
    rivals = _rivals(answer, row, ranked)
    message = _message(answer, row, ranked, rivals)
    if missing and rule in (Withheld.BELOW_CUTOFF, Withheld.NO_LEXICAL_MATCH):
        more = ", …" if len(missing) > _LISTED else "."
        message += f" It lacks: {', '.join(missing[:_LISTED])}{more}"
    meaning = _meaning(answer, row)
    if meaning:
        message += " It matches by meaning" + (" too." if matched else " alone.")
    why: Why = {
        "concept": entry.id,
        "delivered": rule is None,
        "rank": ranked.rank if ranked else None,
        "score": ranking.score(row) if ranking.is_match(row) else None,
        "rule": rule.value if rule else None,
        "message": message,
        "matched": matched,
        "missing": missing,
        "beaten_by": [_rival(answer, rival) for rival in rivals],
    }
    if ranking.options.semantic:
        why["meaning"] = meaning
    return why


def _meaning(answer: Answer, row: int) -> float:
    """With what its document and its source add to that."""
    shares = answer.ranking.shares(row) if answer.ranking.is_match(row) else []
    return round(sum(share.score for share in shares if share.term == MEANING), 3)


def _matched(answer: Answer, row: int) -> list[TermShare]:
    ranking = answer.ranking
    by_term: dict[int | str, dict[str, float]] = {}
    for share in ranking.shares(row):
        kinds = by_term.setdefault(share.term, {})
        kinds[share.kind] = kinds.get(share.kind, 0) + share.score
    shares: list[TermShare] = [
        {
            "term": term if isinstance(term, str) else ranking.query.terms[term].word,
            "score": round(sum(kinds.values()), 3),
            "evidence": {kind: round(score, 3) for kind, score in kinds.items()},
        }
        for term, kinds in by_term.items()
        if term != MEANING
    ]
    return sorted(shares, key=lambda share: (-share["score"], share["term"]))


def _rivals(answer: Answer, row: int, ranked: Ranked | None) -> list[Ranked]:
    """What stands before it, what took its place or its bytes, or what has its text."""
    rule, entries = answer.rule(row), answer.index.catalog.entries
    delivered = [other for other in answer.shortlist if other.row in answer.delivered]
    if rule is Withheld.DUPLICATE:
        return [next(r for r in answer.ranking if r.entry.text_key == entries[row].text_key)]
    if rule is Withheld.SOURCE_QUOTA_EXCEEDED:
        return [other for other in answer.shortlist if other not in answer.top]
    if rule is Withheld.BELOW_CUTOFF:
        return answer.top
    if ranked and rule is None:
        return [other for other in delivered if other.rank < ranked.rank]
    return delivered if ranked else []


def _rival(answer: Answer, rival: Ranked) -> Rival:
    return {"concept": rival.entry.id, "rank": rival.rank, "score": answer.ranking.score(rival.row)}


def _message(answer: Answer, row: int, ranked: Ranked | None, rivals: list[Ranked]) -> str:
    entry, options = answer.index.catalog.entries[row], answer.ranking.options
    rank = ranked.rank if ranked else None
    match answer.rule(row):
        case None:
            excerpt = answer.payload["excerpts"][answer.delivered.index(row)]
            how = ", cut to its best passage" if excerpt["cut"] else ""
            old = f", in place of {excerpt['supersedes']}" if "supersedes" in excerpt else ""
            return f"It is delivered at rank {rank}{old}{how}."
        case Withheld.OTHER_SOURCE:
            return f"It is from {entry.source}, and only {', '.join(options.source)} was asked."
        case Withheld.NO_LEXICAL_MATCH:
            nor = ", and is not near it in meaning" if options.semantic else ""
            return f"It shares no significant word with the question{nor}."
        case Withheld.NOT_CURRENT:
            heir = f", and {entry.superseded_by} supersedes it" if entry.superseded_by else ""
            return f"It matches, but its status is {entry.status}{heir}."
        case Withheld.NO_BODY:
            return "Its heading matches, but it has no text of its own."
        case Withheld.DUPLICATE:
            return f"It has the same text as {rivals[0].entry.id}, at rank {rivals[0].rank}."
        case Withheld.SOURCE_QUOTA_EXCEEDED:
            return (
                f"It has rank {rank}, but {entry.source} is over its quota of "
                f"{options.source_quota}, so another source got the place."
            )
        case Withheld.OVER_BUDGET:
            return f"It has rank {rank}, but the budget of {options.budget} bytes had no room left."
        case _:
            return f"It has rank {rank} of {len(answer.ranking)}, and k is {options.k}."
