"""A build loses nothing that it didn't write."""

from datetime import UTC, datetime

import pytest
import yaml

from okf_core.model.errors import OkfError
from support.bundles import change, front_matter, snapshot
from support.commands import okf, write_files

NOTE = "---\ntype: Note\ntitle: Mine\n---\nMy own words.\n"
ADDED = """\
# Checked on the spot.
tags: [oil,   fuel]
x-acme-count: 08
verified:
  - { by: "human:keeper", at: 2020-01-01T00:00:00Z }
"""


@pytest.fixture
def oil(bundle, build):
    build()
    return bundle / "lamps/lamps/oil.md"


def add_keys(path, text):
    change(path, "\n---\n", f"\n{text}---\n")


def refusal(build, **keywords):
    with pytest.raises(OkfError) as caught:
        build(**keywords)
    return caught.value


def test_added_keys_stay_as_they_were_spelled(project, oil, build):
    add_keys(oil, ADDED)
    change(oil, 'lamps.md"\ngenerated', 'lamps.md"\n    id: manual\ngenerated')
    assert build().written == 0
    change(project / "lamps.md", "Trim", "Cut")
    build()
    assert ADDED in oil.read_text()
    assert front_matter(oil)["sources"][0]["id"] == "manual"
    assert "at" not in front_matter(oil)["generated"]


def test_new_text_ends_a_verification(project, oil):
    add_keys(oil, ADDED)
    change(project / "lamps.md", "daily", "weekly")
    start = datetime.now(UTC).replace(microsecond=0)
    okf("build", project)
    assert ADDED in oil.read_text()
    assert "weekly" in oil.read_text()
    assert datetime.fromisoformat(front_matter(oil)["generated"]["at"]) >= start


@pytest.mark.parametrize("flow", [False, True])
def test_front_matter_that_another_tool_rewrote_keeps_its_values(project, oil, build, flow):
    fields = front_matter(oil) | {"description": "Ours: é.", "type": "Guide", "status": "draft"}
    fields["sources"].append({"resource": "https://example.org/", "usage_count": 5})
    body = oil.read_text().split("---\n")[2]
    dumped = yaml.safe_dump(fields, default_flow_style=flow, allow_unicode=True, width=40)
    oil.write_text(f"---\n{dumped}---\n{body}")
    change(project / "lamps.md", "daily", "weekly\n\nand more often in the winter months.")
    change(project / "lamps.md", "# Lamps", "# LAMPS")
    build()
    now = front_matter(oil)
    assert all(now[key] == fields[key] for key in ("description", "type", "status", "sources"))
    assert now["x-okf-lsp-headings"] == ["LAMPS"]
    assert build(force=True).written == 0


def test_the_root_index_keeps_its_front_matter(project, bundle, oil, build):
    add_keys(bundle / "index.md", "license: CC-BY-4.0  # Agreed.\n")
    (project / "stairs.md").unlink()
    build()
    assert "license: CC-BY-4.0  # Agreed.\n" in (bundle / "index.md").read_text()
    assert "Stairs" not in (bundle / "index.md").read_text()


def test_only_its_own_outdated_files_are_removed(project, bundle, oil, build):
    others = {
        "mine.md": NOTE,
        "log.md": "# Log\n",
        "notes/index.md": "# Notes\n",
        "notes/copy.md": oil.read_text(),
        "lamps/lamps/picture.png": "x",
        "lamps/README.md": "Read me.",
    }
    write_files(bundle, others)
    (project / "lamps.md").unlink()
    build()
    assert set(snapshot(bundle)) == {*others, "index.md", "stairs/index.md", "stairs/stairs.md"}
    assert "* [Mine](mine.md)" in (bundle / "index.md").read_text()


@pytest.mark.parametrize("added", ["links: [https://example.org/a?id=7]\n", "x-é😀:\tyes\n"])
def test_what_can_be_read_can_be_rebuilt(project, bundle, oil, build, added):
    add_keys(oil, added)
    add_keys(bundle / "index.md", added)
    change(project / "lamps.md", "daily", "weekly")
    assert build().rejected == ()
    assert added in oil.read_text() and "weekly" in oil.read_text()
    assert added in (bundle / "index.md").read_text()


@pytest.mark.parametrize("listed_at_the_top", [False, True])
def test_an_index_that_a_person_wrote_stays(project, bundle, oil, build, listed_at_the_top):
    mine = "# Reading\n\n* [Tides](tides.md) - Not written yet.\n* [Fog](fog.md)\n"
    write_files(bundle, {"notes/index.md": mine, "lamps/notes/index.md": mine})
    if listed_at_the_top:
        change(bundle / "index.md", "* [Stairs]", "* [Notes](notes/index.md) - Mine.\n* [Stairs]")
    assert build().removed == 0
    write_files(project, {"notes.md": "# Notes\n\nText.\n"})
    assert refusal(build).code == "file-in-the-way"
    assert (bundle / "notes/index.md").read_text() == mine
    assert (bundle / "lamps/notes/index.md").read_text() == mine


def test_its_own_indexes_go_with_the_concepts_that_a_person_deleted(project, bundle, oil, build):
    for path in (bundle / "lamps").rglob("*.md"):
        if path.name != "index.md":
            path.unlink()
    (project / "lamps.md").unlink()
    build()
    assert not (bundle / "lamps").exists()


@pytest.mark.parametrize(
    ("name", "content"), [("lamps.md", b"\xff\xd8\xff"), ("lamps.md.okf.toml", "[")]
)
def test_a_source_that_fails_keeps_its_concepts(project, bundle, oil, build, name, content):
    before = snapshot(bundle)
    write_files(project, {name: content})
    report = build()
    assert [(one.source, one.kept) for one in report.rejected] == [("lamps.md", 3)]
    assert snapshot(bundle) == before


@pytest.mark.parametrize("new", ["Fill the tank weekly.", "## Fuel"])
def test_an_edited_body_stops_the_build_before_any_change(project, bundle, oil, new):
    change(oil, "daily", "hourly")
    change(project / "lamps.md", "## Oil" if "#" in new else "Fill the tank daily.", new)
    change(project / "stairs.md", "steps", "rail")
    before = snapshot(bundle)
    assert f"{oil}: edited by hand" in okf("build", project, status=2).stderr
    assert snapshot(bundle) == before
    okf("build", project, "--force")
    assert not any(b"hourly" in data for data in snapshot(bundle).values())


@pytest.mark.parametrize("text", ["# Steps\n", "No heading.\n"])
def test_deleting_the_edited_file_lets_the_build_go_on(project, bundle, oil, build, text):
    (bundle / "stairs/stairs.md").unlink()
    write_files(project, {"stairs.md": text})
    build()
    build(out=project / "clean")
    assert snapshot(bundle) == snapshot(project / "clean")


def test_an_edited_body_stays_while_its_section_is_the_same(oil, build):
    change(oil, "daily", "hourly")
    for _ in range(2):
        assert [notice.code for notice in build().notices] == ["edited-concept"]
    assert "hourly" in oil.read_text()
    build(force=True)
    assert "hourly" not in oil.read_text()


def test_an_edit_during_the_build_is_not_overwritten(project, oil, build):
    change(project / "lamps.md", "daily", "weekly")
    error = refusal(build, progress=lambda done, total, _: done == total and oil.write_text("Mine"))
    assert "oil.md: changed during the build" in error.message
    assert oil.read_text() == "Mine"


def test_other_line_ends_are_no_edit(project, bundle, oil, build):
    for path in bundle.rglob("*.md"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    report = build()
    assert (report.written, report.notices) == (0, ())
    change(project / "lamps.md", "daily", "weekly")
    build()
    assert "weekly" in oil.read_text()


@pytest.mark.parametrize("name", ["new/new.md", "new/index.md", "new"])
def test_a_file_in_the_way_stops_even_a_forced_build(project, bundle, oil, build, name):
    write_files(bundle, {name: NOTE})
    write_files(project, {"new.md": "# New\n"})
    assert refusal(build, force=True).code == "file-in-the-way"
    assert (bundle / name).read_text() == NOTE


def test_nothing_is_written_through_a_link(project, bundle, oil, build, tmp_path):
    (tmp_path / "outside").mkdir()
    (bundle / "new").symlink_to(tmp_path / "outside")
    write_files(project, {"new.md": "# New\n"})
    assert refusal(build).code == "file-in-the-way"
    assert not snapshot(tmp_path / "outside")


@pytest.mark.parametrize("files", [{"cv.txt": "x"}, {"index.md": '---\nokf_version: "0.3"\n---\n'}])
def test_a_folder_that_is_not_its_bundle_is_refused(project, tmp_path, files):
    folder = write_files(tmp_path / "out", files)
    assert next(iter(files)) in okf("build", project, "--out", folder, status=2).stderr
    assert set(snapshot(folder)) == set(files)


def test_a_bundle_in_a_newer_format_is_refused(bundle, oil, build):
    change(bundle / "index.md", "format: 1", "format: 2")
    assert refusal(build).code == "newer-format"
