"""`okf project`."""

import argparse

from okf_core.cli import build
from okf_core.cli.output import print_json, shown

configure = build.configure


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import write_skill

    report = build.build_bundle(args)
    skill = write_skill(report.bundle) if report.concepts else None
    if args.json:
        print_json(report.as_json() | {"skill": skill and str(skill)})
    else:
        build.print_report(report)
        if skill:
            print(f"The skill is {shown(skill)}.")
    return build.status(report, args)
