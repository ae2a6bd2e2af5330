"""`okf build`."""

import argparse
import os
from pathlib import Path

from okf_core.cli.flags import add_jobs, add_json, add_planning, open_workspace
from okf_core.cli.output import count, paint, print_json, printable, shown
from okf_core.cli.progress import progress_bar
from okf_core.model.errors import OkfError
from okf_core.model.report import BuildReport, LeftOut, skipped_words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        type=Path,
        metavar="SOURCES",
        help="the sources folder, or the files and folders to build (default: this project)",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the bundle's folder (default: as in okf.toml)"
    )
    add_jobs(parser)
    parser.add_argument(
        "--strict",
        action="store_true",
        help="exit with 1 if a source is rejected; also build nothing if a sidecar has no source",
    )
    parser.add_argument(
        "--force",
        action="store_true",
        help="overwrite bodies that were edited by hand, or the bundle of another folder",
    )
    parser.add_argument(
        "--figures",
        action=argparse.BooleanOptionalAction,
        help="write a PNG of each figure of a PDF beside its concept (default: as in okf.toml)",
    )
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    report = build_bundle(args)
    if args.json:
        print_json(report.as_json())
    else:
        print_report(report)
    return status(report, args)


def build_bundle(args: argparse.Namespace) -> BuildReport:
    from okf_core.workspace import build

    try:
        around = Path(os.path.commonpath([path.absolute() for path in args.sources or [Path()]]))
    except ValueError:
        message = "The sources are on different drives. Build each drive's into its own bundle."
        raise OkfError("bad-usage", message) from None
    with open_workspace(around, args) as workspace, progress_bar() as progress:
        return build(
            workspace,
            args.out,
            only=args.sources,
            force=args.force,
            strict=args.strict,
            progress=progress,
        )


def status(report: BuildReport, args: argparse.Namespace) -> int:
    if report.stopped:
        return 1
    return 2 if not report.built else 1 if report.rejected and args.strict else 0


def print_report(report: BuildReport) -> None:
    for one in report.left_out:
        print(f"{printable(one.source)}: {paint('in no concept', 'dim')}: {_left_out_words(one)}.")
    for rejection in report.rejected:
        stay = (
            f" The bundle keeps {count(rejection.kept, 'concept')} from an earlier build."
            if rejection.kept
            else ""
        )
        _print_row(
            rejection.source, paint("rejected", "red"), rejection.message + stay, rejection.code
        )
    for notice in report.notices:
        _print_row(notice.source, paint("note", "yellow"), notice.message, notice.code)
    if report.stopped:
        print("Nothing was built, since --strict lets no fixes be dropped.")
        return
    if total := sum(report.skipped.values()):
        words = printable(skipped_words(report.skipped))
        print(f"Skipped {count(total, 'file')} that no reader takes: {words}.")
    changes = f"{count(report.written, 'file')} written, {report.removed:,} removed"
    print(
        f"Built {report.built:,} of {count(report.found, 'source')}: "
        f"{count(report.concepts, 'concept')} in {shown(report.bundle)} "
        f"({changes if report.written or report.removed else 'nothing changed'})."
    )


def _left_out_words(one: LeftOut) -> str:
    """Such as "31 lines set aside (running head 20, contents 11), 2 pictures"."""
    reasons = ", ".join(f"{printable(reason)} {n:,}" for reason, n in one.lines.items())
    amounts = (
        (sum(one.lines.values()), "line", f" set aside ({reasons})"),
        (one.pictures, "picture", ""),
        (len(one.unread_pages), "unread page", ""),
    )
    return ", ".join(count(n, noun) + more for n, noun, more in amounts if n)


def _print_row(source: str, kind: str, message: str, code: str) -> None:
    print(f"{printable(source)}: {kind}: {printable(message)} {paint(f'[{code}]', 'dim')}")
