"""`okf export`."""

import argparse
from pathlib import Path

from okf_core.cli.output import print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE", help="the folder of any OKF bundle")
    parser.add_argument("--json", action="store_true", help="change nothing: the output is JSON")


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import export

    for record in export(args.bundle):
        print_json(record)
    return 0
