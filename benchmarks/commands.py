"""How long do the commands take, and what do more cores and a warm cache save?

    python benchmarks/commands.py CORPUS [--runs 3]

Each row is the median over whole processes, workers included. The rows of a group take turns, so
that a busy machine slows them alike.
"""

import argparse
import compileall
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import okf_core

OKF = str(Path(sys.executable).with_name("okf"))
Row = tuple[list[str], str]  # A command, and how it runs: "cold", "warm" or "one core".


def measure(command: list[str], how: str, warm_cache: str) -> tuple[float, float]:
    """Wall and CPU seconds."""

    def confine() -> None:
        if how == "one core":
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    with tempfile.TemporaryDirectory() as cold_cache:
        environment = {**os.environ, "OKF_CACHE_DIR": warm_cache if how == "warm" else cold_cache}
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        done = subprocess.run(command, env=environment, capture_output=True, preexec_fn=confine)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(rows: dict[str, Row], runs: int) -> None:
    with tempfile.TemporaryDirectory() as cache:
        for command, how in rows.values():
            if how == "warm":
                measure(command, how, cache)
        rounds = [[measure(*row, cache) for row in rows.values()] for _ in range(runs)]
    for name, times in zip(rows, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(median, zip(*times, strict=True))
        print(f"{name:58} {wall:8.3f} {cpu:8.3f}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    compileall.compile_dir(Path(okf_core.__file__).parent, quiet=1)

    print(f"{f'{len(os.sched_getaffinity(0))} cores':58} {'wall s':>8} {'CPU s':>8}")
    example = str(Path(__file__).parents[1] / "examples" / "kiln-manual.pdf")
    start_up = {
        "python, doing nothing": ([sys.executable, "-c", ""], "cold"),
        "okf --help": ([OKF, "--help"], "cold"),
        "python, importing pypdfium2": ([sys.executable, "-c", "import pypdfium2"], "cold"),
        "okf plan, 5 pages": ([OKF, "plan", example], "cold"),
    }
    compare(start_up, args.runs * 7)

    folder = args.corpus / "pdf-stripped"
    for name, command in {
        "okf plan r-refman.pdf": [OKF, "plan", "--json", str(folder / "r-refman.pdf")],
        f"okf lint, {len(list(folder.glob('*.pdf')))} PDFs": [OKF, "lint", "--json", str(folder)],
    }.items():
        ways = {"one core": "one core", "all cores": "cold", "warm cache": "warm"}
        compare({f"{name}, {words}": (command, how) for words, how in ways.items()}, args.runs)


if __name__ == "__main__":
    main()
