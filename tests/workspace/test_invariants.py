"""What always holds, whatever the sources, options and fixes."""

import contextlib
import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from okf_core import Bundle, OkfError, Project
from okf_core.extract import extract
from okf_core.workspace import Editor, Workspace
from support.commands import EXAMPLES, copy_examples, okf, okf_json, write_files
from support.invariants import (
    assert_each_line_is_in_one_block,
    assert_origins_travel_with_their_text,
)
from support.lsp import started
from support.samples import SECTIONS, sample

SOUND = {f"a.{kind}": sample(kind) for kind in ("md", "txt", "html", "xml", "csv", "docx", "pptx")}
SOUND["a.pdf"] = (EXAMPLES / "kiln-manual.pdf").read_bytes()
UNSOUND = {
    "empty.md": b"",
    "cut.docx": sample("docx")[:200],
    "cut.pdf": SOUND["a.pdf"][:200],
    "latin.txt": "café".encode("latin-1"),
    "misnamed.pdf": sample("html"),
    "old.doc": b"x",
}
OPTIONS = st.fixed_dictionaries(
    {
        "max_depth": st.none() | st.integers(1, 2),
        "max_section_bytes": st.none() | st.integers(50, 500),
        "pdf_outline": st.none() | st.booleans(),
    }
)
FIXES = st.tuples(st.sampled_from(["split", "merge", "set-aside", "keep"]), st.integers(0, 99))
WORDS = sorted({word for _, text in SECTIONS for word in text.split()} | {"kiln", "zeppelin"})


def fixed(path, options, fixes):
    """Write the sample that the path's last word names, and make these fixes on it."""
    path.write_bytes(SOUND[path.name.split()[-1]])
    workspace = Workspace.open(path, **options)
    analysis, editor = workspace.analyse(path), Editor(workspace)
    for action, line in fixes:
        line %= len(analysis.plan.extraction.lines)
        with contextlib.suppress(OkfError):  # Not every action makes sense on every line.
            analysis = editor.apply(analysis, editor.offer_for(analysis, action, line))
    return workspace, analysis


@settings(max_examples=40)
@given(st.sampled_from(sorted(SOUND)), OPTIONS, st.lists(FIXES, max_size=3))
def test_an_extraction_depends_on_the_bytes_alone(tmp_path_factory, name, options, fixes):
    path = tmp_path_factory.mktemp("p") / f"other {name}"
    _, analysis = fixed(path, options, fixes)
    again = Workspace.open(path, **options).analyse(path)
    assert analysis.plan.extraction == again.plan.extraction == extract(name, SOUND[name])
    assert path.read_bytes() == SOUND[name]


@settings(max_examples=40)
@given(st.sampled_from(sorted(SOUND)), OPTIONS, st.lists(FIXES, max_size=3))
def test_every_line_is_in_one_block_and_keeps_its_origin(tmp_path_factory, name, options, fixes):
    workspace, analysis = fixed(tmp_path_factory.mktemp("p") / name, options, fixes)
    assert_each_line_is_in_one_block(workspace, analysis)
    if name == "a.pdf":
        assert_origins_travel_with_their_text(workspace, analysis)


@settings(max_examples=8)
@given(st.lists(FIXES, min_size=1, max_size=3), st.sampled_from(["a.md", "a.txt"]))
def test_no_source_fix_or_foreign_file_is_lost(tmp_path_factory, fixes, name):
    folder = tmp_path_factory.mktemp("p")
    _, analysis = fixed(folder / name, {}, fixes)
    stored = {path: path.read_bytes() for path in folder.iterdir()}
    with Project(folder, jobs=1) as project:
        project.build()
        assert {path: path.read_bytes() for path in stored} == stored
        mine = write_files(
            folder / "bundle", {"a/mine.md": "Mine.", "notes/index.md": "- [a](a.md)"}
        )
        (folder / name).write_text("# Other\n\nNothing is as it was.\n")
        notices = [notice["code"] for notice in project.build()["notices"]]
    assert ("stale-fix" in notices) == bool(analysis.plan.decisions)
    assert all(path.read_bytes() == data for path, data in stored.items() if path.name != name)
    assert (mine / "a/mine.md").exists() and (mine / "notes/index.md").exists()


@settings(max_examples=6)
@given(st.sets(st.sampled_from(sorted(SOUND | UNSOUND)), min_size=1))
def test_every_source_found_is_built_or_rejected_with_a_code(tmp_path_factory, names):
    folder = write_files(tmp_path_factory.mktemp("p"), {n: (SOUND | UNSOUND)[n] for n in names})
    with Project(folder, jobs=1) as project:
        report = project.build()
    assert {row["source"] for row in report["rejected"] if row["code"]} == names & set(UNSOUND)
    assert report["built"] + len(report["rejected"]) == report["found"] == len(names)
    if report["built"]:
        with Bundle(folder / "bundle") as bundle:
            assert {concept["source"] for concept in bundle.export()} == names & set(SOUND)


def test_every_concept_is_delivered_or_withheld_by_a_named_rule(tmp_path):
    with Project(write_files(tmp_path, SOUND), jobs=1) as project:
        concepts = project.build()["concepts"]

    @given(
        st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join),
        st.integers(1, 12),
        st.integers(1000, 6000),
        st.none() | st.integers(1, 3),
    )
    def check(question, k, budget, quota):
        payload = bundle.consume(question, k=k, budget=budget, source_quota=quota)
        accounted = len(payload["excerpts"]) + sum(payload["withheld"].values())
        assert accounted == payload["considered"] == concepts

    with Bundle(tmp_path / "bundle") as bundle:
        check()


@pytest.mark.parametrize("configured", [False, True], ids=["defaults", "settings and fixes"])
async def test_the_editor_the_command_line_and_the_api_agree(tmp_path, configured):
    root = copy_examples(tmp_path / "project")
    shutil.copy(root / "studio-rules.md", root / "studio-rules.txt")  # So that two ids clash.
    if configured:
        with (root / "okf.toml").open("a") as config:
            config.write("[options]\nmax_section_bytes = 250\n[consume]\nk = 3\nbudget = 2500\n")
        okf("lint", "--fix", cwd=root, status=1)  # The table needs a person.
    else:
        (root / "okf.toml").unlink()
    question = "How hot is a stoneware firing, and when may I open the lid?"
    okf("build", cwd=root)
    payload = json.loads(okf("consume", "bundle", question, "--json", cwd=root).stdout)
    assert payload["excerpts"]

    def outline(plan, first_line):
        keys = ("id", "title", "depth", "page", "witnesses")
        return [
            (
                *map(section.get, keys),
                section["line"] - first_line,
                section["end_line"] - first_line,
            )
            for section in plan["sections"]
        ]

    with Project(root) as project, Bundle(root / "bundle") as bundle:
        async with started(tmp_path / "cache", folder=root) as editor:
            for source in project.sources():
                plan = okf_json("plan", source, "--blocks", cwd=root)
                assert project.plan(source, blocks=True) == plan
                served = await editor.run("okf.plan", uri=root / source)
                assert outline(served, 0) == outline(plan, 1)
            assert await editor.run("okf.consume", question=question, uri=root) == payload
        assert project.consume(question) == bundle.consume(question) == payload
