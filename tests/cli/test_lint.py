import shutil

import pytest

from support.commands import EXAMPLES, okf, okf_json, write_files

GUIDE = "# Lamps\n\nText.\n"


@pytest.fixture
def project(tmp_path):
    """The example manual with its table repaired, so that one warning is left."""
    for name in ("okf.toml", "kiln-manual.pdf"):
        shutil.copy(EXAMPLES / name, tmp_path)
    okf("fix", "kiln-manual.pdf", "choose", "1", "--line", "81", cwd=tmp_path)
    return tmp_path


def serious(report):
    return [found for found in report["findings"] if found["severity"] in ("error", "warning")]


def codes(report):
    return [(finding["source"], finding["code"]) for finding in serious(report)]


def test_a_warning_has_a_place_a_safe_fix_and_status_1(project):
    (finding,) = serious(okf_json("lint", cwd=project, status=1))
    keys = ("code", "severity", "source", "page", "title")
    expected = ["missed-boundary", "warning", "kiln-manual.pdf", 4, "3.2 Cooling"]
    assert [finding[key] for key in keys] == expected
    assert finding["fixes"][0]["safe"]
    shown = okf("lint", cwd=project, status=1).stdout
    assert f"kiln-manual.pdf:{finding['line']}:1: warning: page 4: " in shown


def test_fix_stores_what_settles_the_warning(project):
    report = okf_json("lint", "--fix", cwd=project)
    assert (report["fixed"], serious(report)) == (1, [])
    sections = okf_json("plan", "kiln-manual.pdf", cwd=project)["sections"]
    assert "3.2 Cooling" in [section["title"] for section in sections]


def test_a_severity_in_the_settings_decides_the_status(project):
    with (project / "okf.toml").open("a") as config:
        config.write('severity = {missed-boundary = "hint"}\n')
    severities = {f["title"]: f["severity"] for f in okf_json("lint", cwd=project)["findings"]}
    assert severities["3.2 Cooling"] == "hint"


def test_each_path_is_linted_with_the_settings_of_its_own_project(project, tmp_path_factory):
    bare = shutil.copy(EXAMPLES / "kiln-manual.pdf", tmp_path_factory.mktemp("bare") / "same.pdf")
    report = okf_json("lint", bare, project, status=1)
    assert codes(report) == [("same.pdf", "doubtful-table"), ("kiln-manual.pdf", "missed-boundary")]


def test_a_rejected_source_is_listed_and_fails_only_a_strict_or_empty_run(tmp_path):
    write_files(tmp_path, {"a.md": GUIDE, "b.pdf": ""})
    (rejected,) = okf_json("lint", tmp_path)["rejected"]
    assert (rejected["source"], rejected["code"]) == ("b.pdf", "empty-file")
    assert "b.pdf: rejected: " in okf("lint", "--strict", cwd=tmp_path, status=1).stdout
    okf("lint", tmp_path / "b.pdf", status=2)


def test_a_broken_or_orphaned_sidecar_is_a_finding_in_that_file(tmp_path):
    write_files(tmp_path, {"a.md": GUIDE, "b.md": GUIDE})
    okf("fix", "b.md", "title", "Lights", "--line", "1", cwd=tmp_path)
    (tmp_path / "b.md").unlink()
    write_files(tmp_path, {"a.md.okf.toml": "format = 1\n<<<<<<< HEAD\n"})
    report = okf_json("lint", tmp_path, status=1)
    assert codes(report) == [("a.md.okf.toml", "bad-sidecar"), ("b.md.okf.toml", "orphan-sidecar")]
    assert report["findings"][0]["line"] == 2
    assert codes(okf_json("lint", tmp_path / "a.md.okf.toml", status=1)) == codes(report)[:1]
