"""Two people's fixes to one source, as real git merges them."""

import subprocess

import pytest

TEXT = "# Lamps\n\n" + "".join(
    f"{title}\n\nA few words on {title.lower()}.\n\n" for title in ("Oil", "Wicks", "Glass", "Soot")
)


@pytest.fixture
def merged(document, tmp_path):
    """Make each side's fixes from a common sidecar, and leave git's merge of them in its place."""

    def merge(ours, theirs, base=lambda _: None, flags=(), line_end="\n"):
        doc = document(TEXT)
        base(doc)
        common = doc.sidecar.read_text() if doc.sidecar.exists() else ""
        for name, change in (("base", lambda _: None), ("theirs", theirs), ("ours", ours)):
            doc.sidecar.write_text(common)
            change(doc)
            text = doc.sidecar.read_text() if doc.sidecar.exists() else ""
            (tmp_path / name).write_text(text, newline=line_end)
        command = ["git", "merge-file", "-p", *flags, "ours", "base", "theirs"]
        doc.sidecar.write_bytes(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
        return doc

    return merge


def split(*titles, comment=""):
    def change(doc):
        for title in titles:
            doc.fix("split", title)
        before, header, last = doc.sidecar.read_text().rpartition("[[fix]]")
        doc.sidecar.write_text(before + comment + header + last)

    return change


@pytest.mark.parametrize("flags", [(), ("--diff3",), ("--zdiff3",), ("--marker-size=12",)])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_advice_after_a_conflict_keeps_both_sides(merged, okf, flags, line_end):
    ours, theirs = (
        split("Wicks", comment="# Ours.\n"),
        split("Glass", "Soot", comment="# Theirs.\n"),
    )
    doc = merged(ours, theirs, split("Oil"), flags, line_end)
    conflict = doc.sidecar.read_bytes()
    assert "`okf fix FILE resolve`" in okf("plan", "a.md")[1]
    assert okf("fix", "a.md", "resolve")[0] == 0
    assert doc.outline == ["Lamps", "  Oil", "  Wicks", "  Glass", "  Soot"]
    text = doc.sidecar.read_bytes().decode()
    assert text.count("[[fix]]") == 4 and text.count("\n") == text.count(line_end)
    assert all(f"# {side}.{line_end}[[fix]]" in text for side in ("Ours", "Theirs"))
    assert okf("fix", "a.md", "undo")[0] == 0
    assert doc.sidecar.read_bytes() == conflict


def test_both_sides_may_have_made_the_sidecar(merged, okf):
    doc = merged(split("Oil", "Wicks"), split("Soot", "Oil"))
    assert okf("fix", "a.md.okf.toml", "resolve")[0] == 0
    assert doc.outline == ["Lamps", "  Oil", "  Wicks", "  Soot"]
    assert doc.sidecar.read_text().count("[[fix]]") == 3


def test_fixes_that_disagree_are_both_kept_and_told_of(merged, okf):
    ours, theirs = (lambda doc, t=title: doc.fix("title", "Lamps", title=t) for title in "AB")
    doc = merged(ours, theirs)
    assert "Both have a fix for 1 line" in okf("fix", "a.md", "resolve")[1]
    assert doc.outline == ["B"] and '"A"' in doc.sidecar.read_text()


def test_a_fix_that_one_side_took_back_stays_away_if_git_shows_the_base(merged, okf):
    doc = merged(
        split("Soot"), lambda doc: doc.fix("merge", "Wicks"), split("Oil", "Wicks"), ["--diff3"]
    )
    okf("fix", "a.md", "resolve")
    assert doc.outline == ["Lamps", "  Oil", "  Soot"]


def test_fixes_that_were_run_together_get_a_way_back(merged, okf):
    merged(split("Oil"), split("Soot"), flags=["--union"])
    assert "git checkout --merge" in okf("plan", "a.md")[1]
    assert "no-conflict" in okf("fix", "a.md", "resolve")[1]


@pytest.mark.parametrize("text", ["<<<<<<< a\n[[fix]]\n", "<<<<<<< a\n[\n=======\n>>>>>>> b\n"])
def test_a_conflict_that_cannot_be_read_is_left_alone(document, okf, text):
    doc = document(TEXT)
    doc.sidecar.write_text(text)
    assert okf("fix", "a.md", "resolve")[0] == 2
    assert doc.sidecar.read_text() == text
