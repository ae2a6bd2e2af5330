"""`okf extract`"""

import argparse
import sys
from pathlib import Path

from okf_core.cli.flags import about, add_reading, open_workspace
from okf_core.cli.output import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the source")
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    with open_workspace(args.file, args) as workspace, about(args.file):
        extraction = workspace.extract(args.file)
    if sys.stdout.isatty():
        sys.stdout.writelines(f"{printable(line.text)}\n" for line in extraction.lines)
    else:
        sys.stdout.write(extraction.text)
    return 0
