"""`okf init`"""

import argparse
from pathlib import Path

from okf_core.cli.output import count, shown


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="the folder of the sources (default: this one)",
    )


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import Workspace, write_config

    path = write_config(args.folder)
    with Workspace.open(path) as workspace:
        found = count(len(workspace.sources()), "source")
    print(f"Wrote {shown(path)}. The project has {found}.")
    print("Next: `okf plan FILE` shows the sections of one, and `okf lint` checks them all.")
    return 0
