"""`okf eval`."""

import argparse
from pathlib import Path

from okf_core.cli.flags import add_json
from okf_core.cli.output import count, paint, print_json, printable, shown
from okf_core.cli.progress import embedding_progress
from okf_core.cli.query_flags import add_query, query_options
from okf_core.model.preview import HIT_MEANINGS, Evaluation, GoldKind, Verdict

_RESULT_KEYS = ("line", "id", "question", "outcome", "place", "rank", "concept", "message", "shows")
_LISTED = 10  # Of the misses, and of the gold that is absent.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE", help="the folder of any OKF bundle")
    parser.add_argument(
        "questions", type=Path, metavar="QUESTIONS", help="JSON Lines of questions and their gold"
    )
    add_json(parser)
    add_query(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import Asker

    with Asker.of_bundle(args.bundle) as asker:
        options = query_options(args, asker.defaults)
        with embedding_progress() as progress:
            asker.prepare(options, progress)
        result = asker.evaluate(args.questions, options)
    if args.json:
        print_json(_as_json(result, options.k))
    else:
        _print_questions(result.verdicts, shown(args.questions))
        _print_figures(result, options.k)
        _print_what_they_show(result, options.k)
    return 0


def _as_json(result: Evaluation, k: int) -> dict[str, object]:
    source, places = result.largest_source or (None, 0)
    return {
        "format": 1,
        "questions": result.questions,
        "scored": result.scored,
        **_shares(result.hits, result.scored),
        "mrr": None if result.mrr is None else round(result.mrr, 4),
        "shows": _kinds_by_figure(result, k),
        "by_gold": {kind: _shares(own.hits, own.scored) for kind, own in result.by_gold.items()},
        "largest_source": {"source": source, **_share(places, result.excerpts)},
        "nothing_expected": _share(result.got_nothing, result.expect_nothing),
        "absent_gold": [
            {"line": verdict.line, "id": verdict.id, "message": message}
            for verdict in result.verdicts
            for message in verdict.absent
        ],
        "results": [{key: getattr(v, key) for key in _RESULT_KEYS} for v in result.verdicts],
    }


def _kinds_by_figure(result: Evaluation, k: int) -> dict[str, list[GoldKind]]:
    """What each figure shows to have come. Before packing there are only concepts to find."""
    kinds = list(result.by_gold)
    hits = {f"hit@{n}": kinds if n in (1, k) else [GoldKind.CONCEPT] for n in result.hits}
    return {**hits, "mrr": kinds}


def _shares(hits: dict[int, int], scored: int) -> dict[str, object]:
    return {f"hit@{depth}": _share(part, scored) for depth, part in hits.items()}


def _share(part: int, whole: int) -> dict[str, object]:
    return {"count": part, "of": whole, "share": round(part / whole, 4) if whole else None}


def _print_questions(verdicts: tuple[Verdict, ...], file: str) -> None:
    if absent := [(one.line, text) for one in verdicts for text in dict.fromkeys(one.absent)]:
        print(paint("Gold that is not in the bundle:", "bold"))
        for line, text in absent[:_LISTED]:
            print(f"  {file}:{line}: {printable(text)}")
        _end_list(len(absent))
    if misses := [verdict for verdict in verdicts if verdict.outcome == "miss"]:
        print(paint("Misses:", "bold"))
        for miss in misses[:_LISTED]:
            print(f"  {file}:{miss.line}: {printable(miss.question)}")
            print(paint(f"    {printable(miss.message)}", "dim"))
        _end_list(len(misses))


def _end_list(length: int) -> None:
    if length > _LISTED:
        print(f"  … and {length - _LISTED:,} more; --json lists them all.")
    print()


def _print_figures(result: Evaluation, k: int) -> None:
    def row(name: str, part: int, whole: int, remark: str = "") -> None:
        print(f"{name:15} {part / whole:.3f}  {part:,} of {whole:,}{remark}")

    absent = result.questions - result.scored - result.expect_nothing
    print(
        f"{count(result.questions, 'question')}: {result.scored:,} scored, "
        f"{result.expect_nothing:,} that should get nothing, {absent:,} with no gold in the bundle."
    )
    if result.scored:
        for depth, hits in result.hits.items():
            remark = "" if depth in (1, k) else ", before quota and packing"
            row(f"hit@{depth}", hits, result.scored, remark)
        print(f"{'MRR':15} {result.mrr:.3f}  over {result.scored:,}")
    if result.expect_nothing:
        row("got nothing", result.got_nothing, result.expect_nothing)
    if result.largest_source:
        source, places = result.largest_source
        row("largest source", places, result.excerpts, f" excerpts: {printable(source)}")


def _print_what_they_show(result: Evaluation, k: int) -> None:
    """Say which figures show that the answer came, and which only that something near it did."""
    if not result.scored:
        return
    figures = ", ".join(f"hit@{depth}" for depth in sorted({1, k})) + " and MRR"
    print()
    if len(result.by_gold) == 1:
        print(f"{figures} show {HIT_MEANINGS[next(iter(result.by_gold))]}.")
    else:
        print(f"{figures} mix {len(result.by_gold)} kinds of gold:")
        for kind, own in result.by_gold.items():
            hits = (f"hit@{depth} {part:,} of {own.scored:,}" for depth, part in own.hits.items())
            print(f"  {kind:8} {', '.join(hits)}: they show {HIT_MEANINGS[kind]}.")
    for depth in result.hits.keys() - {1, k}:
        print(f"hit@{depth} shows only that the right concept was ranked.")
