from support.commands import okf
from support.pdfs import Text, heading, prose
from support.plans import findings, plan_of, plan_pdf, plan_text

CODE = "doubtful-aside"


def with_heads(heads):
    return [[Text(head, 8, y=40), Text("", y=70), prose(9, n)] for n, head in enumerate(heads)]


def test_a_head_that_says_something_of_its_own_can_be_brought_back(tmp_path):
    heads = ["Northern Lights Board"] * 6 + ["Rated unsafe"] * 2
    (finding,) = findings(plan_pdf(tmp_path, with_heads(heads)), CODE, "hint")
    assert (finding["page"], "only 2 pages" in finding["message"]) == (7, True)
    okf("fix", "sample.pdf", "keep", "--line", str(finding["line"]), cwd=tmp_path)
    assert findings(plan_of(tmp_path / "sample.pdf"), CODE) == []


def test_a_head_that_names_its_section_is_not_doubted(tmp_path):
    pages = with_heads(["Northern Lights Board"] * 6 + ["Fog signals"] * 2)
    pages[6].insert(2, heading("Fog signals"))
    plan = plan_pdf(tmp_path, pages)
    assert (len(plan["asides"]), findings(plan, CODE)) == (8, [])


def test_a_remark_among_the_contents_is_doubted(tmp_path):
    names = ["Lamps", "Lenses", "Fog signals", "Boats"]
    rows = [Text(f"{name} . . . . . . . . {n}", above=8) for n, name in enumerate(names, 2)]
    remark = "Never light anything while the inspector stands upon the gallery"
    rows.insert(2, Text(remark, above=8))
    pages = [[heading(name), prose(seed=n)] for n, name in enumerate(names)]
    (finding,) = findings(plan_pdf(tmp_path, [[heading("Contents"), rows], *pages]), CODE)
    assert remark in finding["message"]


def test_navigation_is_doubted_if_it_holds_sentences(tmp_path):
    sentence = (
        "<p>The keeper checks each lamp before dusk, and writes in the log all she finds.</p>"
    )
    page = "<nav><a href='/'>Home</a></nav><h1>Lamps</h1><p>Oil.</p><footer>{}</footer>"
    assert findings(plan_text(tmp_path, page.format("Copyright"), "a.html"), CODE) == []
    assert len(findings(plan_text(tmp_path, page.format(sentence * 2), "a.html"), CODE)) == 1
