"""`okf mcp`."""

import argparse
from pathlib import Path

from okf_core.model.extras import require_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bundle",
        type=Path,
        nargs="?",
        metavar="BUNDLE",
        help="any OKF bundle, or a folder with an okf.toml (default: the current project)",
    )


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import Library

    require_extra("mcp", "okf mcp")
    with Library(args.bundle) as library:
        from okf_server.agents import serve

        serve(library)
    return 0
