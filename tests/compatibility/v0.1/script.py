"""A user's script against the API of 0.1, run in a copy of project/. Never edit this folder."""

import json

from okf_core import Bundle, OkfError, Project, Rejected, __version__

results = {"version": __version__}

with Bundle("out") as bundle:
    results["export"] = list(bundle.export())
    results["consume"] = bundle.consume("What makes celadon green?", k=1, why="notes/notes/clay")
    assert results["consume"]["excerpts"][0]["concept"] == "page/glazes/celadon"

with Project(".") as project:
    assert project.sources() == ["manual.pdf", "notes.md", "page.html"]
    assert "3.2 Cooling\n" in project.extract("manual.pdf")
    outlines = {
        source: [(s["depth"], s["title"]) for s in project.plan(source)["sections"] if s["depth"]]
        for source in project.sources()
    }
    assert outlines == {
        "manual.pdf": [
            (1, "1 Safety"),
            (1, "2 Loading"),
            (1, "3 Firing"),
            (2, "3.2 Cooling"),
            (1, "4 Faults"),
        ],
        "notes.md": [
            (1, "Notes"),
            (2, "Clay"),
            (3, "Porcelain"),
            (2, "Hand tools"),
            (3, "Sponges"),
            (2, "Words"),
            (3, "Term: leather-hard"),
            (3, "Term: greenware"),
        ],
        "page.html": [(1, "Glazes"), (2, "Celadon")],
    }, outlines
    assert "stale-fix" not in [finding["code"] for finding in project.lint()["findings"]]
    assert not project.consume("recycled")["excerpts"]
    results["build"] = project.build(force=False)
    assert (results["build"]["built"], results["build"]["notices"]) == (3, [])
    try:
        project.plan(project.root / "missing.pdf")
    except Rejected as error:
        assert isinstance(error, OkfError)
        results["error"] = {"code": error.code, "message": error.message}
    assert results["error"]["code"] == "not-found"

options = {"max_depth": 2, "max_section_bytes": None, "pdf_outline": None, "password": None}
with Project(".", reference="page-titles.txt", jobs=1, **options) as project:
    results["plan"] = project.plan("notes.md")
    results["lint"] = project.lint("notes.md", fix=False)

print(json.dumps(results))
