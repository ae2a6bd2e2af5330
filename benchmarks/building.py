"""What `okf build` costs as a project grows, and what a rebuild saves.

    python benchmarks/building.py [--sizes 1000 10000] [--corpus CORPUS]

Each source is Markdown with six sections. The floor for a rebuild with nothing changed is a
process that hashes every source and asks for the size of every file in the bundle. With a corpus,
it also builds the PDFs, and compares the search for tables with pdfplumber's own.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORDS = [f"{a}{b}{c}" for a in "bdklmprst" for b in ("an", "el", "or", "um") for c in "aeiost"]
FLOOR = """
import hashlib, os, sys
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        path = os.path.join(folder, name)
        os.stat(path) if "bundle" in folder else hashlib.sha256(open(path, "rb").read())
"""
TABLE_PAGES = 60


def write_sources(folder: Path, count: int) -> None:
    chance = random.Random(1)
    for number in range(count):
        path = folder / f"shelf-{number // 100}" / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        sections = (
            f"{'##' if place else '#'} {' '.join(chance.sample(WORDS, 3))}\n\n"
            f"{' '.join(chance.choices(WORDS, k=90))}.\n"
            for place in range(6)
        )
        path.write_text("\n".join(sections))
        os.utime(path, (0, 0))


def measure(label: str, cache: Path, *arguments: object) -> None:
    """CPU time counts the workers too; memory is that of the largest process."""
    start = time.perf_counter()
    environment = {**os.environ, "OKF_CACHE_DIR": str(cache)}
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{label} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"| {label} | {wall:.2f} | {cpu:.2f} | {usage.ru_maxrss / 1024:.0f} |", flush=True)


def grow(scratch: Path, count: int) -> None:
    project, cache = scratch / "project", scratch / "cache"
    write_sources(project, count)
    build = ("-m", "okf_core.cli", "build", project)
    measure(f"{count:,} sources, clean", cache, *build)
    measure(f"{count:,} sources, nothing changed", cache, *build)
    measure(f"{count:,} sources, floor", cache, "-c", FLOOR, project)
    (project / "shelf-0" / "note-0.md").write_text("# Changed\n")
    measure(f"{count:,} sources, one changed", cache, *build)


def compare_tables(corpus: Path) -> None:
    import pdfplumber

    from okf_core.extract.pdf.reader import assemble, close_reading, read_pages
    from okf_core.layout.steps import lay_out
    from okf_core.layout.tables.cells import read_tables

    ours = theirs = 0.0
    pages = 0
    for path in sorted(corpus.glob("pdf/*.pdf")):
        start = time.process_time()
        parts = [read_pages(path.read_bytes(), None, 0, TABLE_PAGES, closely=True)]
        extraction = assemble(parts)
        body_size = lay_out(extraction).metrics.size
        tables = read_tables(extraction, close_reading(parts), (), body_size)
        tabled = {page for table in tables for page in table.edges}
        middle = time.process_time()
        with pdfplumber.open(path, pages=sorted(tabled)) as document:
            for page in document.pages:
                page.extract_tables()
                page.close()
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
        pages += len(tabled)
    print(f"\nThe first {TABLE_PAGES} pages of each PDF, read with their tables: {ours:.1f} CPU s.")
    print(f"pdfplumber alone, told which {pages} pages have one: {theirs:.1f} CPU s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--corpus", type=Path)
    args = parser.parse_args()
    print("| Build | Wall s | CPU s | Peak MB |")
    for count in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            grow(Path(scratch), count)
    if args.corpus:
        with tempfile.TemporaryDirectory() as scratch:
            build = ("-m", "okf_core.cli", "build", args.corpus / "pdf", "--out", f"{scratch}/out")
            measure("The corpus's PDFs, clean", Path(scratch, "cache"), *build)
            measure("The corpus's PDFs, nothing changed", Path(scratch, "cache"), *build)
        compare_tables(args.corpus)


if __name__ == "__main__":
    main()
