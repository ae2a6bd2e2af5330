"""A cold `okf plan` beside liteparse and pypdfium2's bare text, as whole processes.

    python benchmarks/speed.py CORPUS/pdf-stripped

liteparse gets an environment of its own, which is made on the first run. `--against COMMIT`
compares with that commit of okf instead.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
LITEPARSE = "liteparse==2.18.0"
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


def measure(command: list[str]) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        started = time.perf_counter()
        environment = {**os.environ, "OKF_CACHE_DIR": cache}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def liteparse(folder: Path) -> list[str]:
    if not (folder / "bin/lit").exists():
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", LITEPARSE], check=True)
    options = ["--no-ocr", "--format", "markdown", "--max-pages", "100000", "--quiet"]
    return [str(folder / "bin/lit"), "parse", *options]


def okf_at(commit: str, folder: Path) -> list[str]:
    """The command `okf` as it was at a commit, on this environment's libraries."""
    archive = subprocess.check_output(["git", "archive", commit, "okf_core"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    compileall.compile_dir(folder, quiet=1)
    (folder / "okf").write_text("import sys\nfrom okf_core.cli import main\nsys.exit(main())\n")
    return [sys.executable, str(folder / "okf")]


def row(name: str, costs: list[Cost]) -> str:
    return f"{name:34}" + "".join(f"{c.cpu:9.2f}{c.wall:7.2f}{c.megabytes:6.0f}" for c in costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of PDFs")
    parser.add_argument("--runs", type=int, default=3, help="the one with the least CPU counts")
    parser.add_argument(
        "--peer", type=Path, default=ROOT / "build/liteparse", help="its environment"
    )
    parser.add_argument("--against", metavar="COMMIT", help="of okf, as the peer")
    args = parser.parse_args()
    scratch = tempfile.TemporaryDirectory()
    if args.against:
        peer_command = [*okf_at(args.against, Path(scratch.name)), "plan", "--json"]
    else:
        peer_command = liteparse(args.peer)
    peer_name = args.against or "liteparse"
    compileall.compile_dir(ROOT / "okf_core", quiet=1)  # As an install would have.
    commands = {
        "okf plan": [str(Path(sys.executable).with_name("okf")), "plan", "--json"],
        peer_name: peer_command,
        "bare text": [sys.executable, "-c", FLOOR],
    }
    print(f"{'':34}" + "".join(f"{name:>22}" for name in commands))
    print(f"{'':34}" + "    CPU s wall s    MB" * len(commands))
    table = []
    for path in sorted(args.folder.glob("*.pdf")):
        runs = [[measure([*c, str(path)]) for c in commands.values()] for _ in range(args.runs)]
        table.append([min(costs) for costs in zip(*runs, strict=True)])
        print(row(path.stem, table[-1]), flush=True)
    ours, peer, floor = totals = [
        Cost(sum(c.cpu for c in costs), sum(c.wall for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*table, strict=True)
    ]
    print(row(f"all {len(table)}", totals))
    print(
        f"CPU: {ours.cpu / peer.cpu:.2f} of {peer_name}, {ours.cpu / floor.cpu:.2f} times the floor"
    )


if __name__ == "__main__":
    main()
