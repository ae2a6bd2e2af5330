"""How often does a question get its answer, and what does each switch contribute?

    python benchmarks/retrieval.py SET... [--quick]

A set is a folder with `sources/` and `questions.jsonl`. Weights were chosen on the odd-numbered
questions of each set, so the even-numbered ones are reported apart. The last table is about the
quota: of the questions that miss without it, how many each rule recovers.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from okf_core.model.payload import QueryOptions
from okf_core.model.preview import Verdict
from okf_core.workspace import Asker, Workspace

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.overview import write_overview_set

QUOTAS = {
    "defaults": QueryOptions(),
    "--no-source-quota": QueryOptions(source_quota=None),
    "--strict-quota": QueryOptions(strict_quota=True),
}
OTHERS = {
    "--no-stem-prefix": QueryOptions(stem_prefix=False),
    "--no-rarity-weight": QueryOptions(rarity_weight=False),
    "--tie-shared-rank": QueryOptions(tie_shared_rank=True),
    "--budget 8000": QueryOptions(budget=8000),
}
Verdicts = dict[str, list[Verdict]]  # By setting.


def judge(folder: Path, settings: dict[str, QueryOptions]) -> Verdicts:
    text = (folder / "questions.jsonl").read_text("utf-8")
    with Workspace.open(folder / "sources") as workspace, Asker.of_project(workspace) as asker:
        return {name: asker.judge(text, options) for name, options in settings.items()}


def row(name: str, sets: list[list[Verdict]]) -> None:
    """A gold that is not in the bundle counts as a miss."""
    measures = (
        lambda verdict: verdict.place == 1,
        lambda verdict: verdict.place is not None,
        lambda verdict: verdict.rank is not None and verdict.rank <= 50,
        lambda verdict: 1 / verdict.place if verdict.place else 0,
    )
    means = [fmean(fmean(map(measure, each)) for each in sets) for measure in measures]
    print(f"{name:24} {sum(map(len, sets)):9}", *(f"{mean:7.3f}" for mean in means))


def quota_row(name: str, verdicts: Verdicts) -> None:
    default, none, strict = ({v.line for v in verdicts[rule] if v.place} for rule in QUOTAS)
    lost = len(verdicts["defaults"]) - len(none)
    won = (len(strict - none), len(default & strict - none))
    counts = (lost, *won, len(none - strict), len(none - default))
    print(f"{name:24}", *(f"{count:12}" for count in counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sets", type=Path, nargs="+", metavar="SET")
    parser.add_argument("--quick", action="store_true", help="vary only the quota")
    args = parser.parse_args()
    settings = QUOTAS if args.quick else QUOTAS | OTHERS
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["OKF_CACHE_DIR"] = scratch
        sets = {folder.name: judge(folder, settings) for folder in args.sets}
        overview = judge(write_overview_set(Path(scratch, "overview")), QUOTAS)

    print(f"{'':24} questions   hit@1   hit@8  hit@50     MRR")
    for name, verdicts in sets.items():
        row(name, [verdicts["defaults"]])
    row("mean, tuning half", [verdicts["defaults"][::2] for verdicts in sets.values()])
    row("mean, other half", [verdicts["defaults"][1::2] for verdicts in sets.values()])
    for setting in settings:
        row(f"mean, {setting}", [verdicts[setting] for verdicts in sets.values()])

    columns = ("missed", "strict wins", "default too", "strict loses", "default loses")
    print(f"\n{'against no quota':24}", *(f"{column:>12}" for column in columns))
    for name, verdicts in {"generated overview": overview, **sets}.items():
        quota_row(name, verdicts)


if __name__ == "__main__":
    main()
