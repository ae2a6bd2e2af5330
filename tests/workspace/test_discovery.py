import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okf_core.model.errors import Rejected
from okf_core.workspace import Workspace
from support.commands import write_files


def found(folder, files):
    """The sources among the files. Asking about each file alone must give the same answer."""
    write_files(folder, files if isinstance(files, dict) else dict.fromkeys(files, "x"))
    workspace = Workspace.open(folder)
    names = [workspace.name(path) for path in workspace.sources()]
    assert sorted(name for name in files if workspace.is_source(folder / name)) == names
    return names


def test_documents_are_found_at_any_depth_and_in_any_case(tmp_path):
    documents = ["B.PDF", "a #1 100%.md", "deep/er/ré.Docx", "old.doc"]
    assert found(tmp_path, [*documents, "logo.png", "Makefile", "data.json"]) == documents


def test_what_tools_leave_behind_is_skipped(tmp_path):
    litter = [".a.md", ".git/a.md", "~$a.docx", ".~lock.a.odt#", "node_modules/a/README.md"]
    litter += ["__MACOSX/a.pdf", "env/pyvenv.cfg", "env/a.txt", "a.md.okf.toml", "questions.jsonl"]
    assert found(tmp_path, ["a.md", *litter]) == ["a.md"]


def test_bundles_and_generated_skills_are_skipped_but_their_lookalikes_are_not(tmp_path):
    files = {
        "bundle/a.md": "x",
        "out/index.md": '---\r\nokf_version: "0.3"\r\n---\r\n',
        "out/a.md": "x",
        "skills/made/SKILL.md": "---\nmetadata:\n  generator: okf-lsp\n---\n",
        "guide/bundle/a.md": "x",
        "guide/index.md": "---\ntitle: Guide\n---\nokf_version: is a key\n",
        "skills/mine/SKILL.md": "---\nname: mine\n---\n",
    }
    assert found(tmp_path, files) == list(files)[4:]


def test_include_and_exclude_are_written_as_in_gitignore(tmp_path):
    config = 'include = ["./docs/", "/*.md"]\nexclude = ["drafts/", "*.old.md", "!keep.old.md"]'
    kept = ["a.md", "docs/b.pdf", "keep.old.md"]
    others = ["a.pdf", "misc/a.md", "docs/drafts/c.md", "a.old.md", "docs/a.json"]
    assert found(tmp_path, {"okf.toml": config, **dict.fromkeys(kept + others, "x")}) == kept


def test_json_is_a_source_only_where_it_is_named(tmp_path):
    config = 'include = ["*", "data/*.json"]'
    files = {"okf.toml": config, "a.md": "x", "data/a.json": "{}", "package.json": "{}"}
    assert found(tmp_path, files) == ["a.md", "data/a.json"]
    named = tmp_path / "package.json"
    assert Workspace.open(tmp_path).sources(named) == [named]


def test_references_are_not_sources(tmp_path):
    config = '[[overrides]]\nmatch = "a.pdf"\nreference = "a.xml"'
    files = {"okf.toml": config, "a.pdf": "x", "a.xml": "x", "titles.txt": "x"}
    assert found(tmp_path, files) == ["a.pdf", "titles.txt"]
    workspace = Workspace.open(tmp_path, reference=tmp_path / "titles.txt")
    assert workspace.sources() == [tmp_path / "a.pdf"]


def test_a_linked_file_counts_a_loop_ends_and_a_broken_link_is_rejected(tmp_path):
    write_files(tmp_path, {"elsewhere.md": "# A", "project/okf.toml": ""})
    project = tmp_path / "project"
    for name, target in {"a.md": "../elsewhere.md", "broken.md": "gone", "loop": "."}.items():
        (project / name).symlink_to(target)
    workspace = Workspace.open(project)
    linked, broken = workspace.sources()
    assert workspace.analyse(linked).plan.source == "a.md"
    with pytest.raises(Rejected, match="no such file"):
        workspace.analyse(broken)


def test_a_folder_that_can_not_be_listed_is_rejected_not_overlooked(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):  # Permissions alone would not stop root.
        if str(path).rstrip("/").endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    workspace = Workspace.open(write_files(tmp_path, {"locked/a.md": "x"}))
    monkeypatch.setattr(os, "scandir", scandir)
    (folder,) = workspace.sources()
    with pytest.raises(Rejected, match="Permission denied"):
        workspace.analyse(folder)


NAMES = st.tuples(
    st.sampled_from(["", "a/", "A b/", "_/", "index/"]),
    st.sampled_from(["a", "b", "a-b", "Á", "a md", "index", "_"]),
    st.sampled_from([".md", ".pdf"]),
).map("".join)


@given(st.sets(NAMES, min_size=1, max_size=12))
def test_one_source_alone_gets_the_id_that_it_has_among_all(tmp_path_factory, names):
    workspace = Workspace.open(write_files(tmp_path_factory.mktemp("p"), dict.fromkeys(names, "x")))
    sources = workspace.sources()
    assert {path: workspace.document_id(path) for path in sources} == workspace.document_ids(
        sources
    )
