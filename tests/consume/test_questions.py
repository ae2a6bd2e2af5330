import json

import pytest

from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions
from okf_core.model.preview import SourcePosition
from support.commands import okf, okf_json, write_files
from support.pdfs import Text, heading, prose, write_pdf

MANUAL = (
    "# Pumps\n\nOil the pump weekly.\n\nGaskets\n\nReplace gaskets yearly.\n\n"
    "# Taps\n\nTurn taps.\n"
)


def lines(*pairs):
    return "".join(json.dumps({"question": q, "gold": gold}) + "\n" for q, gold in pairs)


def at(line, source="a.md"):
    return [{"source": source, "line": line}]


@pytest.mark.parametrize(
    "gold",
    [
        at(3),
        at(3, "./a.md"),
        [{"concept": "a/pumps"}],
        ["a/pumps"],
        [{"source": "a.md", "anchor": {"text": "oil THE\npump"}}],
    ],
)
def test_gold_is_a_line_a_concept_or_an_anchor(project, gold):
    (verdict,) = project({"a.md": MANUAL}).judge(lines(("oil", gold)))
    assert (verdict.outcome, verdict.label, verdict.concept) == ("hit", "rank 1", "a/pumps")


def test_each_line_gets_its_own_verdict(project):
    text = lines(("oil", at(11)), ("oil", at(99)), ("zebra", []), ("oil", []), ("oil", at(0)))
    verdicts = project({"a.md": MANUAL}).judge(f'\ufeff{text}\n{{"question": \r\n[]')
    assert [(verdict.line, verdict.outcome) for verdict in verdicts] == [
        (1, "miss"), (2, "absent"), (3, "hit"), (4, "miss"), (5, "invalid"), (7, "invalid"),
        (8, "invalid"),
    ]  # fmt: skip
    assert "no_lexical_match" in verdicts[0].message and verdicts[0].gold == SourcePosition(
        "a.md", 11, 1
    )


def test_a_gold_line_outside_the_delivered_passage_is_a_miss(project):
    text = "# Long\n\nA gasket.\n\n" + "Nothing to see here.\n\n" * 200
    asker = project({"a.md": text})
    (verdict,) = asker.judge(lines(("gasket", at(301))), QueryOptions(budget=800))
    assert (verdict.outcome, verdict.rank, verdict.label) == ("miss", 1, "missed: rank 1, cut")


def test_a_saved_question_follows_a_fix_and_an_edit(project, tmp_path):
    asker, folder = project({"a.md": MANUAL}), tmp_path / "project"
    path = folder / "questions.jsonl"
    okf("fix", folder / "a.md", "split", "--line", 5, "--depth", 1)
    asker.save_question(path, "When do I replace gaskets?", "a/gaskets")
    assert asker.judge(path.read_text())[0].concept == "a/gaskets"
    (folder / "a.md.okf.toml").unlink()
    (folder / "a.md").write_text("New words.\n\n" + MANUAL.replace("gaskets ", "*gaskets*\n"))
    assert asker.judge(path.read_text())[0].concept == "a/pumps"
    (folder / "a.md").write_text(MANUAL.replace("yearly", "never"))
    assert asker.judge(path.read_text())[0].outcome == "absent"


@pytest.mark.parametrize(
    ("answer", "text", "outcome"),
    [
        ("at 5 V", "Run it\nAT **5** V.", "hit"),
        ("storage", "Run it in stor-age.", "hit"),
        ("VDD is 10^6", "Run it: V<sub>DD</sub>[^1] is 10<sup>6</sup>.", "hit"),
        ("−5 V", "Run it at -5 V.", "hit"),
        ("五度", "Run 温度は五度です。", "hit"),
        ("5 V", "Run it at 15 V.", "absent"),
        ("5 V", "Run it at 1.5 V.", "absent"),
        ("5 V", "Run it at -5 V.", "absent"),
        ("at 15", "Run it at 1 5.", "absent"),
        ("at 106", "Run it at 10⁶.", "absent"),
        ("at ≤ 5", "Run it at ≥ 5.", "absent"),
        ("safe", "Run it unsafely.", "absent"),
        ("?", "Run it?", "invalid"),
    ],
)
def test_an_answer_is_whole_words_and_whole_numbers(project, answer, text, outcome):
    asker = project({"a.md": f"# Pumps\n\n{text}\n"})
    (verdict,) = asker.judge(lines(("run", [{"source": "a.md", "answer": answer}])))
    assert verdict.outcome == outcome


def test_a_saved_answer_passes_only_while_the_payload_holds_it(project, tmp_path):
    text = "# Long\n\nA gasket.\n\n" + "Nothing to see here.\n\n" * 200 + "Use 40 Nm\n\nat most.\n"
    asker, source = project({"a.md": text}), tmp_path / "project/a.md"
    saved, _ = asker.with_question("", "gasket", "a/long", "40 Nm\nat most")
    assert json.loads(saved)["gold"] == [{"source": "a.md", "answer": "40 Nm at most"}]
    (cut_off,) = asker.judge(saved, QueryOptions(budget=800))
    assert cut_off.outcome == "miss" and "without the answer's words" in cut_off.message
    edits = {
        ("A gasket", "Fit the gasket"): "hit",
        ("at most", "# at most"): "miss",
        ("40 Nm", "45 Nm"): "absent",
    }
    for (old, new), outcome in edits.items():
        source.write_text(text.replace(old, new))
        assert asker.judge(saved)[0].outcome == outcome
    with pytest.raises(OkfError, match="doesn't hold these words"):
        asker.with_question("", "gasket", "a/long", "40 Nm")


def test_each_sentence_item_and_row_can_be_the_answer(project):
    text = "# A\n\nSee p. 4 of\n[it](b.md). Oil it.\n\n- One\n- Two\n\n"
    asker = project({"a.md": f"{text}| Part | Nm |\n|-|-|\n| M8 | 25 |"})
    found = asker.sentences("a/a")
    assert found[1:] == ["Oil it.", "- One", "- Two", "Part | Nm", "M8 | 25"]
    for answer in found:
        assert asker.judge(asker.with_question("", "oil", "a/a", answer)[0])[0].outcome == "hit"


def test_an_anchor_is_not_inherited_by_a_lookalike(project, tmp_path):
    parts = [f"# {name}\n\nNot supported.\n\n" for name in ("Linux hosts", "Windows", "Older Macs")]
    asker, path = project({"a.md": "".join(parts)}), tmp_path / "questions.jsonl"
    asker.save_question(path, "supported?", "a/windows")
    assert asker.judge(path.read_text())[0].concept == "a/windows"
    (tmp_path / "project/a.md").write_text(parts[0] + parts[2])
    assert asker.judge(path.read_text())[0].outcome == "absent"


def test_saving_keeps_the_other_lines_and_adds_to_a_known_question(project, tmp_path):
    asker, path = project({"a.md": MANUAL}), tmp_path / "questions.jsonl"
    old = b'\xef\xbb\xbf{"question":"oil",  "gold":[], "id":"q2"}\r\nnot JSON'
    path.write_bytes(old)
    for concept in ("a/pumps", "a/taps", "a/taps"):
        assert asker.save_question(path, 'Was "ölen"?', concept).line == 3
    added = path.read_bytes().removeprefix(old + b"\r\n")
    assert added.endswith(b"\r\n") and json.loads(added)["id"] == "q3"
    assert len(json.loads(added)["gold"]) == 2


def test_a_heading_without_text_cannot_be_an_answer(project, tmp_path):
    with pytest.raises(OkfError, match="no text of its own"):
        project({"a.md": "# A\n\n## B\n\nText.\n"}).save_question(tmp_path / "q", "a?", "a/a")


def test_the_page_leads_from_each_line_to_its_source(project):
    rows = "".join(f"| bolt{n} | {n} |\n" for n in range(300))
    text = f"# Bolts\n\n| Part | Nm |\n| --- | --- |\n{rows}"
    page = project({"a.md": text}).page("bolt200\n# *x*", QueryOptions(budget=900), "a/bolts")
    places = dict(zip(page.text.splitlines(), page.places, strict=True))
    assert page.text.startswith("# bolt200 # \\*x\\*\n")
    assert places["> | bolt200 | 200 |"] == SourcePosition("a.md", 205, 1)


def test_the_preview_names_the_words_as_the_excerpt_writes_them(project):
    preview = project({"a.md": MANUAL}).preview("Is the pump oiled?")
    assert preview.terms == (("Pumps", "Oil", "pump"),)


def test_eval_reports_absent_gold_apart_from_misses(tmp_path):
    questions = lines(
        ("oil", at(3)), ("turn taps oil", at(3)), ("oil", at(11)), ("oil", at(3, "b.md")), ("x", [])
    )
    write_files(tmp_path, {"a.md": MANUAL, "questions.jsonl": questions.encode("utf-16")})
    okf("build", cwd=tmp_path)
    result = okf_json("eval", "bundle", "questions.jsonl", cwd=tmp_path)
    assert [(result[f"hit@{n}"]["count"], result[f"hit@{n}"]["of"]) for n in (1, 8, 50)] == [
        (1, 3), (2, 3), (2, 3),
    ]  # fmt: skip
    assert (result["mrr"], result["nothing_expected"]["count"]) == (0.5, 1)
    assert result["largest_source"] == {"source": "a.md", "count": 4, "of": 4, "share": 1}
    assert [absent["line"] for absent in result["absent_gold"]] == [4]
    printed = okf("eval", "bundle", "questions.jsonl", cwd=tmp_path).stdout
    assert "questions.jsonl:4: No concept comes from b.md." in printed and "2 of 3" in printed


def on_page(page, **others):
    return [{"source": "b.pdf", "page": page, **others}]


@pytest.fixture
def paged(project, tmp_path):
    """Pumps runs from page 1 to page 4, past a blank page 2. Taps starts on page 4."""
    asker = project({"a.md": MANUAL})
    pages = [
        [heading("1 Pumps", 16, 1), Text("Grease the impeller."), prose(40, 1)],
        [],
        [prose(40, 2)],
        [prose(5, 3), heading("2 Taps", 16, 1), Text("Turn the spigot gently.")],
    ]
    write_pdf(tmp_path / "project/b.pdf", pages)
    return asker


def test_a_page_is_hit_by_an_excerpt_that_has_text_on_it(paged):
    text = lines(*(("impeller", on_page(page)) for page in range(1, 6)), ("spigot", on_page(3)))
    whole, cut = paged.judge(text), paged.judge(text, QueryOptions(budget=1000))
    assert [v.outcome for v in whole] == ["hit", "absent", "hit", "hit", "absent", "miss"]
    assert [v.outcome for v in cut] == ["hit", "absent", "miss", "miss", "absent", "miss"]
    assert "without text of page 3" in cut[2].message and "only that text" in whole[2].message
    assert whole[0].gold.line == 1 < whole[2].gold.line < whole[3].gold.line


@pytest.mark.parametrize(
    ("gold", "outcome", "shows"),
    [
        (on_page(4, concept="b/1-pumps"), "miss", None),
        (on_page(4, line=2), "miss", None),
        (on_page(4, anchor="Grease the impeller"), "miss", None),
        (on_page(4, answer="Grease the impeller"), "miss", None),
        (on_page(1, anchor="Turn the spigot"), "hit", "concept"),
        (on_page(4, line=None), "hit", "page"),
        (on_page(4, line=0), "invalid", None),
        *((on_page(page), "invalid", None) for page in (0, True, "4", 4.5)),
        ([{"source": "a.md", "page": 1}], "absent", None),
    ],
)
def test_a_page_counts_only_alone_and_in_a_source_with_pages(paged, gold, outcome, shows):
    (verdict,) = paged.judge(lines(("spigot", gold)))
    assert (verdict.outcome, verdict.shows) == (outcome, shows)


def test_eval_says_which_figures_show_that_the_answer_came(paged, tmp_path):
    def evaluate(*pairs):
        (folder / "asked.jsonl").write_text(lines(*pairs))
        command = ("eval", "bundle", "asked.jsonl")
        return okf_json(*command, cwd=folder), okf(*command, cwd=folder).stdout

    folder, grease = tmp_path / "project", {"source": "b.pdf", "answer": "Grease the impeller"}
    okf("build", cwd=folder)
    result, printed = evaluate(("spigot", on_page(4)))
    assert result["shows"] == {
        "hit@1": ["page"], "hit@8": ["page"], "hit@50": ["concept"], "mrr": ["page"],
    }  # fmt: skip
    assert "hit@1, hit@8 and MRR show only that text of the right page came" in printed
    assert "hit@50 shows only that the right concept was ranked." in printed

    # The second is a hit by its page, which must not count as its answer.
    result, printed = evaluate(("impeller", [grease]), ("spigot", [grease, *on_page(4)]))
    assert (result["hit@1"]["count"], result["shows"]["hit@1"]) == (2, ["answer", "page"])
    assert result["by_gold"]["answer"]["hit@8"] == {"count": 1, "of": 2, "share": 0.5}
    assert [one["shows"] for one in result["results"]] == ["answer", "page"]
    assert "hit@8 1 of 2: they show that the answer's own words came." in printed
