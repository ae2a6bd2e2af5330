import pytest

from support.commands import okf_json
from support.pdfs import Text, heading, prose, write_pdf
from support.plans import findings, plan_of, text_of, titles

REFERENCES = {
    "list.txt": "Lamps\n  Wicks\n  Spare oil\nLenses\n  Prisms\n",
    "twin.md": "# Lamps\n\n## Wicks\n\n## Spare oil\n\n# Lenses\n\n## Prisms\n",
    "jats.xml": "<article><body><sec><title>Lamps</title><sec><title>Wicks</title></sec>"
    "<sec><title>Spare oil</title></sec></sec><sec><title>Lenses</title>"
    "<sec><title>Prisms</title></sec></sec></body></article>",
}


@pytest.mark.parametrize("name", REFERENCES)
def test_a_reference_feeds_findings_and_cuts_nothing(tmp_path, name):
    pages = [
        [
            heading("Lamps", 18),
            prose(),
            heading("Wicks"),
            prose(3, 1),
            Text("Spare oil"),
            prose(4, 2),
        ],
        [heading("Lenses", 18), prose(seed=3), heading("Shutters"), prose(seed=4)],
    ]
    path = write_pdf(tmp_path / "a.pdf", pages)
    (tmp_path / name).write_text(REFERENCES[name])
    plan = okf_json("plan", path, "--reference", tmp_path / name)
    assert titles(plan) == titles(plan_of(path)) == ["Lamps", "Wicks", "Lenses", "Shutters"]
    (missed,) = findings(plan, "missed-boundary")
    assert text_of(path).splitlines()[missed["line"] - 1] == "Spare oil"
    assert [finding["title"] for finding in findings(plan, "heading-not-found")] == ["Prisms"]
    assert plan["reference"] == [
        {"depth": 1, "found": 2, "missed": 0, "extra": 0},
        {"depth": 2, "found": 1, "missed": 2, "extra": 1},
    ]


def test_a_reference_tells_a_wrong_depth(tmp_path):
    page = [part for name in ("Lamps", "Wicks", "Fog") for part in (heading(name), prose())]
    (tmp_path / "list.txt").write_text("Lamps\n  Wicks\nFog\n")
    plan = plan_of(write_pdf(tmp_path / "a.pdf", [page]), reference=tmp_path / "list.txt")
    assert [finding["title"] for finding in findings(plan, "wrong-depth", "warning")] == ["Wicks"]
