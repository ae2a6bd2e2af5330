"""`okf consume`."""

import argparse
from pathlib import Path

from okf_core.cli.flags import add_json
from okf_core.cli.output import count, paint, printable
from okf_core.cli.progress import embedding_progress
from okf_core.cli.query_flags import add_query, query_options
from okf_core.model.errors import OkfError
from okf_core.model.payload import Excerpt, Payload, Why, cited_pages, encode, size


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE", help="the folder of any OKF bundle")
    question = parser.add_argument(
        "question", metavar="QUESTION", help="plain text; leave it out with --batch"
    )
    question.required = False  # With nargs="?", no flag could stand between the two.
    parser.add_argument(
        "--batch",
        type=Path,
        metavar="FILE",
        help="answer each question of a JSON Lines file: one JSON payload a line, in order",
    )
    parser.add_argument(
        "--why", metavar="CONCEPT", help="explain why this concept is delivered or withheld"
    )
    add_json(parser)
    add_query(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import Asker, read_questions

    if (args.question is None) == (args.batch is None):
        usage = "`okf consume BUNDLE QUESTION` or `okf consume BUNDLE --batch FILE`"
        raise OkfError("bad-usage", f"Write either {usage}.")
    questions = read_questions(args.batch) if args.batch else [args.question]
    with Asker.of_bundle(args.bundle) as asker:
        options = query_options(args, asker.defaults)
        with embedding_progress() as progress:
            asker.prepare(options, progress)
        for question in questions:
            payload = asker.consume(question, options, args.why)
            if args.json or args.batch:
                print(encode(payload))
            elif "why" in payload:
                _print_why(payload["why"])
            else:
                _print_payload(payload)
    return 0


def _print_payload(payload: Payload) -> None:
    for excerpt in payload["excerpts"]:
        _print_excerpt(excerpt)
    if "note" in payload:
        print(payload["note"])
    print(
        f"Delivered {len(payload['excerpts'])} of {count(payload['considered'], 'concept')}, "
        f"in {size(payload):,} of {payload['budget']:,} bytes."
    )
    if withheld := payload["withheld"]:
        print(f"Withheld: {', '.join(f'{n:,} {rule}' for rule, n in withheld.items())}.")
    if payload["nearest_misses"]:
        print("Nearest misses (--why CONCEPT explains one):")
    for miss in payload["nearest_misses"]:
        rule = paint(miss["rule"], "dim")
        print(f"{miss['rank'] or '-':>4}  {printable(miss['concept'])}  {rule}")


def _print_excerpt(excerpt: Excerpt) -> None:
    path = list(dict.fromkeys([*excerpt["headings"], excerpt["title"]]))
    facts = [f"{excerpt['source']}:{excerpt['line']}-{excerpt['end_line']}"]
    if pages := cited_pages(excerpt):
        facts.append(pages)
    facts += ["read by OCR"] * ("ocr" in excerpt)
    facts += [excerpt["concept"], f"score {excerpt['score']:g}"] + ["cut"] * excerpt["cut"]
    if "stale_after" in excerpt:
        facts.append(f"stale after {excerpt['stale_after']}")
    if "supersedes" in excerpt:
        facts.append(f"supersedes {excerpt['supersedes']}")
    print(paint(printable(f"{excerpt['rank']}. {' › '.join(path)}"), "bold"))
    print(paint(printable(f"   {' · '.join(facts)}"), "dim"), end="\n\n")
    for line in excerpt["text"].split("\n"):
        print(f"   {printable(line)}".rstrip())
    print()


def _print_why(why: Why) -> None:
    fate = paint(why["rule"], "yellow") if why["rule"] else paint("delivered", "green")
    print(f"{paint(printable(why['concept']), 'bold')}: {fate}\n{printable(why['message'])}")
    if why["matched"] or why.get("meaning"):
        print(f"\nScore {why['score']:g}:")
    width = max((len(share["term"]) for share in why["matched"]), default=0)
    for share in why["matched"]:
        kinds = ", ".join(f"{kind} {score:.2f}" for kind, score in share["evidence"].items())
        print(f"{share['score']:8.2f}  {share['term']:{width}}  {paint(kinds, 'dim')}")
    if why["score"] is not None and "meaning" in why:
        print(f"{why['meaning']:8.2f}  {paint('for its meaning', 'dim')}")
    if why["missing"]:
        print(f"\nMissing: {', '.join(why['missing'])}")
    if why["beaten_by"]:
        print("\nBeaten by:")
    for rival in why["beaten_by"]:
        print(f"{rival['score']:8.2f}  {rival['rank']}. {printable(rival['concept'])}")
