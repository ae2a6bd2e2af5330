"""Fixes that a release stored on real documents land where they did, or are reported.

The release's own code comes from git, by the hash in `vX.Y/commit`, and runs `store_fixes.py`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support.commands import okf, okf_json
from support.landings import landings

DOCUMENTS = [
    "varied/altera-epcs-datasheet.pdf",
    "varied/maxim-max98357-datasheet.pdf",
    "varied/gdata-uroburos.pdf",
    "varied/nagios-nrpe-manual.pdf",
    "varied/paper-springer-contact-density.pdf",
    "text/rfc1951.txt",
    "markdown/fenced-hash-rust-rfc3681.md",
    "twins/oasis-sarif/sarif.docx",
]
ACTIONS = {"split", "merge", "depth", "title", "set-aside", "keep", "dismiss"}
# To report every fix as stale would keep the letter of the promise, and lose all of the work.
LEAST_SHARE_LANDED = 0.95


def stored_by(release, corpus, folder):
    """The project as the release left it, and where its fixes landed then."""
    commit = (release / "commit").read_text().strip()
    archive = subprocess.run(
        ["git", "archive", commit, "okf_core"], cwd=release.parents[2], capture_output=True
    )
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip(f"commit {commit} is not in this checkout")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    (project := folder / "project").mkdir()
    for name in DOCUMENTS:
        shutil.copyfile(corpus / name, project / Path(name).name)
    environment = {**os.environ, "PYTHONPATH": str(folder), "OKF_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-P", release / "store_fixes.py", project]
    return project, json.loads(subprocess.check_output(command, env=environment))


def is_same_place(then, origin):
    """A later reader may divide or mark a line otherwise, but it stays where it is."""
    if then["box"]:
        (left, top, right, bottom), (x0, y0, x1, y1) = then["box"], origin.box
        return origin.page == then["page"] and x0 < right and left < x1 and y0 < bottom and top < y1
    return origin.unit == then["unit"] if then["unit"] else origin.line == then["line"]


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("v*")), ids=lambda p: p.name)
def test_a_project_with_fixes_a_bundle_and_a_skill(release, corpus, tmp_path):
    project, landed = stored_by(release, corpus, tmp_path)
    sidecars = {path: path.read_bytes() for path in project.glob("*.okf.toml")}
    tables = [tomllib.loads(data.decode()) for data in sidecars.values()]
    assert {fix["action"] for table in tables for fix in table["fix"]} == ACTIONS
    assert any("rule" in table for table in tables)
    assert "skill-teaches-rules" in okf_json("check", cwd=project)["rules"]

    outcomes = []
    for name, places in landed.items():
        entries = (project / f"{name}.okf.toml").read_text("utf-8").split("\n")
        findings = okf_json("plan", name, cwd=project)["findings"]
        messages = " ".join(f["message"] for f in findings if f["code"] == "stale-fix")
        reported = set(map(int, re.findall(r"\.okf\.toml, line (\d+)\)", messages)))
        now = landings(project / name)
        for then in places:
            origin = now[then["entry"]]
            if origin is None:
                assert then["entry"] in reported, (name, then)
            elif entries[then["entry"] - 1] != "[[rule]]":
                assert is_same_place(then, origin), (name, then)
            outcomes.append(origin is not None)
    assert len(outcomes) > 150
    assert sum(outcomes) >= LEAST_SHARE_LANDED * len(outcomes)

    assert okf_json("project", "--strict", cwd=project)["built"] == len(DOCUMENTS)
    okf("check", cwd=project)
    assert {path: path.read_bytes() for path in sidecars} == sidecars
