"""`okf plan`"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from okf_core.cli.findings import print_findings, tally
from okf_core.cli.flags import about, add_json, add_planning, password_prompt, planning_options
from okf_core.cli.output import count, paint, printable, show_page_progress, shown

_SHOWN_FINDINGS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the source")
    parser.add_argument("--blocks", action="store_true", help="also show what each line is part of")
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import plan_source

    with about(args.file):
        text = plan_source(
            args.file, planning_options(args), args.blocks, password_prompt(), show_page_progress
        )
    if args.json:
        print(text)
        return 0
    report = json.loads(text)
    _print_tree(report["sections"], report.get("blocks", []))
    if "reference" in report:
        _print_comparison(report["reference"])
    findings = [found for found in report["findings"] if found["severity"] != "hint"]
    if findings:
        print()
        print_findings(args.file, findings[:_SHOWN_FINDINGS])
    aside = Counter(aside["reason"] for aside in report["asides"] if aside["reason"] != "blank")
    print(f"\n{shown(args.file)}: {count(len(report['sections']), 'section')}", end="")
    print(f", {tally(report['findings'])}.")
    if aside:
        print("Set aside:", ", ".join(f"{reason} ({n:,})" for reason, n in aside.items()) + ".")
    if len(findings[:_SHOWN_FINDINGS]) < len(report["findings"]):
        print("`okf lint` lists every finding.")
    return 0


def _print_tree(sections: list[dict[str, Any]], blocks: list[dict[str, Any]]) -> None:
    columns = ["line", "page"] if any(section["page"] for section in sections) else ["line"]
    print(paint("".join(f"{column:>6}" for column in columns) + "  section", "dim"))
    indent = ""
    for row in sorted([*sections, *blocks], key=lambda row: (row["line"], row["column"])):
        if "kind" in row:
            text, why = f"{indent}  · {_block_words(row)}", row["reason"]
        else:
            indent = "  " * (row["depth"] - 1)
            text = indent + printable(row["title"])
            text = paint(text, "bold") if row["depth"] == 1 else text
            why = ", ".join(row["witnesses"]) if row["depth"] else "before the first heading"
        place = "".join(f"{row[column] or '':>6}" for column in columns)
        print(f"{paint(place, 'dim')}  {text}  {paint(f'({printable(why)})', 'dim')}")


def _block_words(block: dict[str, Any]) -> str:
    words = [block["kind"], count(block["end_line"] - block["line"] + 1, "line")]
    words += [count(len(block["columns"]) + 1, "column")] if "columns" in block else []
    return ", ".join([*words, "continued"] if block["continues"] else words)


def _print_comparison(rows: list[dict[str, int]]) -> None:
    columns = ("depth", "found", "missed", "extra")
    print("\nAgainst the reference:")
    print(paint("".join(f"{column:>8}" for column in columns), "dim"))
    for row in rows:
        print("".join(f"{row[column]:>8}" for column in columns))
