"""Builds that are killed, run out of space, or meet each other. All are real processes."""

import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from okf_core.bundle.reading import read_bundle
from okf_core.model.errors import OkfError
from okf_core.workspace import Pool, Workspace
from okf_core.workspace import build as build_bundle
from support.bundles import change, snapshot
from support.commands import OKF, okf, okf_json, write_files

# The command, but it sends itself a signal just before its nth change to the bundle.
INTERRUPTED = """
import os, sys
from okf_core.cli import main
folder, left, number = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
def hook(event, arguments):
    global left
    changes = event in ("os.rename", "os.remove", "os.rmdir")
    if changes and str(arguments[0]).startswith(folder + "/bundle/"):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), number)
sys.addaudithook(hook)
sys.exit(main(["build", folder, "--jobs", "1"]))
"""
# As sitecustomize.py, it makes a worker fail when it opens a source.
FAILING_WORKER = """
import os, sys, time
def hook(event, arguments):
    if event == "open" and str(arguments[0]).endswith("project/lamps.md"):
        {failure}
if "okf_core.workspace.workers.process" in sys.orig_argv:
    sys.addaudithook(hook)
"""


def interrupted(project, step, number=signal.SIGKILL):
    command = [sys.executable, "-c", INTERRUPTED, str(project), str(step), str(int(number))]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def visible(bundle):
    return {name: data for name, data in snapshot(bundle).items() if not name.startswith(".")}


def is_consumable(bundle):
    try:
        list(read_bundle(bundle))
    except OkfError:
        return False
    return True


@pytest.mark.parametrize("first", [True, False])
def test_a_build_killed_at_any_step_leaves_whole_files_and_is_repaired(
    project, bundle, build, first
):
    write_files(project, {"lamps.md": "Light them.\n", "stairs.md": "# Stairs\n"})
    build(out=project / "old")
    (project / "stairs.md").rename(project / "steps.md")
    change(project / "lamps.md", "them", "it")
    build(out=project / "new")
    old, new = snapshot(project / "old"), snapshot(project / "new")
    refused = 0
    for step in itertools.count(1):
        shutil.rmtree(bundle, ignore_errors=True)
        if not first:
            shutil.copytree(project / "old", bundle)
        if interrupted(project, step).wait() == 0:
            break
        left = visible(bundle)
        concepts = (name for name in left if name != "index.md")
        assert all(left[name] in (old.get(name), new.get(name)) for name in concepts)
        if is_consumable(bundle):
            assert left in (old, new)
        else:
            refused += 1
        build()
        assert snapshot(bundle) == new
    assert refused > 3


def test_commands_refuse_a_half_finished_bundle(project, bundle):
    interrupted(project, 4).wait()
    assert "unfinished-bundle" in okf("consume", bundle, "oil", status=2).stderr
    assert "unfinished-bundle" in okf("export", bundle, status=2).stderr
    assert "bundle-finished" in okf("check", bundle, status=1).stdout


def test_a_cancelled_build_changes_nothing(project, bundle, build):
    def cancel(done, total, source):
        if done == total:
            raise KeyboardInterrupt

    build()
    before = snapshot(bundle)
    change(project / "lamps.md", "daily", "weekly")
    with pytest.raises(KeyboardInterrupt):
        build(progress=cancel)
    assert snapshot(bundle) == before


def test_a_full_disk_leaves_the_old_bundle(project, bundle, build):
    build()
    before = snapshot(bundle)
    change(project / "lamps.md", "Trim it.", "Trim it. " * 2000)
    done = subprocess.run(
        [*OKF, "build", str(project)],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert (done.returncode, "[disk-full]" in done.stderr) == (2, True)
    assert snapshot(bundle) == before
    assert build().written == 4


def test_a_second_build_waits_for_the_first(project, bundle, build):
    first = interrupted(project, 3, signal.SIGSTOP)
    os.waitpid(first.pid, os.WUNTRACED)
    notes = []

    def resume(done, total, note):
        notes.append(note)
        first.send_signal(signal.SIGCONT)

    try:
        assert build(progress=resume).written == 0
    finally:
        first.send_signal(signal.SIGCONT)
    assert (first.wait(), notes[0]) == (0, "waiting for another build")


def test_builds_at_once_give_one_sound_bundle(project, bundle, build):
    command = [*OKF, "build", str(project), "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [json.loads(run.communicate()[0])["concepts"] for run in runs] == [4, 4, 4]
    build(out=project / "alone")
    assert snapshot(bundle) == snapshot(project / "alone")


@pytest.mark.parametrize(
    ("failure", "seconds", "code"),
    [("os._exit(9)", 300, "reader-crashed"), ("time.sleep(600)", 8, "time-limit")],
)
def test_a_failing_worker_costs_one_rejection(
    project, tmp_path, monkeypatch, failure, seconds, code
):
    hooks = {"sitecustomize.py": FAILING_WORKER.format(failure=failure)}
    monkeypatch.syspath_prepend(write_files(tmp_path / "hooks", hooks))
    with Pool(2, seconds) as pool, Workspace.open(project, pool=pool) as workspace:
        report = build_bundle(workspace)
    assert (report.built, [one.code for one in report.rejected]) == (1, [code])


def test_a_corrupt_cache_is_rebuilt_silently(project, build):
    okf("build", project)
    entries = [path for path in Path(os.environ["OKF_CACHE_DIR"]).rglob("*") if path.is_file()]
    assert entries
    for path in entries:
        path.write_bytes(path.read_bytes()[:-9] + b"corrupted")
    assert okf_json("build", project).items() >= {"built": 2, "written": 0}.items()
