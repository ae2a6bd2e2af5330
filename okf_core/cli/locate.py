"""`okf locate`."""

import argparse
import re
from pathlib import Path
from typing import Any

from okf_core.cli.flags import add_json
from okf_core.cli.output import complain, print_json, printable

_PLACE = re.compile(r"(.+?):([1-9]\d*)(?::([1-9]\d*))?:?", re.DOTALL)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "place",
        type=_place,
        metavar="CONCEPT.md:LINE[:COLUMN]",
        help="a line of a concept's file, as an editor or `grep -n` counts it",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import locate_json

    path, line, column = args.place
    report, has_source = locate_json(path, line, column)
    source = report["source"]
    if not has_source:
        complain(f"{source} was not found, so this is where the line was at the build.")
    if args.json:
        print_json(report)
    else:
        for one in [report] if column else report["origins"]:
            print(printable(f"{source}:{one['line']}:{one['column']}{_details(one)}"))
    return 0


def _place(text: str) -> tuple[Path, int, int | None]:
    if not (match := _PLACE.fullmatch(text)):
        raise argparse.ArgumentTypeError(f"{text!r} must end in a line number, as in scope.md:20")
    return Path(match[1]), int(match[2]), int(match[3]) if match[3] else None


def _details(origin: dict[str, Any]) -> str:
    box = origin.get("box") and "box " + " ".join(f"{edge:g}" for edge in origin["box"])
    page = f"page {origin['page']}" if origin.get("page") else None
    details = ", ".join(filter(None, (page, box, origin.get("unit"))))
    return f"  {details}" if details else ""
