"""How well are a PDF's sections found, and how well are the mistakes pointed at?

    python benchmarks/accuracy.py CORPUS [guessed] [bookmarks] [reference] [added]

guessed    the PDFs without their bookmarks, against those bookmarks
bookmarks  the PDFs as published: scores, and whether each section's line holds its title
reference  whether each miss is reported, given the publisher's XML or a twin
added      a seeded sample of the sections that are added to bookmarks, to check by eye
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from statistics import fmean

from scoring import load_scorer

from okf_core import Project

PARTS = ("guessed", "bookmarks", "reference", "added")
SAMPLE = 100


class Bench:
    def __init__(self, corpus: Path, scorer) -> None:
        self.corpus, self.scorer = corpus, scorer
        self.names = sorted(path.stem for path in corpus.glob("pdf/*.pdf"))

    def plans(self, folder: str, **options):
        with Project(self.corpus / folder, **options) as project:
            for name in self.names:
                yield name, project.plan(f"{name}.pdf"), project

    def truth(self, name: str):
        return self.scorer.sections((self.corpus / f"pdf/{name}.truth.json").read_text("utf-8"))

    def found(self, plan):
        return [self.scorer.section(section) for section in plan["sections"] if section["depth"]]

    def names_it(self, wanted, text: str) -> bool:
        """Whether the text begins with the title, labels aside."""
        held = self.scorer.section({"title": text, "depth": 1, "page": 1})
        return any(own.startswith(name) for own in held.spellings for name in wanted.spellings)

    def mean(self, label: str, scores) -> None:
        columns = ([x for x in column if x is not None] for column in zip(*scores, strict=True))
        mean = self.scorer.Score(*map(fmean, columns))
        print(self.scorer.row(f"{label} ({len(scores)})", mean))

    def guessed(self) -> None:
        scores, tally = [], Counter()
        for name, plan, _ in self.plans("pdf-stripped"):
            truth, found = self.truth(name), self.found(plan)
            scores.append(self.scorer.score(truth, found))
            print(self.scorer.row(name, scores[-1]))
            pairs = self.scorer.match(truth, found)
            missed = [wanted for place, wanted in enumerate(truth) if place not in pairs]
            titled = [finding for finding in plan["findings"] if finding["title"]]
            tally["reported"] += sum(
                any(f["page"] == wanted.page and self.names_it(wanted, f["title"]) for f in titled)
                for wanted in missed
            )
            tally.update(missed=len(missed), sections=len(found))
            tally.update(finding["severity"] for finding in plan["findings"])
        self.mean("all", scores)
        self.mean("every third", scores[2::3])
        print(dict(tally))

    def bookmarks(self) -> None:
        self.mean("default", [self.score(name, plan) for name, plan, _ in self.plans("pdf")])
        scores, tally = [], Counter()
        for name, plan, project in self.plans("pdf", pdf_outline=True):
            scores.append(self.score(name, plan))
            truth, lines = self.truth(name), project.extract(f"{name}.pdf").split("\n")
            sections = [section for section in plan["sections"] if section["depth"]]
            for wanted, place in self.scorer.match(truth, self.found(plan)).items():
                first, reason = sections[place]["line"] - 1, sections[place]["reason"]
                held = self.names_it(truth[wanted], " ".join(lines[first : first + 7]))
                tally["title on its line"] += held
                tally["title found elsewhere than pointed"] += "points near" in reason
                tally["title not found, placed by position"] += "otherwise" in reason
            tally["bookmarks"] += len(truth)
        self.mean("--pdf-outline", scores)
        print(dict(tally))

    def score(self, name: str, plan):
        return self.scorer.score(self.truth(name), self.found(plan))

    def reference(self) -> None:
        for pdf in sorted(
            [*self.corpus.glob("reference/*/*.pdf"), *self.corpus.glob("twins/*/*.pdf")]
        ):
            for other in sorted(pdf.parent.glob(f"{pdf.stem}.*")):
                if other.suffix in (".pdf", ".json"):
                    continue
                with Project(pdf.parent, reference=other, pdf_outline=False) as project:
                    plan = project.plan(pdf.name)
                counts = {
                    key: sum(row[key] for row in plan["reference"])
                    for key in ("found", "missed", "extra")
                }
                told = Counter(
                    f["code"] for f in plan["findings"] if "the reference" in f["message"]
                )
                print(f"{other.name:32}", counts, dict(told))

    def added(self) -> None:
        added = [
            (name, section["page"], section["title"])
            for name, plan, _ in self.plans("pdf")
            for section in plan["sections"]
            if section["depth"] and "bookmark" not in section["witnesses"]
        ]
        print(dict(Counter(name for name, _, _ in added)))
        # One long manual would fill a plain sample, so there is a second one without it.
        largest = Counter(name for name, _, _ in added).most_common(1)[0][0]
        for pool in (added, [row for row in added if row[0] != largest]):
            print(f"\n{min(SAMPLE, len(pool))} of {len(pool)}")
            for row in sorted(random.Random(0).sample(pool, min(SAMPLE, len(pool)))):
                print(*row, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="*", default=PARTS[:3], help=", ".join(PARTS))
    parser.add_argument("--scorer", type=Path, help="default: CORPUS/../tools/score_boundaries.py")
    args = parser.parse_args()
    bench = Bench(args.corpus.resolve(), load_scorer(args.corpus, args.scorer))
    for part in args.parts:
        print(f"\n{part}")
        getattr(bench, part)()


if __name__ == "__main__":
    main()
