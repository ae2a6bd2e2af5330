import json

import pytest

import okf_core
from okf_core import Bundle, OkfError, Project, Rejected
from support.commands import copy_examples, okf, okf_json, write_files
from support.pdfs import heading, prose, write_pdf


def test_the_public_names_are_few_and_all_there():
    assert dir(okf_core) == ["Bundle", "OkfError", "Project", "Rejected", "__version__"]
    assert all(getattr(okf_core, name) for name in okf_core.__all__)
    assert okf("--version").stdout == f"okf {okf_core.__version__}\n"


def test_each_method_returns_what_its_command_prints(tmp_path):
    root = copy_examples(tmp_path / "project")
    with Project(root) as project:
        assert project.extract("kiln-manual.pdf") == okf("extract", root / "kiln-manual.pdf").stdout
        assert project.lint() == okf_json("lint", root, status=1)
        assert project.build(tmp_path / "out") == okf_json("build", root)
    with Bundle(tmp_path / "out") as bundle:
        printed = okf("export", root / "bundle").stdout.splitlines()
        assert list(bundle.export()) == list(map(json.loads, printed))


def test_a_line_of_a_concept_is_located_by_its_id_or_its_path(tmp_path):
    write_files(tmp_path, {"a.md": "Intro.\n\n# Lamps\n\nTrim the wick.\n"})
    path = tmp_path / "bundle/a/lamps.md"
    with Project(tmp_path) as project:
        project.build()
        line = path.read_text().split("\n").index("Trim the wick.") + 1
        printed = okf_json("locate", f"{path}:{line}")
        assert (printed["source"], printed["line"]) == ("a.md", 5)
        for concept in ("a/lamps", "a/lamps.md", "bundle/a/lamps.md", path):
            assert project.locate(concept, line) == printed
    with Bundle(tmp_path / "bundle") as bundle:
        assert bundle.locate("a/lamps", line) == printed


def test_a_project_follows_its_files_with_no_build(tmp_path):
    write_files(tmp_path, {"a.md": "# Lamps\n\nTrim the wick.\n"})
    with Project(tmp_path) as project:
        assert not project.consume("fog horn")["excerpts"]
        write_files(tmp_path, {"b.md": "# Fog\n\nSound the horn.\n"})
        assert [found["concept"] for found in project.consume("fog horn")["excerpts"]] == ["b/fog"]


def test_a_password_opens_the_pdfs_that_it_fits(tmp_path):
    for name in ("sesame", "other"):
        write_pdf(tmp_path / f"{name}.pdf", [[heading("Secret"), prose()]], encrypt=name)
    with Project(tmp_path, password="sesame") as project:
        assert [row["source"] for row in project.build()["rejected"]] == ["other.pdf"]
        assert project.extract("sesame.pdf").startswith("Secret\n")
        with pytest.raises(Rejected, match="password is wrong"):
            project.plan("other.pdf")


@pytest.mark.parametrize(
    ("mistake", "code"),
    [
        (lambda root: Project(root / "gone"), "not-found"),
        (lambda root: Project(root, max_depth=0), "bad-option"),
        (lambda root: Project(root).plan("gone.md"), "not-found"),
        (lambda root: Project(root).lint("gone.md"), "not-found"),
        (lambda root: Project(root).consume("lamps", kk=3), "bad-option"),
        (lambda root: Project(root).consume("lamps", k="3"), "bad-option"),
        (lambda root: Project(root).fix("a.md", "spilt", line=1), "bad-argument"),
        (lambda root: Project(root).fix("a.md", "split"), "bad-argument"),
        (lambda root: Project(root).fix("a.md", "header", "1", line=1), "bad-argument"),
        (lambda root: Project(root).fix("gone.md", "undo"), "not-found"),
        (lambda root: Project(root).locate("a/gone", 1), "not-found"),
        (lambda root: Project(root).locate("a/gone", 0), "bad-argument"),
        (lambda root: Bundle(root), "not-a-bundle"),
    ],
)
def test_a_mistake_raises_a_coded_error(tmp_path, mistake, code):
    with pytest.raises(OkfError) as raised:
        mistake(tmp_path)
    assert raised.value.code == code
