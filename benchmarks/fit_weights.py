"""Fit the weights of the witnesses' cues to publishers' bookmarks.

    python benchmarks/fit_weights.py FAMILIES.tsv PDFS TRUTHS [PDFS TRUTHS …] [--folds 5] [--write]

PDFS holds copies without bookmarks, and TRUTHS their NAME.truth.json. FAMILIES.tsv names each
document's family; a document that it lacks is a family of its own. With --folds, each family is
scored by weights that were fitted without it. --write stores the weights of all documents in
okf_core/segment/weights/fitted.py. It needs the extra `fit`.

A title's points are the log odds that it is a heading. But many publishers bookmark only their
upper levels, so a look with no bookmark at all may be one of real headings. The fit allows for
that, and would otherwise learn that every minor heading is none.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special
from scoring import load_scorer

from okf_core.layout.steps import Layout, lay_out
from okf_core.model.options import Options
from okf_core.plan.steps import make_plan
from okf_core.segment.candidates.choosing import candidates
from okf_core.segment.draft import draft_from
from okf_core.segment.evidence import EVEN, Evidence
from okf_core.segment.weights import Weights, fitted
from okf_core.segment.weights.guessed import GUESSED
from okf_core.segment.witnesses import WITNESSES
from okf_core.workspace.project.workspace import Workspace

CUES = list(GUESSED)
ROUNDS = 2  # Some cues of a look depend on the weights, so they are gathered anew.
PULL = 15.0  # Towards the guesses, so that a cue which few documents show stays near its own.
TITLES_A_DOCUMENT = 40  # A document with more bookmarks counts no more than one with so many.
MOST_BOOKMARKS = 1000  # A reference work with more repeats one entry, and would take half the time.
FORGOTTEN = 0.03  # The share of a bookmarked look's headings that have no bookmark.
# The chance that a look of headings has no bookmarks: if it is larger than one that has, or not.
LARGE_LOOK_LEFT_OUT, SMALL_LOOK_LEFT_OUT = 0.05, 0.5


class Document(NamedTuple):
    name: str
    family: str
    layout: Layout
    truth: list

    def evidence(self, weights: Weights) -> Evidence:
        return Evidence(self.layout, candidates(self.layout), (), {}, weights)

    def section(self, scorer, start: int, title: str, depth: int = 1):
        page = self.layout.geometry.page(start)
        return scorer.section({"title": title, "depth": depth, "page": page})


class Look(NamedTuple):
    """The titles of one look in one document."""

    cues: list[Counter]
    is_heading: list[bool]
    left_out: float  # The chance that they are headings and yet have no bookmarks.
    weight: float


def looks_of(document: Document, weights: Weights, scorer) -> Iterator[Look]:
    """The titles as they are judged with no contents page, which then only helps to label them."""
    evidence = document.evidence(weights)
    listed = {m.start for m in WITNESSES["contents"](evidence).marks if m.confidence > EVEN}
    numbering = evidence.heard["numbering"] = WITNESSES["numbering"](evidence)
    typography = WITNESSES["typography"](evidence)
    marks = sorted(typography.marks, key=lambda mark: (mark.start not in listed, -mark.confidence))
    found = [document.section(scorer, mark.start, mark.title) for mark in marks]
    headings = listed | {marks[at].start for at in scorer.match(document.truth, found).values()}
    # What stands before the text is judged later, as the cover and the document's own title.
    first = min(
        listed or (m.start for m in marks if evidence.geometry.page(m.start) > 1), default=0
    )
    by_look = defaultdict(list)
    for title in evidence.candidates:
        if title.start in typography.cues and title.start >= first:
            by_look[title.look, title.label is not None].append(title.start)
    sizes = [look.style.size for (look, _), own in by_look.items() if len(headings & {*own}) > 1]
    weight = TITLES_A_DOCUMENT / max(len(document.truth), TITLES_A_DOCUMENT)
    for (look, _), starts in by_look.items():
        cues = [Counter() for _ in starts]
        for total, start in zip(cues, starts, strict=True):
            for part in (*typography.cues[start], *numbering.cues.get(start, ())):
                total.update(part)
        is_large = look.style.size > min(sizes, default=0)
        left_out = LARGE_LOOK_LEFT_OUT if is_large else SMALL_LOOK_LEFT_OUT
        labels = [start in headings for start in starts]
        yield Look(cues, labels, 0 if any(labels) else left_out, weight)


def likeliest(looks: list[Look]) -> Weights:
    """The weights that best explain the bookmarks, held towards the guesses."""
    rows = [cues for look in looks for cues in look.cues]
    column = {name: place for place, name in enumerate(CUES)}
    cells = [
        (value, row, column[name]) for row, cues in enumerate(rows) for name, value in cues.items()
    ]
    values, *places = zip(*cells, strict=True)
    table = sparse.csr_array((np.array(values, float), places), (len(rows), len(CUES)))
    is_heading = np.array([label for look in looks for label in look.is_heading])
    owner = np.repeat(range(len(looks)), [len(look.cues) for look in looks])
    left_out, weight = np.array([(look.left_out, look.weight) for look in looks]).T
    guess = np.array([GUESSED[name] for name in CUES], float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chance = special.expit(table @ weights).clip(1e-12)
        marked = (1 - FORGOTTEN) * chance
        each = np.where(is_heading, marked, 1 - marked)
        slope = np.where(is_heading, 1 - chance, -marked * (1 - chance) / (1 - marked))
        if_covered = np.log1p(-left_out) + np.bincount(owner, np.log(each))
        with np.errstate(divide="ignore"):
            total = np.logaddexp(if_covered, np.log(left_out))
        share = weight * np.exp(if_covered - total)
        away = weights - guess
        return PULL * away @ away / 2 - weight @ total, PULL * away - table.T @ (
            share[owner] * slope
        )

    best = optimize.minimize(loss, guess, jac=True, method="L-BFGS-B").x
    return {name: round(float(value), 2) + 0.0 for name, value in zip(CUES, best, strict=True)}


def fit(documents: list[Document], scorer) -> Weights:
    """A family counts as the root of the number of its documents."""
    members = Counter(document.family for document in documents)
    weights: Weights = GUESSED
    for _ in range(ROUNDS):
        weights = likeliest(
            [
                look._replace(weight=look.weight / members[document.family] ** 0.5)
                for document in documents
                for look in looks_of(document, weights, scorer)
            ]
        )
    return weights


def score(document: Document, weights: Weights, scorer):
    draft = draft_from(document.evidence(weights), Options())
    found = [
        document.section(scorer, section.start, section.title, section.depth)
        for section in make_plan(document.name, draft, Options()).sections
        if section.depth and not scorer.CAPTION.match(section.title)
    ]
    return scorer.score(document.truth, found)


def cross_validated(documents: list[Document], folds: int, scorer) -> list:
    """Each document's score, by weights that were fitted without its family."""
    families = sorted({document.family for document in documents})
    scores = {}
    for fold in range(folds):
        held = families[fold::folds]
        weights = fit([d for d in documents if d.family not in held], scorer)
        scores |= {d.name: score(d, weights, scorer) for d in documents if d.family in held}
    return [scores[document.name] for document in documents]


def report(label: str, scores: list, scorer) -> None:
    columns = ([x for x in column if x is not None] for column in zip(*scores, strict=True))
    print(scorer.row(f"{label} ({len(scores)})", scorer.Score(*map(fmean, columns))))


def write(weights: Weights) -> None:
    rows = "".join(f'    "{name}": {value},\n' for name, value in weights.items())
    head = '"""The weights for printed documents. `benchmarks/fit_weights.py` writes this file."""'
    Path(fitted.__file__).write_text(
        f"{head}\n\nFITTED: dict[str, float] = {{\n{rows}}}\n", "utf-8"
    )


def load(families: Path, folders: list[Path], scorer) -> Iterator[Document]:
    with families.open(encoding="utf-8") as table:
        family = {row["name"]: row["family"] for row in csv.DictReader(table, delimiter="\t")}
    for pdfs, truths in zip(folders[::2], folders[1::2], strict=True):
        for path in sorted(pdfs.glob("*.pdf")):
            truth = scorer.sections((truths / f"{path.stem}.truth.json").read_text("utf-8"))
            if len(truth) > MOST_BOOKMARKS:
                continue
            with Workspace.open(path, jobs=1) as workspace:
                layout = lay_out(workspace.extract(path))
            yield Document(path.stem, family.get(path.stem, path.stem), layout, truth)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("families", type=Path)
    parser.add_argument("folders", type=Path, nargs="+", metavar="PDFS TRUTHS")
    parser.add_argument("--folds", type=int, default=0)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--scorer", type=Path, help="default: the one of the corpus of FAMILIES")
    args = parser.parse_args()
    if len(args.folders) % 2:
        parser.error("give a folder of truths after each folder of PDFs")
    scorer = load_scorer(args.families.resolve().parent.parent, args.scorer)
    documents = list(load(args.families, args.folders, scorer))
    weights = fit(documents, scorer)
    report("guessed", [score(document, GUESSED, scorer) for document in documents], scorer)
    report("fitted", [score(document, weights, scorer) for document in documents], scorer)
    if args.folds:
        report("fitted without its family", cross_validated(documents, args.folds, scorer), scorer)
    if args.write:
        write(weights)


if __name__ == "__main__":
    main()
