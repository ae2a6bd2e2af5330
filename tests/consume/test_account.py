import pytest

from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions, Withheld
from okf_core.workspace import Asker

LONG = "The pump stands in a cellar. " + "It is of no further interest to anyone. " * 8


def why(asker, question, concept, **options):
    return asker.consume(question, QueryOptions(**options), concept)["why"]


def test_each_rule_withholds_and_why_agrees_with_the_counts(project):
    asker = project(
        {
            "a.md": "".join(f"# A{n}\n\npump pump {n}\n\n" for n in range(4)),
            "b.md": f"# B\n\n{LONG}\n",
            "d.md": "# Pump\n\n# Tap\n\nWater.\n",
            "c.md": f"# B\n\n{LONG}\n",
        }
    )
    options = QueryOptions(k=3, strict_quota=True, budget=800)
    payload = asker.consume("pump", options)
    whys = {id: asker.consume("pump", options, id)["why"] for id, _ in asker.concepts()}
    assert {id: each["rule"] for id, each in whys.items()} == {
        "a/a0": None,
        "a/a1": None,
        "a/a2": "source_quota_exceeded",
        "a/a3": "below_cutoff",
        "b/b": "over_budget",
        "d/pump": "no_body",
        "d/tap": "no_lexical_match",
        "c/b": "duplicate",
    }
    assert payload["withheld"] == dict.fromkeys(set(Withheld) - {"not_current", "other_source"}, 1)
    rivals = {id: [rival["concept"] for rival in whys[id]["beaten_by"]] for id in whys}
    assert rivals["a/a2"] == rivals["c/b"] == ["b/b"]
    assert rivals["a/a3"] == ["a/a0", "a/a1", "a/a2"]


def test_why_shows_each_terms_share_and_what_is_missing(project):
    asker = project({"a.md": "# Pump\n\nOil the pump.\n\n# Gasket\n\nOil the pump gasket.\n"})
    found = why(asker, "oil pump gasket", "a/pump", k=1)
    assert (found["rank"], found["missing"]) == (2, ["gasket"])
    assert [share["term"] for share in found["matched"]] == ["pump", "oil"]
    assert {"title", "body", "phrase"} <= found["matched"][0]["evidence"].keys()
    assert sum(share["score"] for share in found["matched"]) == pytest.approx(found["score"], 0.01)


def test_why_ranks_a_concept_far_down_and_the_payload_stays_small(project):
    text = "".join(f"# S{n}\n\npump {'word ' * n}\n\n" for n in range(150))
    payload = project({"a.md": text}).consume("pump", why="a/s140")
    assert payload["why"]["rank"] == 141
    assert [miss["rank"] for miss in payload["nearest_misses"]] == [9, 10, 11, 12, 13]


def test_why_takes_a_path_or_the_end_of_an_id_and_suggests_on_a_typo(project):
    asker = project({"a.md": "# Gaskets\n\nText.\n"})
    for name in ("bundle/a/gaskets.md", "gaskets"):
        assert why(asker, "text", name)["concept"] == "a/gaskets"
    with pytest.raises(OkfError, match="Did you mean a/gaskets"):
        why(asker, "text", "a/gaskts")


def test_the_same_few_words_under_another_heading_are_no_duplicate(project, titles):
    text = "# Lib\n\n## open\n\n### Result\n\nA handle.\n\n## dup\n\n### Result\n\nA handle.\n"
    assert titles(project({"a.md": text}), "handle") == ["Result", "Result"]


@pytest.mark.parametrize(("question", "note"), [("zebra", "No concept"), ("?!", "no words")])
def test_a_question_that_matches_nothing_says_so(project, question, note):
    payload = project({"a.md": "# Pump\n\nText.\n"}).consume(question)
    assert (payload["excerpts"], payload["withheld"]) == ([], {"no_lexical_match": 1})
    assert note in payload["note"]


def test_status_withholds_and_staleness_does_not(foreign):
    concepts = {
        "old": ("status: deprecated", "The pump, as it was."),
        "new": ("status: draft", "The pump, as it may be."),
        "stale": ("stale_after: 2001-01-01", "The pump."),
    }
    with Asker.of_bundle(foreign(concepts)) as asker:
        payload = asker.consume("pump")
    (excerpt,) = payload["excerpts"]
    assert (excerpt["stale_after"], excerpt["source"], excerpt["line"]) == (
        "2001-01-01",
        "stale.md",
        6,
    )
    assert payload["withheld"] == {"not_current": 2}


def test_a_successor_is_delivered_for_what_it_supersedes(foreign):
    concepts = {
        "v1": ("status: deprecated\nsuperseded_by: v2.md", "The pump."),
        "v2": ("status: deprecated\nsuperseded_by: v3.md", "The machine."),
        "v3": "The device.",
        "loop": ("status: deprecated\nsuperseded_by: loop.md", "A pump again."),
    }
    with Asker.of_bundle(foreign(concepts)) as asker:
        payload = asker.consume("pump")
    assert [(e["concept"], e["supersedes"]) for e in payload["excerpts"]] == [("v3", "v1")]
    assert payload["withheld"] == {"no_lexical_match": 1, "not_current": 2}
