"""Keys that others added to a concept stay with its text, whatever becomes of its id."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.bundles import change, front_matter
from support.commands import write_files

OLD = "The old lamp burns whale oil, and must be trimmed every hour of the night."
NEW = "Visitors sign the book at the door."
MARK = "status: deprecated\n"


def section(title, text):
    return f"# {title}\n\n{text}\n\n"


def marked(bundle):
    """The text of each concept that has the mark, by its name."""
    texts = {path.relative_to(bundle).as_posix(): path.read_text() for path in bundle.rglob("*.md")}
    return {name: text.rstrip().rpartition("\n")[2] for name, text in texts.items() if MARK in text}


@pytest.fixture
def rebuild(project, bundle, build):
    """Mark the concept "Notes", then build these sources in place of its own."""
    write_files(project, {"guide.md": section("Notes", OLD)})
    build()
    change(bundle / "guide/notes.md", "\n---\n", f"\n{MARK}---\n")

    def run(files):
        (project / "guide.md").unlink()
        write_files(project, files)
        notices = build().notices
        assert build().written == 0
        return notices

    return run


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"guide.md": section("Notes", NEW) + section("Notes", OLD)}, "guide/notes_2.md"),
        ({"guide.md": section("Notes", NEW) + section("Remarks", OLD)}, "guide/remarks.md"),
        ({"guide.md": f"# Lamps\n\n#{section('Notes', OLD)}"}, "guide/lamps/notes.md"),
        ({"handbook.md": section("Notes", OLD)}, "handbook/notes.md"),
        ({"guide.md": section("Notes", OLD), "guide.txt": NEW}, "guide-md/notes.md"),
        ({"guide.md": section("Notes", NEW), "old.md": section("Notes", OLD)}, "old/notes.md"),
    ],
    ids=["namesake", "retitled", "adopted", "source renamed", "ids clash", "other source"],
)
@pytest.mark.parametrize("edited", [False, True])
def test_keys_follow_their_text(bundle, rebuild, files, name, edited):
    text = OLD.replace("night", "dark") if edited else OLD
    (notice,) = rebuild({source: words.replace(OLD, text) for source, words in files.items()})
    assert marked(bundle) == {name: text}
    assert notice.code == "keys-moved" and name in notice.message
    (link,) = (item["resource"] for item in front_matter(bundle / name)["sources"])
    assert text in ((bundle / name).parent / link).read_text()


@pytest.mark.parametrize(
    "text", [section("Notes", NEW), section("Notes", OLD) + section("Notes", NEW)]
)
def test_keys_stay_with_a_section_that_keeps_its_place(bundle, rebuild, text):
    assert rebuild({"guide.md": text}) == ()
    assert list(marked(bundle)) == ["guide/notes.md"]


@pytest.mark.parametrize(
    "text", [section("Visits", NEW), section("Notes", NEW) + section("Notes", "Shut the gate.")]
)
def test_keys_whose_text_is_gone_are_quoted_and_given_to_no_other(bundle, rebuild, text):
    (notice,) = rebuild({"guide.md": text})
    assert (notice.code, marked(bundle)) == ("keys-removed", {})
    assert notice.message.endswith(MARK.strip())


def test_a_later_namesake_inherits_nothing_from_a_deleted_one(project, bundle, build):
    write_files(project, {"guide.md": section("Notes", OLD) + section("Notes", NEW)})
    build()
    change(bundle / "guide/notes.md", "\n---\n", f"\n{MARK}---\n")
    write_files(project, {"guide.md": section("Notes", NEW.replace("door", "gate"))})
    assert [notice.code for notice in build().notices] == ["keys-removed"]
    assert marked(bundle) == {}


def test_a_moved_concept_still_leads_to_its_successor(bundle, rebuild):
    change(bundle / "guide/notes.md", MARK, f"{MARK}superseded_by: ../stairs/stairs.md\n")
    rebuild({"guide.md": f"# Lamps\n\n#{section('Notes', OLD)}"})
    assert front_matter(bundle / "guide/lamps/notes.md")["superseded_by"] == "/stairs/stairs.md"


TEXTS = [OLD, NEW, "Shut the gate.", "Ring the bell in fog.", "灯台の油を毎日足す。"]


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.permutations(TEXTS), st.lists(st.sampled_from(["#", "##"]), min_size=5, max_size=5))
def test_keys_follow_any_order_of_namesakes(tmp_path_factory, build, order, levels):
    folder = tmp_path_factory.mktemp("project")
    write_files(folder, {"guide.md": "".join(section("Notes", text) for text in TEXTS)})
    build(folder=folder)
    for path in folder.glob("bundle/guide/notes*.md"):
        text = path.read_text().rstrip().rpartition("\n")[2]
        change(path, "\n---\n", f"\nx-was: {text}\n---\n")
    shuffled = (f"{level} Notes\n\n{text}\n\n" for level, text in zip(levels, order, strict=True))
    write_files(folder, {"guide.md": "".join(shuffled)})
    build(folder=folder)
    paths = list(folder.glob("bundle/guide/**/notes*.md"))
    assert len(paths) == len(TEXTS)
    assert all(path.read_text().endswith(f"\n{front_matter(path)['x-was']}\n") for path in paths)
