"""A cold `okf plan` or `okf build` beside liteparse's Markdown, as whole processes.

    python benchmarks/speed.py CORPUS/pdf-stripped
    python benchmarks/speed.py CORPUS/pdf-stripped --outline --against 670869d
    python benchmarks/speed.py CORPUS/varied --build

Each file is planned by a process of its own, and the floor is pypdfium2's bare text. A build takes
the whole folder with one job. liteparse is timed both so and file by file, which adds its start-up.

liteparse gets an environment of its own, which is made on the first run. `--against COMMIT`
compares with that commit of okf instead. `--outline` turns off the findings about tables, so that
no cells are read. On a busy machine, `--together` gives steadier ratios.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
LITEPARSE = "liteparse==2.18.0"
MARKDOWN = ["--no-ocr", "--format", "markdown", "--max-pages", "100000", "--quiet"]
NO_CELLS = '[options.severity]\ndoubtful-table = "off"\nmissed-table = "off"\n'
# Turns off a finding that every commit knows, so that the peer too has settings to read.
PEER_SETTINGS = '[options.severity]\norphan-sidecar = "off"\n'
FLOOR = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    text = page.get_textpage()
    sys.stdout.buffer.write(text.get_text_range().encode(errors="replace"))
    text.close()
    page.close()
"""


class Cost(NamedTuple):
    cpu: float  # With that of its workers.
    wall: float
    megabytes: float  # The peak of the largest process.


class Timing(NamedTuple):
    runs: int
    together: bool  # Whether the commands share one core at the same time, and so its speed.


class Tool(NamedTuple):
    name: str
    on_file: Callable[[str], list[str]]  # The command that reads one PDF.
    on_folder: Callable[[str], list[str]]  # The one that writes a folder's Markdown into "out".


def measure(command: list[str], on_one_core: bool = False) -> Cost:
    """Run a command in an empty folder, with an empty cache."""
    if on_one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        environment = {**os.environ, "OKF_CACHE_DIR": f"{folder}/cache"}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def liteparse(folder: Path) -> Tool:
    if not (folder / "bin/lit").exists():
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", LITEPARSE], check=True)
    lit = str(folder.absolute() / "bin/lit")
    return Tool(
        "liteparse",
        lambda path: [lit, "parse", *MARKDOWN, path],
        lambda sources: [lit, "batch-parse", *MARKDOWN, sources, "out"],
    )


def okf_tool(name: str, okf: list[str]) -> Tool:
    return Tool(
        name,
        lambda path: [*okf, "plan", "--json", path],
        lambda sources: [*okf, "build", "--jobs", "1", "--out", "out", sources],
    )


def okf_at(commit: str, folder: Path) -> list[str]:
    """The command `okf` as it was at a commit, on this environment's libraries."""
    archive = subprocess.check_output(["git", "archive", commit, "okf_core"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    compileall.compile_dir(folder, quiet=1)
    (folder / "okf").write_text("import sys\nfrom okf_core.cli import main\nsys.exit(main())\n")
    return [sys.executable, str(folder / "okf")]


def with_settings(tool: Tool, settings: str, paths: list[Path], project: Path) -> Tool:
    """The tool, reading copies of the files in a project that has this okf.toml."""
    project.mkdir()
    (project / "okf.toml").write_text(settings)
    for path in paths:
        shutil.copy(path, project)
    return tool._replace(on_file=lambda path: tool.on_file(str(project / Path(path).name)))


def row(name: str, costs: list[Cost]) -> str:
    return f"{name:34}" + "".join(f"{c.cpu:9.2f}{c.wall:7.2f}{c.megabytes:6.0f}" for c in costs)


def print_header(names: list[str]) -> None:
    print(f"{'':34}" + "".join(f"{name:>22}" for name in names))
    print(f"{'':34}" + "    CPU s wall s    MB" * len(names))


def least_costs(commands: list[list[str]], timing: Timing) -> list[Cost]:
    """Each command's cheapest run. They take turns, so that a busy spell slows them all."""
    timed = partial(measure, on_one_core=timing.together)
    with ThreadPoolExecutor(len(commands) if timing.together else 1) as threads:
        rounds = [list(threads.map(timed, commands)) for _ in range(timing.runs)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def summed(costs: Sequence[Cost]) -> Cost:
    cpu, wall = sum(cost.cpu for cost in costs), sum(cost.wall for cost in costs)
    return Cost(cpu, wall, max(cost.megabytes for cost in costs))


def compare_plans(paths: list[Path], okf: Tool, peer: Tool, timing: Timing) -> None:
    print_header(["okf plan", peer.name, "bare text"])
    table = []
    for path in paths:
        bare_text = [sys.executable, "-c", FLOOR, str(path)]
        table.append(
            least_costs([okf.on_file(str(path)), peer.on_file(str(path)), bare_text], timing)
        )
        print(row(path.stem, table[-1]), flush=True)
    totals = [summed(costs) for costs in zip(*table, strict=True)]
    print(row(f"all {len(table)}", totals))
    ours, theirs, floor = (total.cpu for total in totals)
    print(f"CPU: {ours / theirs:.2f} of {peer.name}, {ours / floor:.2f} times the floor")


def compare_builds(paths: list[Path], okf: Tool, peer: Tool, timing: Timing) -> None:
    with tempfile.TemporaryDirectory() as sources:
        for path in paths:  # Both get the PDFs, and nothing else that the folder holds.
            shutil.copy(path, sources)
        ours, theirs = least_costs([okf.on_folder(sources), peer.on_folder(sources)], timing)
    peers = {peer.name: theirs}
    if peer.name == "liteparse" and not timing.together:
        apart = least_costs([peer.on_file(str(path)) for path in paths], timing)
        peers["liteparse by file"] = summed(apart)
    print_header(["okf build", *peers])
    print(row(f"all {len(paths)}", [ours, *peers.values()]))
    print("CPU:", ", ".join(f"{ours.cpu / cost.cpu:.2f} of {name}" for name, cost in peers.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of PDFs")
    parser.add_argument("--build", action="store_true", help="time `okf build --jobs 1`")
    parser.add_argument("--outline", action="store_true", help="time plans that read no cells")
    parser.add_argument("--together", action="store_true", help="run all at once on one core")
    parser.add_argument("--runs", type=int, default=3, help="the one with the least CPU counts")
    parser.add_argument(
        "--peer", type=Path, default=ROOT / "build/liteparse", help="its environment"
    )
    parser.add_argument("--against", metavar="COMMIT", help="of okf, as the peer")
    args = parser.parse_args()
    paths = sorted(args.folder.absolute().glob("*.pdf"))
    if not paths:
        parser.error(f"there are no PDFs in {args.folder}")
    compileall.compile_dir(ROOT / "okf_core", quiet=1)  # As an install would have.
    with tempfile.TemporaryDirectory() as scratch:
        if args.against:
            peer = okf_tool(args.against, okf_at(args.against, Path(scratch)))
        else:
            peer = liteparse(args.peer)
        ours = okf_tool("okf", [str(Path(sys.executable).with_name("okf"))])
        if args.outline:
            ours = with_settings(ours, NO_CELLS, paths, Path(scratch, "ours"))
            peer = with_settings(peer, PEER_SETTINGS, paths, Path(scratch, "theirs"))
        compare = compare_builds if args.build else compare_plans
        compare(paths, ours, peer, Timing(args.runs, args.together))


if __name__ == "__main__":
    main()
