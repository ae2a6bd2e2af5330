"""A bundle belongs to one folder of sources, and a build drops no fixes unsaid."""

import shutil

import pytest

from okf_core.model.errors import OkfError
from support.bundles import change, snapshot
from support.commands import okf, okf_json, write_files

SECRET = "# Lamps\n\nLight them at dusk.\n\nThe key is under the mat.\n"


@pytest.fixture
def kb(project, build, tmp_path):
    write_files(project, {"README.md": "# About\n\nLamps.\n", "sub/README.md": "# Sub\n\nMore.\n"})
    build(out=tmp_path / "kb")
    return tmp_path / "kb"


@pytest.mark.parametrize(
    "files",
    [
        {"boats.md": "# Boats\n"},
        {"README.md": "# About\n\nBoats.\n"},
        {"README.md": "# About\n\nLamps.\n", "boats.md": "# Boats\n"},
    ],
)
@pytest.mark.parametrize("mishap", [None, "index deleted", "sources deleted"])
def test_another_folder_is_refused(project, kb, build, tmp_path, files, mishap):
    if mishap == "index deleted":
        (kb / "index.md").unlink()
    elif mishap:
        shutil.rmtree(project)
    before, other = snapshot(kb), write_files(tmp_path / "other", files)
    with pytest.raises(OkfError, match="built from other sources") as caught:
        build(folder=other, out=kb)
    assert (caught.value.code, snapshot(kb)) == ("not-our-bundle", before)
    assert build(folder=other, out=kb, force=True).concepts == len(files)


@pytest.mark.parametrize("part", ["sub", "sub/README.md"])
def test_a_subfolder_is_no_new_owner(project, kb, part):
    before = snapshot(kb)
    assert "built from other" in okf("build", project / part, "--out", kb, status=2).stderr
    assert snapshot(kb) == before


def test_a_subfolder_of_a_project_is_built_into_its_bundle(project, kb):
    write_files(project, {"okf.toml": "format = 1\n"})
    assert okf_json("build", project / "sub", "--out", kb)["removed"] == 0


def test_the_sources_may_be_moved_and_edited(project, kb, build, tmp_path):
    moved = project.rename(tmp_path / "moved")
    change(moved / "lamps.md", "daily", "weekly")
    (moved / "stairs.md").unlink()
    assert build(folder=moved, out=kb).built == 3


def test_the_bundle_may_be_moved(project, kb, build, tmp_path):
    (tmp_path / "a").mkdir()
    change(project / "lamps.md", "daily", "weekly")
    assert build(out=kb.rename(tmp_path / "a" / "kb")).built == 4


def test_the_sources_may_be_copied_or_reached_through_a_link(project, kb, build, tmp_path):
    copy = shutil.copytree(project, tmp_path / "copy")
    assert build(folder=copy, out=kb).built == 4
    (tmp_path / "link").symlink_to(copy)
    change(copy / "lamps.md", "daily", "weekly")
    assert build(folder=tmp_path / "link", out=kb).built == 4


@pytest.fixture
def renamed(project, bundle):
    """A source with text set aside is built, and then renamed without its sidecar."""
    write_files(project, {"lamps.md": SECRET})
    okf("fix", project / "lamps.md", "set-aside", "--line", 5)
    okf("build", project)
    (project / "lamps.md").rename(project / "lights.md")
    return snapshot(bundle)


@pytest.mark.parametrize("command", ["build", "project"])
@pytest.mark.parametrize("named", [(), ("lights.md",)])
def test_a_strict_build_stops_for_fixes_that_lost_their_source(
    project, bundle, renamed, command, named
):
    said = okf(command, *named, "--strict", cwd=project, status=1).stdout
    assert "rename this file to lights.md.okf.toml. [orphan-sidecar]" in said
    assert snapshot(bundle) == renamed
    (project / "lamps.md.okf.toml").rename(project / "lights.md.okf.toml")
    okf(command, "--strict", cwd=project)
    assert not any(b"the mat" in data for data in snapshot(bundle).values())


def test_every_build_tells_of_fixes_that_lost_their_source(project, renamed, build):
    write_files(project, {"okf.toml": 'include = ["lights.md", "stairs.md"]\n'})
    for _ in range(2):
        assert [notice[:2] for notice in build().notices] == [
            ("lamps.md.okf.toml", "orphan-sidecar")
        ]
    assert build(only=[project / "stairs.md"], strict=True).notices == ()


def test_a_stopped_first_build_leaves_no_folder(project, renamed, tmp_path):
    report = okf_json("build", project, "--out", tmp_path / "kb", "--strict", status=1)
    assert report["stopped"] and not (tmp_path / "kb").exists()


def test_files_that_are_no_source_are_counted_by_extension(project):
    others = ["a.png", "img/B.PNG", "Makefile", "data.json", "old/c.tex"]
    unsaid = [".gitignore", "questions.jsonl", "node_modules/d.js", "lamps.md.okf.toml"]
    write_files(project, dict.fromkeys([*others, *unsaid], "") | {"okf.toml": 'exclude = ["old"]'})
    said = okf("project", project).stdout
    assert "Skipped 4 files that no reader takes: 2 .png, 1 without an extension, 1 .json." in said
    assert okf_json("build", project)["skipped"] == {".png": 2, "": 1, ".json": 1}
    assert "only 1 .png" in okf("build", project / "img", status=2).stderr
