"""The flags that shape a payload, for `okf consume` and `okf eval`."""

import argparse
import dataclasses

from okf_core.cli.flags import positive
from okf_core.model.payload import QueryOptions

_SWITCHES = {
    "strict_quota": "apply the quota always, however weak the rival",
    "stem_prefix": "let compounds and other forms of a word match it too",
    "rarity_weight": "let rare words count more",
    "tie_shared_rank": "give equal scores the same rank",
    "semantic": "also match by meaning; it needs okf-lsp[semantic]",
}


def add_query(parser: argparse.ArgumentParser) -> None:
    usual = QueryOptions()
    group = parser.add_argument_group(
        "payload options, which outrank okf.toml", argument_default=argparse.SUPPRESS
    )
    group.add_argument(
        "-k", type=positive, metavar="N", help=f"deliver at most N excerpts (default {usual.k})"
    )
    group.add_argument(
        "--budget",
        type=positive,
        metavar="BYTES",
        help=f"the most bytes in the JSON payload (default {usual.budget})",
    )
    group.add_argument(
        "--source",
        action="append",
        metavar="GLOB",
        help="search only the sources whose names match; it may be repeated",
    )
    group.add_argument(
        "--source-quota",
        type=positive,
        metavar="N",
        help=f"the places that one source keeps when others compete (default {usual.source_quota})",
    )
    group.add_argument(
        "--no-source-quota",
        dest="source_quota",
        action="store_const",
        const=None,
        help="let one source take every place",
    )
    for name, meaning in _SWITCHES.items():
        group.add_argument(
            f"--{name.replace('_', '-')}",
            action=argparse.BooleanOptionalAction,
            help=f"{meaning} ({'on' if getattr(usual, name) else 'off'} by default)",
        )
    group.add_argument(
        "--model",
        metavar="NAME",
        help=f"the model of --semantic, on Hugging Face or in a folder (default {usual.model})",
    )


def query_options(args: argparse.Namespace, defaults: QueryOptions) -> QueryOptions:
    names = [field.name for field in dataclasses.fields(defaults)]
    return dataclasses.replace(defaults, **{n: getattr(args, n) for n in names if n in args})
