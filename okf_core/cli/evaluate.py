"""`okf eval`."""

import argparse
from pathlib import Path

from okf_core.cli.flags import add_json
from okf_core.cli.output import count, paint, print_json, printable, shown
from okf_core.cli.query_flags import add_query, query_options
from okf_core.model.preview import Evaluation, Verdict

_RESULT_KEYS = ("line", "id", "question", "outcome", "place", "rank", "concept", "message")
_LISTED_MISSES = 10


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
        result = asker.evaluate(args.questions, options)
    if args.json:
        print_json(_as_json(result))
    else:
        _print_questions(result.verdicts, shown(args.questions))
        _print_figures(result, options.k)
    return 0


def _as_json(result: Evaluation) -> dict[str, object]:
    source, places = result.largest_source or (None, 0)
    return {
        "format": 1,
        "questions": result.questions,
        "scored": result.scored,
        **{f"hit@{n}": _share(hits, result.scored) for n, hits in result.hits.items()},
        "mrr": None if result.mrr is None else round(result.mrr, 4),
        "largest_source": {"source": source, **_share(places, result.excerpts)},
        "nothing_expected": _share(result.got_nothing, result.expect_nothing),
        "absent_gold": [
            {"line": verdict.line, "id": verdict.id, "message": message}
            for verdict in result.verdicts
            for message in verdict.absent
        ],
        "results": [{key: getattr(v, key) for key in _RESULT_KEYS} for v in result.verdicts],
    }


def _share(part: int, whole: int) -> dict[str, object]:
    return {"count": part, "of": whole, "share": round(part / whole, 4) if whole else None}


def _print_questions(verdicts: tuple[Verdict, ...], file: str) -> None:
    if absent := [(verdict.line, message) for verdict in verdicts for message in verdict.absent]:
        print(paint("Gold that is not in the bundle:", "bold"))
        print(*(f"  {file}:{line}: {printable(text)}" for line, text in absent), "", sep="\n")
    if misses := [verdict for verdict in verdicts if verdict.outcome == "miss"]:
        print(paint("Misses:", "bold"))
        for miss in misses[:_LISTED_MISSES]:
            print(f"  {file}:{miss.line}: {printable(miss.question)}")
            print(paint(f"    {printable(miss.message)}", "dim"))
        if len(misses) > _LISTED_MISSES:
            print(f"  … and {len(misses) - _LISTED_MISSES:,} more; --json lists them all.")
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
