"""What a release wrote, and a script written for it, must work with every later one.

Each folder `vX.Y` holds a `project` with its bundle in `out` and its skill, a `script.py`, and in
`results.json` what that script printed at the time.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import okf, okf_json


@pytest.fixture(params=sorted(Path(__file__).parent.glob("v*")), ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def project(release, tmp_path):
    return shutil.copytree(release / "project", tmp_path / "project")


def shapes(value, path=""):
    """Every key, with the type of each value that it has, nulls aside."""
    if isinstance(value, dict):
        fixed = not path.endswith((".withheld", ".evidence"))  # The keys of these are data.
        return {s for key in value if fixed for s in shapes(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {shape for item in value for shape in shapes(item, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def test_the_script_runs_and_its_results_keep_their_keys(release, project):
    command = [sys.executable, release / "script.py"]
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    then, now = json.loads((release / "results.json").read_bytes()), json.loads(done.stdout)
    assert shapes(then) - shapes(now) == set()
    texts = [[(row["id"], row["text"]) for row in results["export"]] for results in (then, now)]
    assert texts[0] == texts[1]


def test_the_bundle_is_sound_answers_its_questions_and_leads_to_its_sources(project):
    assert "skill-teaches-rules" in okf_json("check", "out", cwd=project)["rules"]
    hits = okf_json("eval", "out", "asked.jsonl", cwd=project)["hit@1"]
    assert hits["count"] == hits["of"] > 0
    concept = next(project.glob("out/**/3-2-cooling.md"))
    line = concept.read_text("utf-8").split("\n").index("# 3.2 Cooling") + 1
    place = okf_json("locate", f"{concept}:{line}")
    assert (place["source"], place["page"]) == ("manual.pdf", 4)


def test_a_build_takes_the_bundle_over_and_leaves_the_stored_files_alone(release, project):
    okf("build", "--strict", cwd=project)
    okf("check", cwd=project)
    for stored in project.glob("*.*"):
        assert stored.read_bytes() == (release / "project" / stored.name).read_bytes()
