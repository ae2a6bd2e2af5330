import re
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from okf_core.render.ids import MAX_ID_LENGTH, document_ids
from okf_core.workspace import Workspace

UNSAFE = re.compile(r'[<>:"\\|?*\x00-\x1f.]|(^|/)(|index|log|con|nul|com1)(/|$)')
TITLES = st.one_of(
    st.sampled_from(["Index", "LOG", "Con", "../..", "a/b", "?", "É", "e", "E", "a_2", "a " * 90]),
    st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=70),
)


def ids(folder, text):
    with Workspace.open(folder) as workspace:
        workspace.set_text(folder / "a.md", text)
        return list(workspace.analyse(folder / "a.md").ids)


def test_ids_come_from_titles(tmp_path):
    text = "Intro\n# 2 Scope\n## Été\n## Notes\n## Notes\n# Index\n"
    assert ids(tmp_path, text) == [
        "a",
        "a/2-scope",
        "a/2-scope/ete",
        "a/2-scope/notes",
        "a/2-scope/notes_2",
        "a/index_",
    ]


def test_a_new_section_renames_no_other(tmp_path):
    assert set(ids(tmp_path, "# A\n# B\n## C\n")) < set(ids(tmp_path, "# New\n# A\n# B\n## C\n"))


@given(st.lists(st.tuples(st.integers(1, 6), TITLES), min_size=1, max_size=12))
def test_ids_are_unique_and_safe_on_every_system(tmp_path_factory, headings):
    text = "".join(f"{'#' * depth} {title}\n" for depth, title in headings)
    found = ids(tmp_path_factory.getbasetemp(), text)
    assert len({unicodedata.normalize("NFD", id_).casefold() for id_ in found}) == len(found)
    assert not any(UNSAFE.search(id_) or len(id_) > MAX_ID_LENGTH for id_ in found)


def test_the_extension_is_added_only_where_two_documents_would_clash():
    assert document_ids(["a.md", "a.pdf", "sub/b.md", "index.html"]) == {
        "a.md": "a-md",
        "a.pdf": "a-pdf",
        "sub/b.md": "sub-b",
        "index.html": "index-html",
    }
    assert len(set(document_ids(["a b.md", "a-b.md", "a/b.md", "A B.md"]).values())) == 4
