"""Do table fixes survive the next edition?

    python benchmarks/table_editions.py CORPUS [--verbose]

For each pair in CORPUS/editions, every table of old.pdf gets a `header` fix, and one with three
columns or more has its last two joined. The file is then replaced by new.pdf. A fix is right if it
lands in its order among the others, on a table with most of its old one's text, and if no word
has changed its column. A table is gone if none has most of its text.
"""

import argparse
import shutil
import sys
import tempfile
from bisect import bisect
from collections import Counter
from pathlib import Path

from okf_core.actions.landing import place
from okf_core.fixes.parsing import parse_sidecar
from okf_core.model.analysis import Analysis
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.table import Table
from okf_core.plan.tables import FixedTables
from okf_core.workspace import Editor, Workspace, sidecar_path, with_cell_findings
from okf_core.workspace.project.tables import fixed_tables, tables_of

LEAST_SHARE = 0.5
COLUMNS = ("fixes", "right", "wrong", "stale", "gone", "reported")


def text_of(analysis: Analysis, table: Table) -> Counter[str]:
    """Runs of three letters, since one edition may space its words otherwise."""
    lines = analysis.plan.extraction.lines
    text = "".join(word for index in table.lines for word in lines[index].text.split())
    return Counter(text[at : at + 3] for at in range(len(text) - 2))


def share(one: Counter[str], other: Counter[str]) -> float:
    """Of the smaller, since the end of a page may part a table in one edition only."""
    return (one & other).total() / max(min(one.total(), other.total()), 1)


def word_columns(tables: FixedTables, line: int) -> dict[str, int]:
    """The column of each word that stands only once on a table's first page."""
    table = tables.at(line)
    edges = table.edges[min(table.edges)][1:]
    words = [word for row in tables.rows(table.lines) for word in row]
    counts = Counter(word.text for word in words)
    # A word with an edge through it is in a merged cell.
    whole = (w for w in words if bisect(edges, w.left) == bisect(edges, w.right))
    return {word.text: bisect(edges, word.left) for word in whole if counts[word.text] == 1}


def joined(table: Table) -> tuple[float, ...]:
    """Its edges, less the last."""
    return tuple(round(x, 1) for x in table.edges[min(table.edges)][1:-1])


def fixes_of(table: Table) -> list[Decision]:
    fixes = [Decision(Action.HEADER, table.lines[0], header_rows=1)]
    if joined(table) and not table.beside:
        fixes.append(Decision(Action.COLUMNS, table.lines[0], columns=joined(table)))
    return fixes


def measure(pair: Path, folder: Path, verbose: bool) -> Counter[str]:
    source = Path(shutil.copy(pair / "old.pdf", folder / f"{pair.name}.pdf"))
    with Workspace.open(folder) as workspace:
        old = workspace.analyse(source, for_bodies=True)
        made = [(fix, text_of(old, t)) for t in tables_of(workspace, old) for fix in fixes_of(t)]
        if not made:
            return Counter()
        old = Editor(workspace).apply(old, Offer("seeded", tuple(fix for fix, _ in made)))
        before = fixed_tables(workspace, old, old.plan)
        unfixed = workspace.analyse(pair / "new.pdf", for_bodies=True)
        found = {t.lines: (t, text_of(unfixed, t)) for t in tables_of(workspace, unfixed)}

        shutil.copy(pair / "new.pdf", source)
        new = with_cell_findings(workspace, workspace.analyse(source))
        fixed = fixed_tables(workspace, new, new.plan)
        entries = parse_sidecar(sidecar_path(source), sidecar_path(source).read_text("utf-8"))
        placed = place(new.plan.draft, entries).decisions
        tally, reached = Counter(fixes=len(made)), 0
        tally["reported"] = sum(finding.code == "stale-fix" for finding in new.findings)
        for entry, (first, said) in zip(entries, made, strict=True):
            best = max((share(said, own) for _, own in found.values()), default=0)
            fix = placed.get(entry)
            if fix is None or fix in fixed.unplaced:
                outcome = "stale" if best >= LEAST_SHARE else "gone"
            else:
                _, own = found[fixed.homes[fix]]
                is_right = fix.line >= reached and share(said, own) >= LEAST_SHARE
                reached = fix.line
                if fix.action is Action.COLUMNS:
                    was, now = word_columns(before, first.line), word_columns(fixed, fix.line)
                    is_right &= all(was[word] == now[word] for word in was.keys() & now.keys())
                outcome = "right" if is_right else "wrong"
            tally[outcome] += 1
            if verbose and outcome in ("wrong", "stale"):
                print(outcome, fix and fixed.unplaced.get(fix, fix.line), entry.value.anchor.text)
        return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show each fix that isn't right")
    args = parser.parse_args()

    print(f"{'':24}", *(f"{column:>9}" for column in COLUMNS))
    met = True
    with tempfile.TemporaryDirectory() as folder:
        for pair in sorted((args.corpus.resolve() / "editions").iterdir()):
            tally = measure(pair, Path(folder), args.verbose)
            print(f"{pair.name:24}", *(f"{tally[column]:9}" for column in COLUMNS))
            met &= not tally["wrong"] and tally["reported"] == tally["stale"] + tally["gone"]
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
