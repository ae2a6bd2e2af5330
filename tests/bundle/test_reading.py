"""Reading, checking and exporting bundles, ours and other producers'."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okf_core.bundle import units
from okf_core.bundle.checking import RULES, check_bundle
from okf_core.bundle.reading import read_bundle
from okf_core.model.concept import BodyLine, Unit
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Box, Origin
from okf_core.workspace import Workspace
from okf_core.workspace.operations import provenance
from support.bundles import change, line_of
from support.commands import okf, okf_json, write_files
from support.figures import TEXT, chart, typeset
from support.pdfs import heading, prose, write_pdf

NOTE = "---\ntype: Note\n---\nWords.\n"
OIL = "lamps/lamps/oil.md"
COUNTS = st.integers(1, 6)
ORIGINS = st.builds(
    Origin,
    *[COUNTS] * 4,
    st.none() | COUNTS,
    st.none() | st.builds(Box, *[st.integers(-9, 9000).map(lambda n: n / 10)] * 4),
    st.none() | st.sampled_from(["row 1", "row 20", "sheet a;b #%+.., row 3", "é"]),
)


@given(st.lists(st.tuples(st.text("ab", max_size=6), st.lists(ORIGINS, max_size=3)), min_size=1))
def test_source_units_survive_their_encoding(lines):
    rows = [BodyLine(text, tuple(map(Unit, range(0, 9, 2), origins))) for text, origins in lines]
    assert units.decode(units.encode(rows), [row.text for row in rows]) == rows


def test_what_is_no_concept_is_skipped(tmp_path):
    files = {
        "a.md": NOTE,
        "README.md": "No front matter.",
        "empty-type.md": "---\ntype:\n---\n",
        "broken.md": "---\ntype: [\n---\n",
        "deep.md": "---\ntype: " + "[" * 50_000 + "\n---\n",
        "latin.md": b"---\ntype: \xe9\n---\n",
        "sub/log.md": NOTE,
        ".git/b.md": NOTE,
        "../outside.md": NOTE,
    }
    bundle = write_files(tmp_path / "bundle", files)
    (bundle / "link.md").symlink_to(tmp_path / "outside.md")
    (bundle / "up").symlink_to(tmp_path)
    assert [concept.id for concept in read_bundle(bundle)] == ["a"]


def test_another_producers_concept_is_its_own_source(tmp_path):
    front = "type: [X]\ntitle: ~\nstatus: deprecated\nstale_after: 2020-01-01\nx-y: {z: 1}\n"
    write_files(
        tmp_path, {"m/old.md": f"---\n{front}superseded_by: ../n/a%20b.md\n---\n\nWords.\n"}
    )
    (record,) = map(json.loads, okf("export", tmp_path).stdout.splitlines())
    expected = {"title": "old", "text": "Words.", "source": "m/old.md", "line": 10, "page": None}
    lifecycle = {"status": "deprecated", "stale_after": "2020-01-01", "superseded_by": "n/a b"}
    assert record.items() >= (expected | lifecycle).items()


def test_the_sample_bundles_are_read_and_pass(corpus):
    for bundle in (corpus / "bundles").iterdir():
        files = [path for path in bundle.rglob("*.md") if path.stem not in ("index", "log")]
        assert len(list(read_bundle(bundle))) == len(files)
        assert check_bundle(bundle).violations == []


BREAKS = {
    "bundle-exists": lambda bundle: [path.unlink() for path in list(bundle.rglob("*.md"))],
    "bundle-finished": lambda bundle: (bundle / ".okf-unfinished").touch(),
    "front-matter": lambda bundle: change(bundle / OIL, "title:", "type: Twice\ntitle:"),
    "required-keys": lambda bundle: change(bundle / OIL, "type:", "kind:"),
    "reserved-files": lambda bundle: write_files(bundle, {"lamps/log.md": NOTE}),
    "distinct-paths": lambda bundle: write_files(bundle, {"Lamps/a.md": NOTE}),
    "index-links": lambda bundle: (bundle / OIL).unlink(),
    "picture-links": lambda bundle: (bundle / "chart.figure-1.png").unlink(),
    "body-unedited": lambda bundle: change(bundle / OIL, "daily", "hourly"),
    "source-units": lambda bundle: change(bundle / OIL, '_units: "', '_units: "9;'),
}


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_can_fail(project, bundle, build, rule):
    typeset(project, TEXT, chart(), name="chart.pdf")
    build(options={"figures": True})
    BREAKS[rule](bundle)
    assert {violation.rule for violation in check_bundle(bundle).violations} == {rule}


@pytest.mark.parametrize(
    ("entry", "key"),
    [
        ("sources: [{id: a}]", "resource"),
        ("generated: {at: 2020-01-01}", "by"),
        ("verified: {by: 'human:a'}", "at"),
    ],
)
def test_an_entry_without_its_required_key_is_only_a_warning(tmp_path, entry, key):
    write_files(tmp_path, {"a.md": f"---\ntype: Note\n{entry}\n---\nText.\n"})
    assert f"has no `{key}`" in okf("check", tmp_path).stdout
    report = okf_json("check", tmp_path)
    assert (report["ok"], [one["rule"] for one in report["warnings"]]) == (True, ["required-keys"])


@pytest.mark.parametrize(("status", "delivered"), [("deprecated", ["new"]), ("draft", [])])
def test_only_a_deprecated_concept_hands_its_match_on(tmp_path, status, delivered):
    old = f"---\ntype: Note\nstatus: {status}\nsuperseded_by: new.md\n---\nBurn whale oil.\n"
    write_files(tmp_path, {"old.md": old, "new.md": "---\ntype: Note\n---\nUse a bulb.\n"})
    payload = okf_json("consume", tmp_path, "whale")
    assert [excerpt["concept"] for excerpt in payload["excerpts"]] == delivered


def test_locate_gives_line_page_and_box(project, bundle, build):
    paragraph = prose(3, seed=2)
    source = write_pdf(project / "a.pdf", [[prose()], [heading("Lens", bookmark=1), paragraph]])
    build()
    concept, lines = bundle / "a/lens.md", okf("extract", source).stdout.split("\n")
    place = f"{concept}:{line_of(concept, paragraph[1].text)}"
    whole = okf_json("locate", place)
    assert (whole["source"], whole["page"], whole["column"]) == ("a.pdf", 2, 1)
    assert [lines[one["line"] - 1] for one in whole["origins"]] == [row.text for row in paragraph]
    second = okf_json("locate", f"{place}:{len(paragraph[0].text) + 2}")
    assert second["line"] == whole["line"] + 1
    assert second["box"][0] in (71, 72)
    assert 11 < second["box"][1] - whole["box"][1] < 14


def test_locate_says_when_it_cannot_know(project, bundle, build):
    build()
    place = f"{bundle / OIL}:{line_of(bundle / OIL, 'daily')}"
    assert okf("locate", place).stdout == "lamps.md:7:1\n"
    assert "no-origin" in okf("locate", f"{bundle / OIL}:2", status=2).stderr
    change(project / "lamps.md", "# Lamps", "New.\n# Lamps")
    assert "source-changed" in okf("locate", place, status=2).stderr
    change(bundle / OIL, "daily", "hourly")
    assert "concept-edited" in okf("locate", place, status=2).stderr


def test_a_bundle_without_its_sources_still_knows_its_lines(bundle, build, tmp_path):
    build()
    concept = shutil.copytree(bundle, tmp_path / "away" / "bundle") / OIL
    done = okf("locate", f"{concept}:{line_of(concept, 'daily')}")
    assert (done.stdout, "not found" in done.stderr) == ("lamps.md:7:1\n", True)


def test_a_bundle_leads_to_no_file_outside_the_project(project, bundle, build, tmp_path):
    build()
    shutil.copy(project / "lamps.md", tmp_path / "secret.md")
    change(bundle / OIL, 'source_file: "lamps.md"', 'source_file: "../secret.md"')
    with Workspace.open(project) as workspace, pytest.raises(OkfError, match="not among"):
        provenance.locate_source(workspace, bundle / OIL, line_of(bundle / OIL, "daily"))


def test_references_lead_back_while_the_source_is_the_same(project, bundle, build):
    build()
    source = project / "lamps.md"
    with Workspace.open(project) as workspace:
        found = provenance.mentions_of(workspace, workspace.analyse(source), 7)
        assert found == [(bundle / OIL, line_of(bundle / OIL, "daily"), 1, 20)]
        workspace.set_text(source, "New.\n" + source.read_text())
        assert provenance.mentions_of(workspace, workspace.analyse(source), 7) == []


def test_references_tell_the_blocks_of_one_line_apart_after_a_fix(project, bundle, build):
    text = "<h1>A</h1><p>First.</p><h1>B</h1><p>Second.</p>"
    source = write_files(project, {"a.html": text}) / "a.html"
    build()
    okf("fix", source, "merge", "--line", 1, "--column", text.index("<h1>B") + 1)
    with Workspace.open(project) as workspace:
        column = text.index("<p>Second") + 1
        (found,) = provenance.mentions_of(workspace, workspace.analyse(source), 1, column)
    assert found[:2] == (bundle / "a/b.md", line_of(bundle / "a/b.md", "Second."))


def test_the_manual_lists_every_rule():
    manual = (Path(__file__).parents[2] / "docs" / "bundle.md").read_text("utf-8")
    assert all(f"| `{rule}` | {meaning} |" in manual for rule, meaning in RULES.items())
