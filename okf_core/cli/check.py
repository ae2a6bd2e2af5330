"""`okf check`."""

import argparse
from pathlib import Path

from okf_core.cli.flags import add_json
from okf_core.cli.output import count, paint, print_json, printable, shown


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bundle",
        type=Path,
        nargs="?",
        metavar="BUNDLE",
        help="a bundle's folder (default: the skill's bundle, or else the project's)",
    )
    parser.add_argument("--skill", type=Path, metavar="FILE", help="a SKILL.md, or its folder")
    parser.add_argument(
        "--payload", type=Path, metavar="FILE", help="a JSON payload, or many as JSON Lines"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import check

    report = check(args.bundle, args.skill, args.payload)
    if args.json:
        print_json(
            {
                "format": 1,
                "ok": not report.violations,
                "checked": list(map(str, report.checked)),
                "rules": report.rules,
                "violations": [violation._asdict() for violation in report.violations],
                "warnings": [warning._asdict() for warning in report.warnings],
            }
        )
    else:
        for violation in report.violations:
            code = paint(f"[{violation.rule}]", "red")
            print(f"{printable(violation.where)}: {printable(violation.message)} {code}")
        for violation in report.warnings:
            label, code = paint("warning:", "yellow"), paint(f"[{violation.rule}]", "dim")
            print(f"{printable(violation.where)}: {label} {printable(violation.message)} {code}")
        outcome = count(len(report.violations), "violation") if report.violations else "all hold"
        outcome += f", with {count(len(report.warnings), 'warning')}" if report.warnings else ""
        checked = ", ".join(map(shown, report.checked))
        print(f"Checked {checked} by {count(len(report.rules), 'rule')}: {outcome}.")
    return int(bool(report.violations))
