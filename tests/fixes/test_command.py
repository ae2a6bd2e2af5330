"""`okf fix`"""

import pytest

TEXT = "# Clay\n\nDig it up.\n\nWedge it well.\n\n# Glaze\n\nSieve it.\n"


@pytest.fixture(autouse=True)
def source(tmp_path):
    (tmp_path / "a.md").write_text(TEXT)


def sections(okf, name="a.md"):
    found = okf("plan", name, "--json")[1]["sections"]
    return [(section["title"], section["depth"]) for section in found]


def test_each_action_shows_in_the_plan(okf):
    assert okf("fix", "a.md", "split", "--line", 4, "--depth", 2)[0] == 0
    assert okf("fix", "a.md", "title", "Wedging", "--line", 5)[0] == 0
    assert okf("fix", "a.md", "depth", 3, "--line", 9)[0] == 0
    assert sections(okf) == [("Clay", 1), ("Wedging", 2), ("Glaze", 3)]
    status, report = okf("fix", "a.md", "set-aside", "--line", 7, "--end-line", 9, "--json")
    assert (status, report["sidecar"], report["sections"]) == (0, "a.md.okf.toml", 2)
    assert okf("fix", "a.md", "undo")[1].startswith("Undone: Set aside")
    assert len(sections(okf)) == 3
    okf("fix", "a.md", "redo")
    assert len(sections(okf)) == 2


def test_a_fix_reaches_the_bundle(okf, tmp_path):
    okf("fix", "a.md", "split", "--line", 5, "--title", "Wedging")
    okf("fix", "a.md", "set-aside", "--line", 3)
    assert okf("build", "--out", "out")[0] == 0
    assert "Wedge it well." in (tmp_path / "out/a/wedging.md").read_text()
    assert "Dig it" not in (tmp_path / "out/a/clay.md").read_text()


def test_offers_can_be_listed_and_chosen(okf):
    labels = [
        offer["label"] for offer in okf("fix", "a.md", "offers", "--line", 7, "--json")[1]["offers"]
    ]
    okf("fix", "a.md", "choose", labels.index("Demote “Glaze” to depth 2") + 1, "--line", 7)
    assert sections(okf) == [("Clay", 1), ("Glaze", 2)]


def test_a_line_of_minified_html_needs_a_column(okf, tmp_path):
    html = "<h1>Clay</h1><p>Dig it up.</p><h1>Glaze</h1><p>Sieve it.</p>"
    (tmp_path / "a.html").write_text(html)
    status, message = okf("fix", "a.html", "merge", "--line", 1)
    assert status == 2
    assert "ambiguous-line" in message
    okf("fix", "a.html", "merge", "--line", 1, "--column", html.index("Glaze") + 1)
    assert sections(okf, "a.html") == [("Clay", 1)]


def test_lint_reports_a_stale_fix_and_an_orphan(okf, tmp_path):
    okf("fix", "a.md", "merge", "--line", 7)
    (tmp_path / "a.md").write_text(TEXT.replace("Glaze", "Enamel"))
    status, report = okf("lint", "--json")
    assert (status, [(f["code"], f["line"]) for f in report["findings"]]) == (1, [("stale-fix", 7)])
    (tmp_path / "a.md").rename(tmp_path / "b.md")
    status, report = okf("lint", "--json")
    assert (status, [finding["code"] for finding in report["findings"]]) == (1, ["orphan-sidecar"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.md split", "needs --line"),
        ("a.md split --line 99", "no text on line 99"),
        ("a.md depth --line 7", "Give the value"),
        ("a.md depth two --line 7", "whole number"),
        ("a.md merge 3 --line 7", "takes no value"),
        ("a.md merge --line 7 --depth 2", "--depth goes with split"),
        ("a.md keep --line 7 --end-line 3", "before --line"),
        ("a.md keep --line 3 --end-line 99", "no text on line 99"),
        ("a.md dismiss no-boundary --line 1", "no no-boundary finding"),
        ("a.md choose 99 --line 1", "offers"),
        ("a.md undo", "nothing to undo"),
        ("b.md split --line 1", "no such file"),
    ],
)
def test_wrong_usage_says_what_is_wrong_and_stores_nothing(okf, tmp_path, arguments, words):
    status, message = okf("fix", *arguments.split())
    assert status == 2
    assert words in message
    assert not list(tmp_path.glob("*.toml"))


def test_the_document_s_title_reaches_concepts_indexes_and_skill(okf, tmp_path):
    (tmp_path / "a.md").write_text(f"---\ntitle: Draft 7\n---\n\n{TEXT}")
    okf("init")
    said = okf("fix", "a.md", "title", "Studio Notes")[1]
    assert said.startswith("Retitle the document “Draft 7” as “Studio Notes”")
    assert sections(okf) == [("Clay", 1), ("Glaze", 1)]
    assert okf("project")[0] == 0
    for name in ("index.md", "a/index.md", "a/clay.md", "a/glaze.md"):
        assert "Studio Notes" in (tmp_path / "bundle" / name).read_text()
    (skill,) = tmp_path.glob("skills/*/SKILL.md")
    assert "these documents: Studio Notes." in skill.read_text()


def test_the_document_s_title_and_fixes_on_its_first_line_leave_each_other_alone(okf, tmp_path):
    okf("fix", "a.md", "title", "Earth", "--line", 1)
    okf("fix", "a.md", "title", "Notes")
    assert sections(okf) == [("Earth", 1), ("Glaze", 1)]
    okf("fix", "a.md", "merge", "--line", 1)
    assert sections(okf) == [("Notes", 0), ("Glaze", 1)]
    okf("fix", "a.md", "title", "Studio Notes", "--line", 3)
    okf("fix", "a.md", "split", "--line", 1)
    assert okf("plan", "a.md", "--json")[1]["title"] == "Studio Notes"
    assert (tmp_path / "a.md.okf.toml").read_text().count("[[fix]]") == 1


def test_retitling_the_heading_that_says_the_document_s_title_retitles_both(okf, tmp_path):
    (tmp_path / "a.md").write_text(f"---\ntitle: Clay\n---\n\n{TEXT}")
    okf("fix", "a.md", "title", "Glazes", "--line", 11)
    assert okf("plan", "a.md", "--json")[1]["title"] == "Clay"
    okf("fix", "a.md", "title", "Stoneware", "--line", 5)
    assert okf("plan", "a.md", "--json")[1]["title"] == "Stoneware"
