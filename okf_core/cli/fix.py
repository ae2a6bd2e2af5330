"""`okf fix`"""

import argparse
from pathlib import Path

from okf_core.cli.flags import about, add_json, add_planning, open_workspace, positive
from okf_core.cli.output import count, print_json, printable, shown
from okf_core.model.errors import OkfError
from okf_core.model.fix_request import ACTIONS, FixRequest
from okf_core.workspace import exists


def configure(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    rows = (f"  {f'{name} {value}':14}{effect}" for name, (value, effect) in ACTIONS.items())
    parser.epilog = "\n".join(("actions:", *rows))
    parser.add_argument("file", type=Path, metavar="FILE", help="the source")
    parser.add_argument("action", choices=ACTIONS, metavar="ACTION", help="see below")
    parser.add_argument("value", nargs="?", metavar="VALUE", help="the value that the action takes")
    parser.add_argument(
        "--line",
        type=positive,
        metavar="N",
        help="the line, as `okf plan` and `okf lint` count: in a binary source, of `okf extract`",
    )
    parser.add_argument(
        "--column", type=positive, metavar="C", help="needed where one line holds several blocks"
    )
    parser.add_argument(
        "--end-line",
        type=positive,
        metavar="M",
        help="the last of the lines, or of a wrapped heading",
    )
    parser.add_argument("--depth", type=positive, metavar="D", help="the new section's depth")
    parser.add_argument("--title", metavar="T", help="the new section's title")
    parser.add_argument("--like", action="store_true", help="do it for all lines or tables like it")
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import carry_out, source_of_sidecar

    request = FixRequest(*(getattr(args, name) for name in FixRequest._fields))
    request = request._replace(value=_parsed(args.action, args.value))
    request.check(lambda name: f"--{name.replace('_', '-')}")
    args.file = source_of_sidecar(args.file) or args.file  # Git names the sidecar.
    with open_workspace(args.file, args) as workspace, about(args.file):
        report, sidecar, before = carry_out(workspace, args.file, request)
    if args.json:
        print_json(report)
    elif args.action == "offers":
        for number, offer in enumerate(report["offers"], 1):
            print(f"{number:2}  {printable(offer['label'])}{' [safe]' * offer['safe']}")
    else:
        print(printable(report["applied"]))
        change = f" (was {before:,})" if before != report["sections"] else ""
        stored = shown(sidecar) if exists(sidecar) else "No fixes are left"
        print(f"{stored}: {count(report['sections'], 'section')}{change}.")
    return 0


def _parsed(action: str, value: str | None) -> object:
    if value is None:
        return None
    if action in ("depth", "choose", "header") and value.isdecimal():
        return int(value)
    if action != "columns":
        return value
    try:
        return [float(place) for place in value.split(",")] if value else []
    except ValueError:
        message = f"`columns` takes numbers with commas between them, as 120,245.5, not {value!r}."
        raise OkfError("bad-argument", message) from None
