"""`okf lint`"""

import argparse
from pathlib import Path

from okf_core.cli.findings import print_findings, print_rejection, tally
from okf_core.cli.flags import add_jobs, add_json, add_planning, open_workspace
from okf_core.cli.output import count, print_json
from okf_core.model.errors import OkfError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path()],
        metavar="PATH",
        help="sources, or folders of them (default: this folder)",
    )
    parser.add_argument(
        "--fix",
        action="store_true",
        help="store the fixes that bookmarks, contents or a reference confirm",
    )
    parser.add_argument("--strict", action="store_true", help="exit 1 if a source is rejected")
    add_jobs(parser)
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import by_project, lint_json, lint_paths

    linted = []
    for root, paths in by_project(args.paths).items():
        with open_workspace(root, args) as workspace:
            for outcome in lint_paths(workspace, paths, args.fix):
                linted.append(outcome)
                if not args.json:
                    print_findings(outcome.path, outcome.findings)
                    if outcome.rejection:
                        print_rejection(outcome.path, outcome.rejection)
    if not linted:
        raise OkfError("no-sources", "There are no sources here. Name a document or its folder.")

    report = lint_json(linted)
    findings, checked, rejected = report["findings"], report["checked"], report["rejected"]
    if args.json:
        print_json(report)
    else:
        summary = f"{count(checked, 'source')} checked: {tally(findings)}."
        if rejected:
            summary += f" {len(rejected):,} rejected."
        if args.fix:
            summary += f" Stored {count(report['fixed'], 'fix')}."
        elif safe := sum(any(fix["safe"] for fix in found["fixes"]) for found in findings):
            summary += f" `okf lint --fix` settles {safe:,}."
        print(summary)
    if rejected and not checked:
        return 2
    warned = any(finding["severity"] in ("error", "warning") for finding in findings)
    return int(warned or bool(args.strict and rejected))
