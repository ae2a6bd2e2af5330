"""`okf plan`"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from okf_core.cli.findings import print_findings, tally
from okf_core.cli.flags import about, add_json, add_planning, open_workspace
from okf_core.cli.output import count, paint, print_json, printable, shown

_SHOWN_FINDINGS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the source")
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import plan_json

    with open_workspace(args.file, args) as workspace, about(args.file):
        analysis = workspace.analyse(args.file)
    report = plan_json(analysis)
    if args.json:
        print_json(report)
        return 0
    _print_tree(report["sections"])
    if "reference" in report:
        _print_comparison(report["reference"])
    findings = [found for found in report["findings"] if found["severity"] != "hint"]
    if findings:
        print()
        print_findings(analysis.path, findings[:_SHOWN_FINDINGS])
    aside = Counter(aside["reason"] for aside in report["asides"] if aside["reason"] != "blank")
    print(f"\n{shown(analysis.path)}: {count(len(report['sections']), 'section')}", end="")
    print(f", {tally(report['findings'])}.")
    if aside:
        print("Set aside:", ", ".join(f"{reason} ({n:,})" for reason, n in aside.items()) + ".")
    if len(findings[:_SHOWN_FINDINGS]) < len(report["findings"]):
        print("`okf lint` lists every finding.")
    return 0


def _print_tree(sections: list[dict[str, Any]]) -> None:
    columns = ["line", "page"] if any(section["page"] for section in sections) else ["line"]
    print(paint("".join(f"{column:>6}" for column in columns) + "  section", "dim"))
    for section in sections:
        place = "".join(f"{section[column] or '':>6}" for column in columns)
        title = "  " * (section["depth"] - 1) + printable(section["title"])
        why = ", ".join(section["witnesses"]) if section["depth"] else "before the first heading"
        title = paint(title, "bold") if section["depth"] == 1 else title
        print(f"{paint(place, 'dim')}  {title}  {paint(f'({why})', 'dim')}")


def _print_comparison(rows: list[dict[str, int]]) -> None:
    columns = ("depth", "found", "missed", "extra")
    print("\nAgainst the reference:")
    print(paint("".join(f"{column:>8}" for column in columns), "dim"))
    for row in rows:
        print("".join(f"{row[column]:>8}" for column in columns))
