from collections import Counter

import pytest

from okf_core.model.payload import QueryOptions
from okf_core.workspace import Asker, Workspace
from support.overview import write_overview_set

NONE, STRICT = QueryOptions(source_quota=None), QueryOptions(strict_quota=True)


def sections(count, text):
    return "".join(f"# Part {n}\n\n{text} number{n}\n\n" for n in range(count))


def sources(payload):
    return Counter(excerpt["source"] for excerpt in payload["excerpts"])


@pytest.mark.parametrize("seed", [1, 2])
def test_the_default_recovers_what_an_overview_crowds_out(tmp_path, seed):
    text = (write_overview_set(tmp_path, seed) / "questions.jsonl").read_text()
    with Workspace.open(tmp_path / "sources") as workspace, Asker.of_project(workspace) as asker:
        lost, strict, default = (
            {verdict.line for verdict in asker.judge(text, options) if not verdict.place}
            for options in (NONE, STRICT, QueryOptions())
        )
    recovered = lost - strict
    assert len(lost) >= 20
    assert len(recovered) >= len(lost) / 2
    assert len(recovered - default) >= 0.9 * len(recovered)


def test_a_strict_quota_passes_places_on_and_tops_up(project):
    others = {f"{name}.md": f"# {name}\n\nA pump, with many other words." for name in "bcd"}
    payload = project({"a.md": sections(200, "pump pump"), **others}).consume("pump", STRICT)
    assert sources(payload) == {"a.md": 5, "b.md": 1, "c.md": 1, "d.md": 1}
    assert payload["withheld"] == {"source_quota_exceeded": 3, "below_cutoff": 192}


def test_only_a_strict_quota_yields_to_a_weak_rival(project):
    others = {f"{name}.md": f"# {name}\n\nA pump." for name in "bcdefgh"}
    asker = project({"a.md": sections(9, "pump gasket torque"), **others})
    assert sources(asker.consume("pump gasket torque")) == {"a.md": 8}
    assert sources(asker.consume("pump gasket torque", STRICT))["a.md"] == 2


def test_the_quota_can_be_set(project):
    asker = project({"a.md": sections(9, "pump pump"), "b.md": sections(9, "pump with more words")})
    options = QueryOptions(k=5, source_quota=3, strict_quota=True)
    assert sources(asker.consume("pump", options)) == {"a.md": 3, "b.md": 2}


def test_one_document_gets_the_same_payload_whatever_the_quota(project):
    asker = project({"a.md": sections(12, "pump")})
    assert len(asker.consume("pump")["excerpts"]) == 8
    assert asker.consume("pump") == asker.consume("pump", NONE) == asker.consume("pump", STRICT)
