import pytest

from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions

FILES = {
    "pumps/Small.md": "# Seals\n\nChange the seal yearly.\n\n# Paint\n\nBlue.\n",
    "pumps/large.md": "# Seals\n\nChange the seal monthly.\n",
    "copy.md": "# Seals\n\nChange the seal monthly.\n",
}


def sources(payload):
    return sorted(excerpt["source"] for excerpt in payload["excerpts"])


@pytest.mark.parametrize("globs", ["pumps/*", "pumps", ["small.md", "./pumps/l*"]])
def test_only_the_chosen_sources_are_searched(project, globs):
    payload = project(FILES).consume("seal", QueryOptions(source=globs), why="copy/seals")
    assert sources(payload) == ["pumps/Small.md", "pumps/large.md"]
    assert payload["withheld"] == {"other_source": 1, "no_lexical_match": 1}
    assert (payload["considered"], payload["why"]["rule"]) == (4, "other_source")


def test_the_rule_appears_only_with_the_option(project):
    assert "other_source" not in project(FILES).consume("seal")["withheld"]


def test_a_glob_that_matches_nothing_is_named_as_the_cause(project):
    payload = project(FILES).consume("seal", QueryOptions(source="*.pdf"))
    assert payload["withheld"] == {"other_source": 4}
    assert "No source" in payload["note"]


@pytest.mark.parametrize("globs", [3, "", ["a", None], "a\\"])
def test_what_is_no_glob_is_refused(project, globs):
    with pytest.raises(OkfError, match="glob"):
        project(FILES).consume("seal", QueryOptions(source=globs))
