"""Codes match whole, and "Table 8" finds the table before its mentions."""

import pytest

from okf_core.model.payload import QueryOptions
from support.pdfs import Text, heading, prose, write_pdf

LONG = "The pump house stands at the lower end of the orchard, by the pond. " * 5


def sections(**bodies):
    return {"a.md": "".join(f"# {title}\n\n{body}\n\n" for title, body in bodies.items())}


@pytest.mark.parametrize("written", ["KQ-7350", "KQ7350", "KQ 7350", "KQ_7350"])
@pytest.mark.parametrize("asked", ["KQ-7350", "kq7350", "KQ 7350", "kq 7350"])
def test_a_code_beats_its_halves(project, titles, written, asked):
    halves = {f"Half{'abc'[n]}": f"Order KQ-41{n} with a KQ seal for bay 7350." for n in range(3)}
    asker = project(sections(**halves, Whole=f"{LONG}Its number is {written}."))
    assert titles(asker, asked)[0] == "Whole"


@pytest.mark.parametrize("written", ["0x40004400", "0x4000 4400", "0x4000_4400"])
@pytest.mark.parametrize("asked", ["0x40004400", "0x4000 4400", "0X4000_4400"])
def test_an_address_matches_however_it_is_grouped(project, titles, written, asked):
    asker = project(sections(Near="0x4000 4800 and 0x5000 4400", Right=f"{LONG}At {written}."))
    assert titles(asker, f"what is at {asked}")[0] == "Right"


@pytest.mark.parametrize(("written", "asked"), [("A-1-2", "A12"), ("100 200", "100200")])
def test_two_numbers_are_not_one(project, titles, written, asked):
    assert titles(project(sections(One=f"It is {written}.")), asked) == []


def test_a_part_number_finds_its_kinds(project, titles):
    asker = project(sections(Kind="The MAX232A.", Other="The MAX2321."))
    assert titles(asker, "MAX232") == ["Kind"]


MANUAL = f"""# 4 Care

See Table 8, Figure 3 and section 4.2. Table 8 has the torques, Figure 3 the parts, and
section 4.2 the oil. Section 4.2 matters, as do Appendix B and clause 5.

## 4.1 Bolts

{LONG}

Table 8: Values

| Part | Nm |
| --- | --- |
| bolt | 5 |

## 4.2 Gears

{LONG}

## 4.3 Views

{LONG}

Figure 3. An exploded view

# 5 Storage

## 5.1 Winter

{LONG}

# Appendix B: Makers

{LONG}
"""


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("Table 8", "4.1 Bolts"),
        ("What torques does table 8 give?", "4.1 Bolts"),
        ("Figure 3", "4.3 Views"),
        ("fig. 3b", "4.3 Views"),
        ("section 4.2", "4.2 Gears"),
        ("What does § 4.2 say about oil?", "4.2 Gears"),
        ("clause 5", "5.1 Winter"),
        ("appendix b", "Appendix B: Makers"),
        ("Table 9", "4 Care"),
    ],
)
def test_the_thing_comes_before_its_mentions(project, titles, question, title):
    assert titles(project({"a.md": MANUAL}), question)[0] == title


def test_the_excerpt_is_the_table_and_not_a_mention_in_the_same_section(project):
    mentions = "\n\n".join(f"See Table 8, since Table 8 has case {n}." for n in range(200))
    table = "Table 8: Values\n\n| Part | Nm |\n| - | - |\n| bolt | 5 |"
    text = f"# T\n\n{mentions}\n\n{table}\n\n{mentions}"
    best = project({"a.md": text}).consume("Table 8", QueryOptions(budget=900))["excerpts"][0]
    assert "| bolt | 5 |" in best["text"] and "Table 8: Values" in best["text"]


def test_a_page_is_found_by_its_printed_number_and_then_by_its_place(project, tmp_path):
    asker = project({"notes.md": "# Notes\n\nSee page 12, and page 3. Page 12 is good."})
    pages = [
        [heading(f"Topic {'abcd'[n]}"), *prose(12, n), Text(str(10 + n), x=300, y=770)]
        for n in range(4)
    ]
    write_pdf(tmp_path / "project/a.pdf", pages)
    for question, page in ("What is on page 12?", 3), ("p. 2", 2):
        assert asker.consume(question)["excerpts"][0]["page"] == page
