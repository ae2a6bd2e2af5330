"""`okf export`."""

import argparse
from pathlib import Path

from okf_core.cli.flags import positive
from okf_core.cli.output import print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE", help="the folder of any OKF bundle")
    parser.add_argument(
        "--max-tokens", type=positive, metavar="N", help="print passages of at most N tokens each"
    )
    parser.add_argument(
        "--tokenizer",
        type=Path,
        metavar="FILE",
        help="count with this tokenizer.json, and not by estimate; needs okf-lsp[semantic]",
    )
    parser.add_argument("--json", action="store_true", help="change nothing: the output is JSON")


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import export

    for record in export(args.bundle, args.max_tokens, args.tokenizer):
        print_json(record)
    return 0
