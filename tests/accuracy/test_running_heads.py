"""The running heads that reach the bodies of real documents don't grow in number.

`benchmarks/furniture.py` counts them, by a measure that is not the engine's own.
"""

import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "furniture.py"


@pytest.mark.parametrize(("folder", "ceiling"), [("pdf-stripped", 0)])
def test_few_repeated_lines_reach_the_bodies(corpus, folder, ceiling):
    command = [sys.executable, BENCHMARK, *sorted((corpus / folder).glob("*.pdf"))]
    totals = subprocess.check_output(command, text=True).splitlines()[-1]
    print(totals)
    in_bodies, repeats = map(int, totals.split("|")[2].split("/"))
    assert repeats > 1000
    assert in_bodies <= ceiling
