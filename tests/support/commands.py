"""Run `okf` as a user does, on files written for the test."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

OKF = [sys.executable, "-m", "okf_core.cli"]
EXAMPLES = Path(__file__).parents[2] / "examples"


def okf(*arguments, cwd=None, status=0, **environment):
    """The finished process, which must have ended with that status and without a traceback."""
    done = subprocess.run(
        [*OKF, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def okf_json(*arguments, **keywords):
    return json.loads(okf(*arguments, "--json", **keywords).stdout)


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def copy_examples(folder):
    """The example project without what a user's tour of it has added."""
    added = shutil.ignore_patterns("bundle", "skills", "*.okf.toml")
    return shutil.copytree(EXAMPLES, folder, ignore=added)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return result
