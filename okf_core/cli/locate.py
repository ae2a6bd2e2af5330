"""`okf locate`."""

import argparse
import re
from pathlib import Path

from okf_core.cli.flags import add_json
from okf_core.cli.output import complain, print_json, printable
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Origin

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
    from okf_core.workspace import (
        Workspace,
        check_source,
        origin_json,
        recorded_origins,
        sources_folder,
    )

    path, line, column = args.place
    found = recorded_origins(path, line, column)
    if not found:
        raise OkfError(
            "no-origin",
            f"Line {line} of {path} came from no source. Name a line of text in the body of a "
            "concept that okf built.",
        )
    stored, origin, origins = found
    folder = sources_folder(path)
    try:
        with Workspace.open(folder if folder and folder.is_dir() else Path()) as workspace:
            check_source(workspace, path)
    except OkfError as error:
        if error.code != "source-missing":
            raise
        # A bundle travels without its sources, and still knows the page.
        complain(f"{stored.source} was not found, so this is where the line was at the build.")
    if args.json:
        every = [origin_json(one) for one in origins]
        place = origin_json(origin)
        print_json({"format": 1, "source": stored.source, **place, "origins": every})
    else:
        for one in [origin] if column else origins:
            print(printable(f"{stored.source}:{one.line}:{one.column}{_details(one)}"))
    return 0


def _place(text: str) -> tuple[Path, int, int | None]:
    if not (match := _PLACE.fullmatch(text)):
        raise argparse.ArgumentTypeError(f"{text!r} must end in a line number, as in scope.md:20")
    return Path(match[1]), int(match[2]), int(match[3]) if match[3] else None


def _details(origin: Origin) -> str:
    box = origin.box and "box " + " ".join(f"{edge:g}" for edge in origin.box)
    page = f"page {origin.page}" if origin.page else None
    details = ", ".join(filter(None, (page, box, origin.unit)))
    return f"  {details}" if details else ""
