"""Files that are open, read-only, locked, or deep down."""

import json

from support.bundles import change, snapshot
from support.commands import okf, write_files

# As sitecustomize.py, it refuses long paths as Windows does. Wine takes them all.
PATH_LIMIT = r"""
import io, os
def limited(function):
    def call(*arguments, **keywords):
        for path in arguments[:2]:
            if isinstance(path, (str, os.PathLike)) and not os.fspath(path).startswith("\\\\?\\"):
                if len(os.path.abspath(path)) > (247 if function.__name__ == "mkdir" else 259):
                    raise FileNotFoundError(2, "The path is too long", os.fspath(path))
        return function(*arguments, **keywords)
    return call
for name in "stat lstat scandir listdir mkdir rmdir replace rename unlink chmod open".split():
    setattr(os, name, limited(getattr(os, name)))
import builtins
io.open = builtins.open = limited(io.open)
"""
READ_ONLY = "import os, sys; [os.chmod(path, 0o444) for path in sys.argv[1:]]"


def test_a_file_that_stays_open_stops_the_build_before_any_change(windows, project):
    okf("build", cwd=project)
    before = snapshot(project / "bundle")
    change(project / "studio-rules.md", "\n", "\nMore.\n")
    (project / "glaze-faults.html").unlink()
    held = next((project / "bundle").glob("glaze-faults/**/crazing.md"))
    with windows.holding(held):
        assert "crazing.md is open in another" in windows.okf("build", cwd=project, status=2)
    assert snapshot(project / "bundle") == before
    assert windows.okf_json("build", cwd=project)["removed"]


def test_a_file_that_is_open_for_a_moment_is_waited_for(windows, tmp_path):
    write_files(tmp_path, {"old": "old", "new": "new"})
    script = (
        "import threading; from pathlib import Path; from okf_core import disk\n"
        "threading.Timer(0.3, open('old').close).start()\n"
        "disk.replace(Path('new'), Path('old'))"
    )
    windows.finish(windows.start("-c", script, cwd=tmp_path))
    assert snapshot(tmp_path) == {"old": b"new"}


def test_a_sidecar_that_stays_open_is_left_whole(windows, project):
    okf("fix", "studio-rules.md", "title", "First", "--line", 1, cwd=project)
    before = snapshot(project)
    with windows.holding(project / "studio-rules.md.okf.toml"):
        fix = ("fix", "studio-rules.md", "title", "Second", "--line", 1)
        assert "unwritable-sidecar" in windows.okf(*fix, cwd=project, status=2)
    assert snapshot(project) == before


def test_read_only_concepts_are_replaced_and_removed(windows, project):
    okf("build", cwd=project)
    files = map(windows.path, (project / "bundle").rglob("*.md"))
    windows.finish(windows.start("-c", READ_ONLY, *files))
    change(project / "studio-rules.md", "\n", "\nMore.\n")
    (project / "glaze-faults.html").unlink()
    windows.okf("build", cwd=project)
    okf("build", "--out", "clean", cwd=project)
    assert snapshot(project / "bundle") == snapshot(project / "clean")


def test_builds_and_fixes_at_once_take_turns(windows, project):
    words = ["Oil", "Wicks", "Glass", "Soot"]
    write_files(project, {"a.md": "".join(f"{word}\n\nText.\n\n" for word in words)})
    fixes = [("fix", "a.md", "split", "--line", 1 + 4 * n) for n in range(len(words))]
    for process in [windows.start_okf(*fix, cwd=project) for fix in fixes]:
        windows.finish(process)
    builds = [windows.start_okf("build", "--json", cwd=project) for _ in range(2)]
    assert sorted(json.loads(windows.finish(build))["written"] > 0 for build in builds) == [0, 1]
    assert {path.stem for path in project.glob("bundle/a/*")} == {*map(str.lower, words), "index"}
    assert list(project.rglob(".okf*")) == []


def test_paths_past_260_characters(windows, tmp_path):
    hooks = write_files(tmp_path / "hooks", {"sitecustomize.py": PATH_LIMIT})
    windows.environment["PYTHONPATH"] = windows.path(hooks)
    name = f"{'sub ' * 20}folder/{'long name ' * 9}.md"
    text = "".join(
        f"{'#' * n} {'A title of many words ' * 3}{n}\n\nOil {n}.\n\n" for n in (1, 2, 3, 4)
    )
    project = write_files(tmp_path / ("deep" * 15), {name: text, "okf.toml": ""})
    assert len(str(project / name)) > 260
    probe = windows.start("-c", f"open({name!r})", cwd=project)
    assert b"too long" in probe.communicate(timeout=300)[1]
    assert windows.okf_json("build", cwd=project)["concepts"] == 4
    assert max(len(str(path)) for path in project.glob("bundle/**/*.md")) > 260
    windows.okf("fix", name, "title", "Short", "--line", 5, cwd=project)
    assert windows.okf_json("build", cwd=project)["removed"]
    assert len(windows.okf_json("consume", "bundle", "oil", cwd=project)["excerpts"]) == 4
    assert windows.okf_json("check", cwd=project)["ok"]
    okf("build", "--out", "clean", cwd=project)
    assert snapshot(project / "bundle") == snapshot(project / "clean")


def test_a_name_with_no_room_for_a_sidecar(windows, tmp_path):
    name = "x" * 246 + ".md"
    write_files(tmp_path, {name: "# Lamps\n\nLight them.\n"})
    assert windows.okf_json("build", cwd=tmp_path)["built"] == 1
    assert "too long" in windows.okf("fix", name, "split", "--line", 3, cwd=tmp_path, status=2)
