import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okf_core.consume.index.database import Index
from okf_core.consume.payload.answer import Answer
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions
from okf_core.workspace import Asker, Workspace
from support.commands import okf_json

TEXTS = [
    "pump", "pumps and the pump house", "Pumpen", "水泵 pump", "",
    "Die Pumpe ist nicht in dem Haus und auch nicht auf der Wiese.",
]  # fmt: skip
STATES = st.dictionaries(
    st.sampled_from(["a/1", "a/2", "a/3", "b/1", "b/2"]), st.sampled_from(TEXTS)
)


def ask(bundle, question="pump"):
    """The concepts delivered, and the files that had to be opened."""
    opened = []
    with Asker.of_bundle(bundle, lambda done, total, name: opened.append(name)) as asker:
        return [excerpt["concept"] for excerpt in asker.consume(question)["excerpts"]], opened


def answers(*states):
    index, old = Index(), {}
    for state in states:
        changed = [Concept(id, "T", t, ((),), id[0]) for id, t in state.items() if old.get(id) != t]
        with index.writing():
            index.update(changed, old.keys() - state.keys())
        old = state
    with index.reading():
        payloads = [Answer(index, q, QueryOptions()).payload for q in ("pump", "Pumpe Haus", "泵")]
    index.close()
    return payloads


@given(st.lists(STATES, min_size=2, max_size=4))
def test_an_updated_index_answers_as_a_new_one_does(states):
    assert answers(*states) == answers(states[-1])


def test_only_changed_files_are_read_again(foreign):
    bundle = foreign({"a": "A pump.", "b": "A tap.", "c": "One more pump."})
    for path in bundle.iterdir():
        os.utime(path, (0, 0))
    assert ask(bundle) == (["a", "c"], ["a.md", "b.md", "c.md"])
    assert ask(bundle) == (["a", "c"], [])
    foreign({"b": "Pumps!"})
    (bundle / "a.md").unlink()
    assert ask(bundle) == (["b", "c"], ["b.md"])


def test_an_edit_of_the_same_size_in_the_same_instant_is_seen(foreign):
    assert ask(foreign({"a": "A pump."}))[0] == ["a"]
    assert ask(foreign({"a": "A lamp."}))[0] == []


@pytest.mark.parametrize("keep", [0, 4096])
def test_a_damaged_index_is_replaced(foreign, keep):
    bundle = foreign({"a": "A pump."})
    ask(bundle)
    (path,) = Path(os.environ["OKF_CACHE_DIR"]).rglob("*.sqlite")
    data = path.read_bytes()
    path.write_bytes(data[:keep] + b"x" * (len(data) - keep))
    assert ask(bundle)[0] == ask(bundle)[0] == ["a"]


def test_a_cache_that_cannot_be_written_is_done_without(foreign, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OKF_CACHE_DIR", str(tmp_path / "file"))
    assert ask(foreign({"a": "A pump."}))[0] == ["a"]


def test_processes_can_index_one_bundle_at_once(foreign):
    bundle = foreign({f"c{n}": f"Pump number {n}." for n in range(200)})
    with ThreadPoolExecutor() as pool:
        payloads = list(pool.map(lambda _: okf_json("consume", bundle, "pump 7"), range(3)))
    assert payloads[0]["considered"] == 200 and payloads == payloads[:1] * 3


def test_a_folder_without_concepts_is_no_bundle(tmp_path):
    (tmp_path / "notes.md").write_text("# Pump\n")
    with pytest.raises(OkfError, match="holds no concepts"):
        ask(tmp_path)


def test_a_project_follows_sources_that_come_and_go(project, tmp_path):
    asker = project({"a.md": "# Pump\n\nOne.\n"})
    assert asker.concepts() == [("a/pump", "Pump")]
    (tmp_path / "project/a.html").write_text("<h1>Pump</h1><p>Two.</p>")
    assert asker.concepts("PUMP") == [("a-html/pump", "Pump"), ("a-md/pump", "Pump")]
    (tmp_path / "project/a.md").unlink()
    (tmp_path / "project/broken.pdf").write_text("not a PDF")
    assert [(e["concept"], e["source"]) for e in asker.consume("pump")["excerpts"]] == [
        ("a/pump", "a.html")
    ]


def test_a_file_name_that_is_not_utf8_is_named(foreign):
    with pytest.raises(OkfError, match="Rename the file"):
        ask(foreign({"caf\udce9": "A pump."}))


def test_half_a_character_in_unsaved_text_stops_nothing(tmp_path):
    (tmp_path / "a.md").touch()
    with Workspace.open(tmp_path) as workspace, Asker.of_project(workspace) as asker:
        workspace.set_text(tmp_path / "a.md", "# Pump \ud83d\n\nOil it \ud83d.\n")
        assert asker.consume("oil")["excerpts"][0]["line"] == 1
