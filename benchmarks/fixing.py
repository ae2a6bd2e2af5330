"""How many actions does it take to get a plan right?

    python benchmarks/fixing.py CORPUS [NAME…] [--actions 10] [--verbose]

A simulated user opens each PDF in CORPUS/pdf-stripped and knows its truth file. In each turn the
user looks at a seeded sample of the mistakes, weighs what is offered there, and takes the one
action that raises F1 most. The user stops at 0.98. F1 is that of the corpus's own scorer.
"""

import argparse
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean, median

from scoring import load_scorer

from okf_core.actions.current_plan import CurrentPlan
from okf_core.fixes.parsing import parse_sidecar
from okf_core.fixes.sidecar import read_sidecar
from okf_core.model.analysis import Analysis
from okf_core.model.fix import Offer
from okf_core.model.plan import Plan
from okf_core.text.titles import spellings
from okf_core.workspace import Editor, Workspace, sidecar_path

GOAL = 0.98
LOOKS = 8  # Missed headings, and as many false ones, that the user looks at in one turn.


class User:
    def __init__(self, scorer, truth_file: Path, editor: Editor) -> None:
        self.scorer, self.editor = scorer, editor
        self.truth = scorer.sections(truth_file.read_text("utf-8"))
        self.random = random.Random(0)
        self.record = cache(lambda t, d, p: scorer.section({"title": t, "depth": d, "page": p}))

    def found(self, plan: Plan) -> dict[int, object]:
        lines = plan.extraction.lines
        return {
            section.start: self.record(
                section.title, section.depth, lines[section.start].origin.page
            )
            for section in plan.sections
            if section.depth
        }

    def f1(self, plan: Plan) -> float:
        return self.scorer.score(self.truth, list(self.found(plan).values())).f1

    def mistakes(self, plan: Plan) -> Iterator[int]:
        """Lines to look at. As in the score, sections below the truth's depth are no mistakes."""
        found = self.found(plan)
        cuts = []
        for depth in sorted({section.depth for section in found.values()}) or [1]:
            kept = [line for line, section in found.items() if section.depth <= depth]
            pairs = self.scorer.match(self.truth, [found[line] for line in kept])
            cuts.append((len(pairs) / (len(self.truth) + len(kept)), kept, pairs))
        _, kept, pairs = max(cuts, key=lambda cut: cut[0])
        false = sorted(set(kept) - {kept[at] for at in pairs.values()})
        missed = [wanted for at, wanted in enumerate(self.truth) if at not in pairs]
        yield from self.random.sample(false, min(LOOKS, len(false)))
        for wanted in self.random.sample(missed, min(LOOKS, len(missed))):
            yield from lines_saying(plan, wanted)

    def choose(self, analysis: Analysis) -> tuple[float, Offer | None]:
        sidecar = sidecar_path(analysis.path)
        now = CurrentPlan(analysis.plan, parse_sidecar(sidecar, read_sidecar(sidecar) or ""))
        offers = [self.editor.safe_offer(analysis)]
        for line in self.mistakes(analysis.plan):
            offers += self.editor.offers(analysis, line)
        best: tuple[float, Offer | None] = (self.f1(analysis.plan), None)
        for offer in {offer[1:]: offer for offer in offers if offer}.values():
            rules = [*now.rules, offer.rule] if offer.rule else now.rules
            if (f1 := self.f1(now.make_plan([*now.fixes, *offer.decisions], rules))) > best[0]:
                best = f1, offer
        return best


def lines_saying(plan: Plan, wanted) -> list[int]:
    """The lines of a heading's page that read most like its title."""
    pages, lines = plan.extraction.pages, plan.extraction.lines
    if not 1 <= wanted.page <= len(pages):
        return []
    ranked = []
    for index in range(pages[wanted.page - 1].start, pages[wanted.page - 1].end):
        for printed in spellings(lines[index].bare):
            for title in wanted.spellings:
                short, long = sorted((printed, title), key=len)
                if short == long or (len(short) > 3 and long.startswith(short)):
                    ranked.append((-len(short) / max(len(long), 1), index))
    return [*dict.fromkeys(index for _, index in sorted(ranked))][:2]


def play(user: User, source: Path, args: argparse.Namespace) -> list[float]:
    """F1 at the start and after each action."""
    analysis = user.editor.workspace.analyse(source)
    scores = [user.f1(analysis.plan)]
    for _ in range(args.actions):
        if scores[-1] >= GOAL:
            break
        if offer := user.choose(analysis)[1]:
            analysis = user.editor.apply(analysis, offer)
            scores.append(user.f1(analysis.plan))
            if args.verbose:
                print(f"    {scores[-1]:.3f}  {offer.label}")
    return scores


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*", help="documents, without .pdf (default: all)")
    parser.add_argument("--actions", type=int, default=10)
    parser.add_argument("--scorer", type=Path, help="default: CORPUS/../tools/score_boundaries.py")
    parser.add_argument("--verbose", action="store_true", help="show each action")
    args = parser.parse_args()
    scorer = load_scorer(args.corpus, args.scorer)

    games = []
    stripped = args.corpus / "pdf-stripped"
    for name in args.names or sorted(pdf.stem for pdf in stripped.glob("*.pdf")):
        with tempfile.TemporaryDirectory() as folder, Workspace.open(folder) as workspace:
            source = Path(shutil.copy(stripped / f"{name}.pdf", folder))
            user = User(scorer, args.corpus / "pdf" / f"{name}.truth.json", Editor(workspace))
            games.append(scores := play(user, source, args))
        print(f"{name:36} F1 {scores[0]:.3f} to {scores[-1]:.3f} in {len(scores) - 1}", flush=True)
    starts, ends = [scores[0] for scores in games], [scores[-1] for scores in games]
    print(f"median F1 {median(starts):.3f} to {median(ends):.3f}", end=", ")
    print(f"mean {fmean(starts):.3f} to {fmean(ends):.3f}")
    reached = [sum(f1 >= GOAL for f1 in scores) for scores in (starts, ends)]
    print(f"at {GOAL} or above: {reached[0]} to {reached[1]} of {len(games)} documents")
    return int(median(ends) < GOAL)


if __name__ == "__main__":
    sys.exit(main())
