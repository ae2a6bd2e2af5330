"""How long does a question take, beside a bare FTS5 query on the same text?

    python benchmarks/asking.py SET [--concepts 3000 30000] [--before CHECKOUT] [--semantic]

SET is a question set in a language with spaces. Bundles of each size are made of its headings and
sentences, shuffled, so its questions match a large share of the concepts: the costly case.
`--before` times the warm query of an earlier checkout too. `--semantic` takes minutes.
"""

import argparse
import compileall
import json
import os
import random
import re
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import okf_core

OKF = str(Path(sys.executable).with_name("okf"))
SECTIONS_A_SOURCE = 30
PROCESSES = 11


def write_sources(folder: Path, text: str, concepts: int) -> list[tuple[str, str]]:
    chance = random.Random(0)
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    sentences = re.findall(r"\w[^.#\n]{30,}\.", text)
    sections = [
        (chance.choice(headings), " ".join(chance.sample(sentences, chance.randint(2, 12))))
        for _ in range(concepts)
    ]
    folder.mkdir(parents=True)
    for at in range(0, concepts, SECTIONS_A_SOURCE):
        parts = [f"# {title}\n\n{body}\n" for title, body in sections[at : at + SECTIONS_A_SOURCE]]
        (folder / f"{at}.md").write_text("\n".join(parts), "utf-8")
    return sections


def bare_search(sections: list[tuple[str, str]]) -> Callable[[str], object]:
    from okf_core.consume.index.function_words import FUNCTION_WORDS

    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE t USING fts5(title, body, tokenize=porter)")
    database.executemany("INSERT INTO t VALUES (?, ?)", sections)

    def search(question: str) -> object:
        words = set(re.findall(r"\w+", question.lower())) - FUNCTION_WORDS["en"]
        query = " OR ".join(f'"{word}"' for word in words) or '""'
        return database.execute("SELECT * FROM t(?) ORDER BY rank LIMIT 8", [query]).fetchall()

    return search


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report(name: str, call: Callable[[str], object], questions: Sequence[str]) -> None:
    walls, cpus = [], []
    for question in questions:
        wall, cpu = time.perf_counter(), cpu_seconds()
        call(question)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (cpu_seconds() - cpu))
    slow = f"{quantiles(cpus, n=20)[-1]:9.1f}" if len(cpus) >= 20 else ""
    print(f"{name:38} {len(walls):5} {median(walls):9.1f} {median(cpus):9.1f} {slow}", flush=True)


def warm_elsewhere(checkout: Path, bundle: Path, questions: list[str]) -> None:
    """The same row, from the engine of another checkout."""
    script = (
        "import json, sys, asking, okf_core\n"
        "with okf_core.Bundle(sys.argv[1]) as bundle:\n"
        "    asking.report(sys.argv[2], bundle.consume, json.load(sys.stdin))"
    )
    paths = os.pathsep.join([str(checkout), str(Path(__file__).parent)])
    command = [sys.executable, "-P", "-c", script, str(bundle), "warm query, before"]
    environment = os.environ | {"PYTHONPATH": paths}
    subprocess.run(command, input=json.dumps(questions), text=True, env=environment, check=True)


def measure(folder: Path, args: argparse.Namespace, concepts: int) -> None:
    from okf_core.workspace import read_questions

    text = "\n".join(path.read_text("utf-8") for path in sorted(args.set.glob("sources/*.md")))
    questions = read_questions(args.set / "questions.jsonl")

    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), check=True, capture_output=True)

    def consume(question: str, *flags: str) -> None:
        run(OKF, "consume", folder / "bundle", "--json", *flags, "--", question)

    def by_meaning(question: str) -> None:
        consume(question, "--semantic")

    sections = write_sources(folder / "sources", text, concepts)
    run(OKF, "build", folder / "sources", "--out", folder / "bundle")
    for path in (folder / "bundle").rglob("*.md"):
        os.utime(path, (0, 0))  # A file written in the last moments is hashed at every run.
    print(f"\n{f'{concepts:,} concepts':38}  runs   wall ms    CPU ms   p95 CPU")
    report("okf consume, making the index", consume, questions[:1])
    report("okf consume, whole process", consume, questions[:PROCESSES])
    report("python, doing nothing", lambda _: run(sys.executable, "-c", ""), questions[:PROCESSES])
    with okf_core.Bundle(folder / "bundle") as bundle:
        report("warm query", bundle.consume, questions)
    if args.before:
        warm_elsewhere(args.before, folder / "bundle", questions)
    report("bare FTS5, top 8", bare_search(sections), questions)
    if args.semantic:
        report("--semantic, making the vectors", by_meaning, questions[:1])
        report("--semantic, whole process", by_meaning, questions[:PROCESSES])
        with okf_core.Bundle(folder / "bundle") as bundle:
            report("--semantic, warm query", partial(bundle.consume, semantic=True), questions)
    with next((folder / "bundle").glob("*/*-*.md")).open("a") as concept:
        concept.write("One more line.\n")
    report("okf consume, after editing one file", consume, questions[:1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("set", type=Path, metavar="SET")
    parser.add_argument("--concepts", type=int, nargs="+", default=[3000, 30000])
    parser.add_argument("--before", type=Path, metavar="CHECKOUT")
    parser.add_argument("--semantic", action="store_true")
    args = parser.parse_args()
    compileall.compile_dir(Path(okf_core.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["OKF_CACHE_DIR"] = str(Path(scratch, "cache"))
        for concepts in args.concepts:
            measure(Path(scratch, str(concepts)), args, concepts)


if __name__ == "__main__":
    main()
