"""Fit the chances of hints, and check them on families of documents that the fit has not seen.

    python benchmarks/findings.py CORPUS STRIPPED... [--write]

STRIPPED are folders of the corpus's PDFs without their bookmarks. A missed heading is right if its
publisher bookmarked it, and a cut is false if not. Nothing is known of lines below the deepest
bookmarks, so those are left out. `--write` stores the weights in `okf_core/lint/guesses/`.
It needs scikit-learn: `pip install -e '.[fit]'`.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scoring import load_scorer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from okf_core.lint import lint, weak_plan
from okf_core.lint.guesses import weights
from okf_core.lint.guesses.chances import guessed_cuts, possible_headings
from okf_core.lint.guesses.clues import ClueReader, HeadingClues
from okf_core.model.plan import Mark, Plan
from okf_core.workspace import Workspace

FOLDS = 6
PENALTY = 5  # On the squares of the weights. There are only a few hundred misses to learn from.
BINS = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 1.01)
GRADES = {"under 0.7": (0, 0.7), "0.7 to 0.9": (0.7, 0.9), "from 0.9": (0.9, 1.01)}
HEADER = '"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""\n'


class Row(NamedTuple):
    clues: HeadingClues
    is_right: bool
    family: str
    weight: float


class Document:
    """A plan beside its publisher's bookmarks."""

    def __init__(self, plan: Plan, truth: str, family: str, scorer) -> None:
        self.plan, self.family, self.scorer = plan, family, scorer
        self.cuts = [cut for cut in plan.draft.cuts if not scorer.CAPTION.match(cut.title)]
        bookmarks, found = scorer.sections(truth), self.as_sections(self.cuts)
        pairs = scorer.match(bookmarks, found)
        self.f1 = scorer.score(bookmarks, found).f1
        self.misses = [one for place, one in enumerate(bookmarks) if place not in pairs]
        self.true_cuts = {self.cuts[place] for place in pairs.values()}
        self.deepest = max((cut.depth for cut in self.true_cuts), default=1)

    def as_sections(self, marks: Sequence[Mark]) -> list:
        lines = self.plan.extraction.lines
        records = ({**mark._asdict(), "page": lines[mark.start].origin.page} for mark in marks)
        return list(map(self.scorer.section, records))

    def rows(self) -> dict[str, list[Row]]:
        """Those for each set of weights."""
        draft = self.plan.draft
        marks = sorted(possible_headings(draft), key=lambda mark: -mark.confidence)
        reader = ClueReader(draft, marks)
        pairs = self.scorer.match(self.misses, self.as_sections(marks))
        missed, false = {marks[place] for place in pairs.values()}, {*self.cuts} - self.true_cuts
        return {
            "MISSED": self._rows(reader, marks, missed, known=missed),
            "FALSE": self._rows(reader, guessed_cuts(draft), false, known=set()),
        }

    def _rows(self, reader: ClueReader, marks: list[Mark], right: set, known: set) -> list[Row]:
        marks = [mark for mark in marks if mark.depth <= self.deepest or mark in known]
        # The lines of one style are mostly all right or all wrong, so each of many tells less.
        styles = [self.plan.extraction.lines[mark.start].style for mark in marks]
        counts = Counter(styles)
        return [
            Row(reader.read(mark), mark in right, self.family, counts[style] ** -0.5)
            for mark, style in zip(marks, styles, strict=True)
        ]


def documents(corpus: Path, folders: Sequence[Path]) -> Iterator[Document]:
    scorer = load_scorer(corpus)
    with (corpus / "varied/families.tsv").open(encoding="utf-8") as file:
        families = {row["name"]: row["family"] for row in csv.DictReader(file, delimiter="\t")}
    for path in sorted(path for folder in folders for path in folder.glob("*.pdf")):
        truth = corpus / ("varied" if path.stem in families else "pdf") / f"{path.stem}.truth.json"
        with Workspace.open(path, jobs=1) as workspace:
            plan = workspace.analyse(path).plan
        yield Document(plan, truth.read_text("utf-8"), families.get(path.stem, path.stem), scorer)


def fit(rows: Sequence[Row]) -> LogisticRegression:
    clues, right, _, weight = zip(*rows, strict=True)
    return LogisticRegression(C=1 / PENALTY, solver="newton-cholesky").fit(clues, right, weight)


def unseen_chances(rows: Sequence[Row]) -> list[float]:
    """The chance of each row, by a fit without its family."""
    chances = [0.0] * len(rows)
    for seen, unseen in GroupKFold(FOLDS).split(rows, groups=[row.family for row in rows]):
        predicted = fit([rows[i] for i in seen]).predict_proba([rows[i].clues for i in unseen])
        for place, (_, chance) in zip(unseen, predicted, strict=True):
            chances[place] = chance
    return chances


def print_reliability(name: str, rows: Sequence[Row]) -> None:
    chances = unseen_chances(rows)
    _, right, _, weight = zip(*rows, strict=True)
    area = roc_auc_score(right, chances, sample_weight=weight)
    print(f"\n{name}: {sum(right)} of {len(rows)} are right; area under the ROC curve {area:.2f}")
    print("| Chance | Lines | Mean chance | Right |")
    for low, high in pairwise(BINS):
        if own := [place for place, chance in enumerate(chances) if low <= chance < high]:
            said, found = (
                fmean([values[place] for place in own], [weight[place] for place in own])
                for values in (chances, right)
            )
            print(f"| {low} to {min(high, 1)} | {len(own)} | {said:.2f} | {found:.2f} |")


def print_warnings(all_documents: Sequence[Document]) -> None:
    print(f"\n| F1 | Documents | With {weak_plan.CODE} | With any warning |")
    for name, (low, high) in GRADES.items():
        tally = Counter()
        for document in (one for one in all_documents if low <= one.f1 < high):
            codes = {found.code for found in lint(document.plan) if found.severity == "warning"}
            tally.update(all=1, weak=weak_plan.CODE in codes, warned=bool(codes))
        print(f"| {name} | {tally['all']} | {tally['weak']} | {tally['warned']} |")


def as_source(name: str, model: LogisticRegression) -> str:
    points = zip(
        ("prior", *HeadingClues._fields), (*model.intercept_, *model.coef_[0]), strict=True
    )
    rows = (f'    "{clue}": {value:.2f},\n' for clue, value in points if round(value, 2))
    return f"\n{name} = {{\n{''.join(rows)}}}\n"


def report(all_documents: Sequence[Document], write: bool) -> None:
    rows: dict[str, list[Row]] = {}
    for document in all_documents:
        for name, own in document.rows().items():
            rows.setdefault(name, []).extend(own)
    for name, own in rows.items():
        print_reliability(name, own)
    if write:
        source = HEADER + "".join(as_source(name, fit(own)) for name, own in rows.items())
        Path(weights.__file__).write_text(source, "utf-8")
    else:
        print_warnings(all_documents)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("stripped", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="store the fitted weights")
    args = parser.parse_args()
    report(list(documents(args.corpus.resolve(), args.stripped)), args.write)


if __name__ == "__main__":
    main()
