"""What a build writes, and what a rebuild leaves alone."""

import json
import os
import pty
import shutil
import subprocess
import termios
from urllib.parse import unquote

import pytest

from okf_core import __version__
from okf_core.bundle.checking import check_bundle
from okf_core.bundle.reading import read_bundle
from support.bundles import MARKDOWN, change, concepts, front_matter, snapshot
from support.commands import OKF, okf, okf_json, write_files
from support.pdfs import heading, prose, write_pdf
from support.samples import sample


def stamps(folder):
    return {name: (folder / name).stat()[1:9:7] for name in snapshot(folder)}


def rewritten(folder, before):
    return {name for name, stamp in stamps(folder).items() if before.get(name) != stamp}


def test_the_bundle_is_okf_with_indexes(project, bundle):
    report = okf_json("build", cwd=project)
    assert report.items() >= {"format": 1, "found": 2, "built": 2, "concepts": 4}.items()
    assert sorted(snapshot(bundle)) == [
        "index.md",
        "lamps/index.md",
        "lamps/lamps.md",
        "lamps/lamps/index.md",
        "lamps/lamps/oil.md",
        "lamps/lamps/wick.md",
        "stairs/index.md",
        "stairs/stairs.md",
    ]
    assert front_matter(bundle / "index.md")["okf_version"] == "0.3"
    oil = front_matter(bundle / "lamps/lamps/oil.md")
    assert (oil["type"], oil["title"]) == ("Section", "Oil")
    assert oil["sources"] == [{"resource": "../../../lamps.md"}]
    assert oil["generated"] == {"by": f"okf-lsp/{__version__}"}
    assert "* [Lamps](../lamps.md)" in (bundle / "lamps/lamps/index.md").read_text()
    assert check_bundle(bundle) == ([], [])


def test_concepts_read_back_as_they_were_rendered(project, bundle, build):
    names = [f"sample.{kind}" for kind in ("html", "txt", "docx", "xlsx", "pptx", "csv")]
    write_files(project, {name: sample(name.partition(".")[2]) for name in names})
    write_files(project, {"links.md": "# A\n[x]\u2028 \n```\n\n \n```\n# B\n# C\n[x]: /x\n"})
    write_pdf(project / "a.pdf", [[heading("Lens", bookmark=1), prose(9)], [prose(5, seed=2)]])
    assert not build().rejected
    rendered = [c for path in project.glob("*.*") for c in concepts(path)]
    assert {c.id: c for c in read_bundle(bundle)} == {c.id: c for c in rendered}


def test_the_resource_leads_to_the_page_of_the_source(project, bundle, build):
    pages = [[prose()], [heading("Lens", bookmark=1), prose()]]
    source = write_pdf(project / "é #1 50%.PDF", pages)
    build()
    concept = bundle / "e-1-50/lens.md"
    path, _, fragment = front_matter(concept)["sources"][0]["resource"].partition("#")
    assert ((concept.parent / unquote(path)).resolve(), fragment) == (source, "page=2")


@pytest.mark.parametrize("title", ["08", "no", 'a: "b" #c', "](../x) <b> *y* \\", "../../up"])
def test_a_title_stays_text(project, bundle, build, title):
    escaped = "".join(f"&#{ord(char)};" for char in title)
    write_files(project, {"t.html": f"<h1>{escaped}</h1><p>{escaped} is said at length here.</p>"})
    build()
    (concept,) = (path for path in (bundle / "t").iterdir() if path.name != "index.md")
    assert front_matter(concept)["title"] == title
    entry = [t for t in MARKDOWN.parse((bundle / "t/index.md").read_text()) if t.children][-1]
    assert [child.type for child in entry.children] == ["link_open", "text", "link_close", "text"]
    assert entry.children[1].content == title


def test_the_bytes_are_the_same_anywhere_and_anyhow(project, bundle, build, tmp_path):
    write_pdf(project / "ü.pdf", [[heading("Lens", bookmark=1), prose()]])
    copy = shutil.copytree(project, tmp_path / "far" / "away")
    build()
    cache = str(tmp_path / "other-cache")
    okf("project", copy, "--jobs", 1, LC_ALL="C", TZ="Asia/Tokyo", OKF_CACHE_DIR=cache)
    assert snapshot(copy / "bundle") == snapshot(bundle)
    assert len(list(copy.glob("skills/*/SKILL.md"))) == 1


def test_a_rebuild_gives_what_a_clean_build_would(project, bundle, build):
    build()
    change(project / "lamps.md", "# Lamps", "# Lights")
    (project / "stairs.md").rename(project / "steps.md")
    build()
    build(out=project / "clean")
    assert snapshot(bundle) == snapshot(project / "clean")
    assert not (bundle / "stairs").exists()


def test_a_rebuild_touches_only_what_changed(project, bundle, build, monkeypatch, tmp_path):
    build()
    before, outdated = stamps(bundle), []
    assert build(progress=lambda done, total, _: outdated.append(total - done)).written == 0
    change(project / "stairs.md", "steps", "rail")
    build(progress=lambda done, total, _: outdated.append(total - done))
    assert outdated == [0, 1, 0]
    assert rewritten(bundle, before) == {"stairs/stairs.md"}
    monkeypatch.setenv("OKF_CACHE_DIR", str(tmp_path / "empty"))
    assert build().written == 0


def test_options_and_fixes_are_noticed(project, build):
    assert build().concepts == 4
    assert build(options={"max_depth": 1}).concepts == 2
    okf("fix", project / "lamps.md", "merge", "--line", 9)
    assert build().concepts == 3


def test_a_missing_file_is_written_again(bundle, build):
    build()
    before = snapshot(bundle)
    (bundle / "lamps/lamps/oil.md").unlink()
    (bundle / "index.md").unlink()
    build()
    assert snapshot(bundle) == before


def test_building_one_source_keeps_the_others(project, bundle, build):
    build()
    change(project / "lamps.md", "dusk", "noon")
    change(project / "stairs.md", "steps", "rail")
    report = build(only=[project / "stairs.md"])
    assert (report.found, report.concepts, report.written) == (1, 4, 1)
    assert "lamps/index.md" in (bundle / "index.md").read_text()


def test_a_bad_file_is_rejected_and_the_rest_are_built(project):
    write_files(project, {"old.doc": b"x", "cut.pdf": b"%PDF-1.4 and no more"})
    report = okf_json("build", project)
    assert (report["found"], report["built"]) == (4, 2)
    assert [one["code"] for one in report["rejected"]] == ["damaged-file", "unsupported-format"]
    assert "old.doc: rejected" in okf("build", project, "--strict", status=1).stdout
    okf("build", project / "old.doc", status=2)


def test_no_sources_is_an_error_that_leaves_no_bundle(tmp_path):
    assert "no-sources" in okf("build", tmp_path, status=2).stderr
    assert "not-found" in okf("build", tmp_path / "typo", status=2).stderr
    assert not list(tmp_path.iterdir())


def test_only_a_terminal_gets_a_progress_bar(project):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [*OKF, "build", str(project), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, check=True)
    assert b"0/2" in os.read(ours, 10_000)
    assert json.loads(done.stdout)["built"] == 2
    assert okf("build", project).stderr == ""
    os.close(ours)
    os.close(theirs)
