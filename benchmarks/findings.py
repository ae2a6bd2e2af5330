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
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from scoring import load_scorer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from okf_core.lint import lint, weak_plan
from okf_core.lint.guesses import weights
from okf_core.lint.guesses.chances import guessed_cuts, possible_headings
from okf_core.lint.guesses.clues import ClueReader, HeadingClues
from okf_core.model.finding import Finding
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

    def flagged(self, findings: Sequence[Finding]) -> float:
        """The share of the misses that have a finding."""
        marks = [Mark(one.line, one.line, one.title, 1, ()) for one in findings if one.title]
        return len(self.scorer.match(self.misses, self.as_sections(marks))) / len(self.misses)

    @cached_property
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
        # A copy, for which no chances have been worked out yet.
        plan = replace(plan, draft=replace(plan.draft))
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


def unseen_findings(all_documents: Sequence[Document]) -> Iterator[tuple[Document, list[Finding]]]:
    """The findings of each document, by weights that were fitted without its family."""
    families = [document.family for document in all_documents]
    for seen, unseen in GroupKFold(FOLDS).split(families, groups=families):
        rows = rows_of([all_documents[place] for place in seen])
        with patch.multiple(weights, **{name: points_of(own) for name, own in rows.items()}):
            for document in (all_documents[place] for place in unseen):
                yield document, [f for f in lint(document.plan) if "table" not in f.code]


def print_findings(all_documents: Sequence[Document]) -> None:
    linted = list(unseen_findings(all_documents))
    flagged = [one.flagged(found) for one, found in linted if one.misses]
    sections = sum(len(document.cuts) for document in all_documents)
    noise = sum(len(found) for _, found in linted) / sections
    print(f"\nflagged {fmean(flagged):.3f} in {len(flagged)} documents with a miss")
    print(f"{noise:.3f} findings for each of {sections} sections")
    print(f"| F1 | Documents | With {weak_plan.CODE} | With any warning |")
    for name, (low, high) in GRADES.items():
        warnings = [
            {finding.code for finding in found if finding.severity == "warning"}
            for document, found in linted
            if low <= document.f1 < high
        ]
        weak = sum(weak_plan.CODE in codes for codes in warnings)
        print(f"| {name} | {len(warnings)} | {weak} | {sum(map(bool, warnings))} |")


def rows_of(some: Sequence[Document]) -> dict[str, list[Row]]:
    return {name: [row for one in some for row in one.rows[name]] for name in some[0].rows}


def points_of(rows: Sequence[Row]) -> dict[str, float]:
    model = fit(rows)
    values = (round(float(value), 2) for value in (*model.intercept_, *model.coef_[0]))
    return dict(zip(("prior", *HeadingClues._fields), values, strict=True))


def as_source(name: str, rows: Sequence[Row]) -> str:
    points = (f'    "{clue}": {value},\n' for clue, value in points_of(rows).items() if value)
    return f"\n{name} = {{\n{''.join(points)}}}\n"


def report(all_documents: Sequence[Document], write: bool) -> None:
    rows = rows_of(all_documents)
    for name, own in rows.items():
        print_reliability(name, own)
    print_findings(all_documents)
    if write:
        source = HEADER + "".join(as_source(name, own) for name, own in rows.items())
        Path(weights.__file__).write_text(source, "utf-8")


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
