"""`okf export --max-tokens`: passages for a vector store."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from okf_core import Bundle, OkfError, Project
from okf_core.workspace import Workspace, build
from support.commands import okf, write_files
from support.pdfs import heading, prose, write_pdf

HEADER = "| Cone | Degrees | Use |\n| --- | --- | --- |"
ROWS = [f"| C{n} | {1000 + n} | glaze number {n} |" for n in range(60)]
SENTENCES = [f"Shelf {n} holds {n * 7} pots of clay." for n in range(150)]


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    """A token for each character and two special ones. Like many, it truncates and pads."""
    padding = {"strategy": {"Fixed": 8}, "direction": "Right", "pad_to_multiple_of": None}
    spec = {
        "version": "1.0",
        "truncation": {"max_length": 8, "strategy": "LongestFirst", "stride": 0},
        "padding": padding | {"pad_id": 0, "pad_type_id": 0, "pad_token": "?"},
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["<", 1], "sep": [">", 2]},
        "model": {"type": "BPE", "vocab": {"?": 0, "<": 1, ">": 2}, "merges": [], "unk_token": "?"},
    }
    path = tmp_path_factory.mktemp("model") / "tokenizer.json"
    path.write_text(json.dumps(spec))
    assert len(Tokenizer.from_file(path).compile().encode("a" * 20)) == 8
    return path


def tokens(text):
    return len("".join(text.split())) + 2


@pytest.fixture
def export(tmp_path, tokenizer):
    def passages(text, limit, **options):
        write_files(tmp_path, {"a.md": text})
        with Workspace.open(tmp_path, jobs=1, **options) as workspace:
            build(workspace)
        with Bundle(tmp_path / "bundle") as bundle:
            return list(bundle.export(max_tokens=limit, tokenizer=tokenizer))

    return passages


def texts(passages):
    return [passage["text"] for passage in passages]


def cells(row):
    return [cell.strip() for cell in row.strip("|").split("|")]


def test_a_concept_that_fits_is_one_passage_with_all_its_keys(export, tmp_path):
    (passage,) = export("# Clay\n\nWedge it well.\n", 100)
    (concept,) = map(json.loads, okf("export", tmp_path / "bundle").stdout.splitlines())
    assert re.fullmatch("a/clay#[0-9a-f]{12}", passage["id"])
    added = {"id": passage["id"], "concept": "a/clay", "span": [0, 22], "tokens": 19}
    assert passage == concept | added


def test_the_command_prints_what_the_api_gives(export, tmp_path, tokenizer):
    passages = export(" ".join(SENTENCES), 100)
    done = okf("export", tmp_path / "bundle", "--max-tokens", 100, "--tokenizer", tokenizer)
    assert list(map(json.loads, done.stdout.splitlines())) == passages


def test_a_paragraph_is_cut_between_sentences_and_keeps_its_heading(export):
    first, *later = texts(export(f"# Shelves\n\n{' '.join(SENTENCES)}\n", 100))
    assert first.startswith("# Shelves\n\nShelf 0 ")
    assert all(re.fullmatch(r"Shelf .*clay\.", text) for text in later)
    assert " ".join([first, *later]) == f"# Shelves\n\n{' '.join(SENTENCES)}"


def test_a_cut_table_repeats_its_caption_and_header_and_cites_its_own_rows(export):
    lines = ["# Cones", "", "Table 1: Heat", "", *HEADER.split("\n"), *ROWS]
    passages = export("\n".join(lines), 200)
    assert len(passages) > 5
    assert [row for text in texts(passages) for row in text.split("\n") if row in ROWS] == ROWS
    for passage in passages[1:]:
        own = lines[passage["line"] - 1 : passage["end_line"]]
        assert passage["text"] == "\n".join(["Table 1: Heat", "", HEADER, *own])
        for text, units in zip(passage["text"].split("\n"), passage["source_units"], strict=True):
            assert [lines[unit["line"] - 1] for unit in units] == ([text] if text else [])


def test_a_caption_yields_to_the_rows(export):
    passages = export(f"Table 1: {'very ' * 12}hot\n\n{HEADER}\n" + "\n".join(ROWS), 100)
    assert all(text.startswith(HEADER) for text in texts(passages)[1:])


def test_each_part_of_a_long_row_stays_in_its_column_beside_its_key(export):
    row = f"| C6 | {' '.join(SENTENCES[:9])} | {'glaze ' * 40}|"
    rows = [cells(text.split("\n")[2]) for text in texts(export(f"{HEADER}\n{row}", 120))]
    assert {key for key, _, _ in rows} == {"C6"}
    for column in (1, 2):
        assert " ".join(own[column] for own in rows if own[column] != "…") == cells(row)[column]


def test_under_a_wide_header_each_value_keeps_the_name_of_its_column(export):
    table = [["Kiln", *(f"name{n}" for n in range(30))], ["---"] * 31]
    table += [[key, *(f"{key}{n}" for n in range(30))] for key in "xy"]
    found = []
    for text in texts(export("\n".join(f"| {' | '.join(row)} |" for row in table), 80)):
        if re.search("[xy]", text):
            names, _, (key, *values) = map(cells, text.split("\n"))
            assert values == [name.replace("name", key) for name in names[1:]]
            found += values
    assert found == table[2][1:] + table[3][1:]


def test_code_stays_fenced_and_struck_text_struck(export):
    code = "\n".join(f"fire({n})" for n in range(30))
    passages = export(f"# A\n\n```py\n{code}\n```\n\n# B\n\n~~{' '.join(SENTENCES[:9])}~~\n", 60)
    shapes = {"A": r"(# A\n\n)?```(py)?\n(fire\(\d+\)\n)+```", "B": r"(# B\n\n)?~~Shelf.*\.~~"}
    assert len(passages) > 8
    assert [p["text"] for p in passages if not re.fullmatch(shapes[p["title"]], p["text"])] == []


def test_a_number_in_unspaced_text_is_not_cut(export):
    passages = export("".join(f"窑温达到{n}度后保持" for n in range(123400, 123460)), 40)
    assert all(len(number) == 6 for text in texts(passages) for number in re.findall(r"\d+", text))


def test_a_heading_inside_a_concept_titles_its_passages(export):
    text = "".join(
        f"{h}\n\n{' '.join(SENTENCES[:9])}\n\n" for h in ("# A", "## B", "### C", "## D")
    )
    passages = export(text, 100, max_depth=1)
    paths = dict.fromkeys("/".join([*p["headings"], p["title"]]) for p in passages)
    assert [path.removeprefix("A/") for path in paths] == ["A", "A/B", "A/B/C", "A/D"]


def test_a_passage_of_a_pdf_has_its_own_page_and_boxes(tmp_path):
    pages = [[heading("1 Clay", bookmark=1), prose(4, 1)], [prose(4, 2)], [prose(4, 3)]]
    write_pdf(tmp_path / "a.pdf", pages)
    okf("build", tmp_path)
    with Project(tmp_path) as project, Bundle(tmp_path / "bundle") as bundle:
        lines = project.extract("a.pdf").split("\n")
        passages = list(bundle.export(max_tokens=64))
    assert list(dict.fromkeys(passage["page"] for passage in passages)) == [1, 2, 3]
    for passage in passages[1:]:
        assert passage["end_line"] - passage["line"] < 5
        cited = " ".join(lines[passage["line"] - 1 : passage["end_line"]])
        assert " ".join(passage["text"].split()) in cited
        assert all(unit["box"] for units in passage["source_units"] for unit in units)


@pytest.mark.parametrize("between", [" ", "\n\n", "\n- "])
def test_an_edit_changes_only_the_ids_near_it(export, between):
    before = {p["id"]: p["text"] for p in export(between.join(SENTENCES), 150)}
    edited = [*SENTENCES[:3], "One more sentence stands here now.", *SENTENCES[3:]]
    after = {p["id"]: p["text"] for p in export(between.join(edited), 150)}
    assert len(before) > 25
    assert 1 <= len(after.keys() - before.keys()) <= 3
    assert all(before[id] == after[id] for id in before.keys() & after.keys())


def test_passages_with_one_text_have_different_ids(export):
    passages = export("Wedge the clay well.\n\n" * 9, 20)
    assert len({passage["id"] for passage in passages}) == 9


SCRAPS = ["# ", "\n", "\n\n", " ", "| ", " |", f"\n\n{HEADER}\n", "\n```", "~~", "<sup>", "</sup>"]
SCRAPS += [
    "\n- ",
    "\n> ",
    "Table 1: ",
    "word ",
    "Stop. ",
    "窑温" * 9,
    "🔥",
    "f" * 70,
    "\\|",
    "[^1]",
]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


@given(st.lists(st.sampled_from(SCRAPS), min_size=20, max_size=80), st.integers(16, 90))
def test_no_passage_is_over_the_limit_and_no_letter_is_lost(scratch, tokenizer, scraps, limit):
    write_files(scratch, {"a.md": "---\ntype: Note\n---\n\n" + "".join(scraps)})
    with Bundle(scratch) as bundle:
        (concept,) = bundle.export()
        exact = list(bundle.export(max_tokens=limit, tokenizer=tokenizer))
        estimated = list(bundle.export(max_tokens=limit))
    assert all(p["tokens"] == tokens(p["text"]) for p in exact)
    for passages in (exact, estimated):
        own = [concept["text"][slice(*p["span"])] for p in passages]
        assert Counter(re.findall(r"\w", "".join(own))) == Counter(
            re.findall(r"\w", concept["text"])
        )
        for passage, text in zip(passages, own, strict=True):
            assert passage["tokens"] <= limit
            assert text in passage["text"]
            assert len(passage["source_units"]) == passage["text"].count("\n") + 1


@pytest.mark.parametrize("text", ["窑温", "🔥", "가마", "7", "3 ", "| ", "ไฟ", "\t."])
def test_the_estimate_allows_for_a_token_a_byte_outside_of_words(foreign, text):
    with Bundle(foreign({"a": "Start " + text * 200})) as bundle:
        passages = list(bundle.export(max_tokens=64))
    assert all(len(text.encode()) <= 62 for text in texts(passages)[1:])
    assert len(passages) > 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_tokens": 3}, "from 16"),
        ({"max_tokens": "256"}, "whole number"),
        ({"tokenizer": "a.md"}, "--max-tokens"),
        ({"max_tokens": 99, "tokenizer": "none.json"}, "There is no file"),
        ({"max_tokens": 99, "tokenizer": "a.md"}, "is no tokenizer.json"),
        ({"max_tokens": 99, "tokenizer": len}, "the path"),
    ],
)
def test_bad_options_are_refused_at_once(foreign, monkeypatch, options, words):
    monkeypatch.chdir(foreign({"a": "Text."}))
    with Bundle(".") as bundle, pytest.raises(OkfError, match=words):
        bundle.export(**options)
