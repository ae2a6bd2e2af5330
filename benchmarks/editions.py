"""Do fixes survive the next edition?

    python benchmarks/editions.py CORPUS [--seed N] [--all] [--no-pdf-outline] [--verbose]

For each pair in CORPUS/editions, fixes are made on old.pdf, at titles that both editions'
bookmarks hold. The file is then replaced by new.pdf. A fix is right if it lands on the line of
the same bookmark there. A repeated title is the same if its parent is.

Then the fixed sections, or only their headings, are cut out of the new edition. A fix that still
applies has been inherited by a lookalike.
"""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle, pairwise
from pathlib import Path

from okf_core.actions.landing import place
from okf_core.fixes.parsing import parse_sidecar
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.plan import Draft, Mark
from okf_core.workspace import Editor, Workspace, sidecar_path

FIXES = 50
LABEL = re.compile(r"^(?:(?:[A-Za-zè]+ )?(?:\d+|[A-Z])(?:\.\d+)*\.?\s+)+")


def bookmarks(workspace: Workspace, path: Path) -> list[tuple[Mark, str]]:
    """Each placed bookmark, and the title of its parent."""
    found, above = [], []
    for mark in workspace.draft(path).named:
        if mark.witnesses[0] == "bookmark":
            above = [other for other in above if other.depth < mark.depth]
            found.append((mark, above[-1].title if above else ""))
            above.append(mark)
    return found


def words(title: str) -> str:
    return re.sub(r"\W+", "", LABEL.sub("", title)).casefold()


def number(title: str) -> str:
    return match[0] if (match := LABEL.match(title)) else title


def counterparts(old: list[tuple[Mark, str]], new: list[tuple[Mark, str]]) -> dict[int, int]:
    """Old lines to new lines, wherever a title, or a title and its parent, is unique in both."""
    pairs: dict[int, int] = {}
    for parent_key in (lambda _: "", words, number):
        groups: defaultdict[tuple[str, str], tuple[list[int], list[int]]]
        groups = defaultdict(lambda: ([], []))
        for side, marks in enumerate((old, new)):
            for mark, parent in marks:
                groups[words(mark.title), parent_key(parent)][side].append(mark.start)
        for olds, news in groups.values():
            if len(olds) == len(news) == 1 and news[0] not in pairs.values():
                pairs.setdefault(olds[0], news[0])
    return pairs


def without(draft: Draft, start: int, end: int) -> Draft:
    """As far as anchors look, the draft with some lines blanked out."""
    lines = list(draft.extraction.lines)
    lines[start:end] = [line._replace(text="") for line in lines[start:end]]
    cuts = tuple(cut for cut in draft.cuts if not start <= cut.start < end)
    return replace(draft, extraction=replace(draft.extraction, lines=tuple(lines)), cuts=cuts)


def measure(pair: Path, folder: Path, args: argparse.Namespace) -> Counter[str]:
    source = folder / f"{pair.name}.pdf"
    with Workspace.open(folder, pdf_outline=args.pdf_outline) as workspace:
        editor = Editor(workspace)
        old = bookmarks(workspace, pair / "old.pdf")
        pairs = counterparts(old, bookmarks(workspace, pair / "new.pdf"))
        count = len(pairs) if args.all else min(FIXES, len(pairs))
        lines = random.Random(args.seed).sample(sorted(pairs), count)
        kinds = cycle(
            (
                {"action": Action.SPLIT},
                {"action": Action.MERGE},
                {"action": Action.DEPTH, "depth": 2},
            )
        )
        decisions = tuple(Decision(line=line, **next(kinds)) for line in lines)
        shutil.copy(pair / "old.pdf", source)
        before = editor.apply(workspace.analyse(source), Offer("seeded", decisions))
        text = sidecar_path(source).read_text("utf-8")
        assert [placed.line for placed in editor.inspect_sidecar(before, text)] == lines

        shutil.copy(pair / "new.pdf", source)
        after = workspace.analyse(source)
        titles = Counter(words(mark.title) for mark, _ in old)
        repeated = {mark.start for mark, _ in old if titles[words(mark.title)] > 1}
        tally = Counter(fixes=count, repeated=len(repeated.intersection(lines)))
        tally["reported"] = sum(finding.code == "stale-fix" for finding in after.findings)
        for line, placed in zip(lines, editor.inspect_sidecar(after, text), strict=True):
            outcome = {pairs[line]: "right", None: "stale"}.get(placed.line, "wrong")
            tally[outcome] += 1
            if args.verbose and outcome != "right":
                print(f"{outcome}: belongs on line {pairs[line] + 1}, {placed}")
                print(*text.split("\n")[placed.first : placed.last], "", sep="\n")
        draft = after.plan.draft
        ends = {a.start: b.start for a, b in pairwise(draft.cuts)}
        bodies = {mark.start: max(mark.body, mark.start + 1) for mark in draft.named}
        entries = parse_sidecar(sidecar_path(source), text)
        for line, entry in zip(lines, entries, strict=True):
            start = pairs[line]
            for end in (bodies[start], max(bodies[start], ends.get(start, 0))):
                tally["deletions"] += 1
                if found := place(without(draft, start, end), [entry]).decisions:
                    tally["inherited"] += 1
                    if args.verbose:
                        print(f"inherited from lines {start + 1} to {end}: {found}")
        return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--all", action="store_true", help=f"fix every shared title, not {FIXES}")
    parser.add_argument("--pdf-outline", action=argparse.BooleanOptionalAction)
    parser.add_argument("--verbose", action="store_true", help="show each fix that isn't right")
    args = parser.parse_args()

    columns = ("fixes", "repeated", "right", "wrong", "stale", "reported", "deletions", "inherited")
    print(f"{'':24}", *(f"{column:>9}" for column in columns))
    met = True
    with tempfile.TemporaryDirectory() as folder:
        for pair in sorted((args.corpus.resolve() / "editions").iterdir()):
            tally = measure(pair, Path(folder), args)
            print(f"{pair.name:24}", *(f"{tally[column]:9}" for column in columns))
            met &= tally["right"] >= 0.95 * tally["fixes"] and not tally["wrong"]
            met &= tally["stale"] == tally["reported"] and not tally["inherited"]
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
