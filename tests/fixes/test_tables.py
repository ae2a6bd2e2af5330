"""The fixes `columns` and `header`, and `as table`."""

import textwrap

import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from okf_core import Project
from okf_core.model.errors import OkfError
from support.drawn import Sheet
from support.invariants import (
    assert_each_line_is_in_one_block,
    assert_origins_travel_with_their_text,
)
from support.pdfs import Text, heading, prose, stores_table, write_pdf

JOINED = "| Part | Least Most |\n| --- | --- |\n| Wick | 12 20 |"
PARTED = "| Part | Least | Most |\n| --- | --- | --- |\n| Wick | 12 | 20 |"
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
TYPED = "Part    Least Most\nWick    12    20\nLens    3     4\nOil     40    55\n"


def write(path, *tables, before=()):
    """Each table under a heading of its own, on a page of its own."""
    pages = [
        [heading(f"{n} Store {name}", 16), prose(4, n), table, prose(4, n + 4)]
        for n, (name, table) in enumerate(zip(["north", "south", "west"], tables, strict=False), 1)
    ]
    return write_pdf(path, [*before, *pages])


@pytest.fixture
def page(document, tmp_path):
    page = document(name=write(tmp_path / "a.pdf", stores_table()).name)
    assert PARTED in page.body
    return page


def tables(page):
    return [block for block in page.blocks if block["kind"] == "table"]


def test_columns_are_joined_and_parted_and_one_entry_holds_the_last_word(page):
    page.fix("columns", "Lens", value=[150])
    assert JOINED in page.body
    assert tables(page)[0]["columns"] == [150]
    assert_each_line_is_in_one_block(page.editor.workspace, page.analysis)
    assert_origins_travel_with_their_text(page.editor.workspace, page.analysis)
    page.fix("columns", "Oil", value=[260.04, 150])
    assert PARTED in page.body
    assert page.sidecar.read_text().count("[[fix]]") == 1
    assert 'columns = [150, 260]\nnames = ["Part", "Least", "Most"]' in page.sidecar.read_text()
    page.editor.undo(page.path)
    assert JOINED in page.body


@pytest.mark.parametrize(
    ("count", "opening"),
    [
        (0, "|  |  |\n| --- | --- |\n| Part | Least Most |\n| Wick"),
        (2, "| Part | Least Most |\n| --- | --- |\n| **Wick** | **12 20** |\n| Lens"),
    ],
)
def test_a_header_has_the_given_rows_whatever_the_columns(page, count, opening):
    page.fix("header", "Wick", value=count)
    page.fix("columns", "Wick", value=[150])
    assert opening in page.body
    assert tables(page)[0]["header_rows"] == count


def test_a_table_can_lose_its_first_line_and_keep_its_fixes_or_be_none_at_all(page):
    page.fix("columns", "Wick", value=[150])
    page.fix("as", "Part", value="caption")
    assert "Part Least Most\n\n|  |  |\n| --- | --- |\n| Wick | 12 20 |" in page.body
    assert not page.stale
    page.fix("as", "Part", until="Oil", value="paragraph")
    assert "Part Least Most Wick 12 20 Lens" in page.body
    assert page.sidecar.read_text().count("[[fix]]") == 1


def test_a_paragraph_in_the_middle_makes_two_tables_of_one(page):
    page.fix("as", "Lens", value="paragraph")
    assert [block["kind"] for block in page.blocks[2:5]] == ["table", "paragraph", "table"]
    assert page.body.count("Part") == 1


def test_lines_become_a_table_with_its_columns_in_one_step(document, tmp_path):
    lines = [Text(text, font="Courier") for text in TYPED.splitlines()]
    page = document(name=write(tmp_path / "a.pdf", lines).name)
    page.fix("columns", "Part", until="Oil", value=[110, 153])
    page.fix("header", "Part", value=1)
    assert PARTED in page.body


@pytest.mark.parametrize("name", ["a.txt", "a.rst"])
def test_plain_text_divides_at_characters(document, name):
    page = document(f"The stores are these.\n\n{TYPED}\nThat is all.\n", name)
    page.fix("columns", "Part", until="Oil", value=[6, 14])
    page.fix("header", "Part", value=1)
    assert f"these.\n\n{PARTED}" in page.body
    assert tables(page)[0]["columns"] == [6, 14]
    indented = textwrap.indent(TYPED, "       ")
    page.write(f"New words.\n\nThe stores are these.\n\n{indented}\nThat is all.\n")
    assert PARTED in page.body


def test_a_listing_in_plain_text_needs_no_last_line(document):
    page = document("The stores.\n\n" + textwrap.indent(TYPED, "    "), "a.txt")
    page.fix("columns", "    Wick", value=[10, 18])
    assert PARTED in page.body


def test_a_listing_in_markup_can_be_a_table(document):
    page = document(f"<p>The stores.</p>\n<pre>\n{TYPED}</pre>\n<p>The end.</p>", "a.html")
    page.fix("columns", "Part", until="Oil", value=[6, 14])
    page.fix("header", "Part", value=1)
    assert f"stores.\n\n{PARTED}" in page.body
    assert "```" not in page.body


@pytest.mark.parametrize(
    ("count", "wanted"),
    [
        (0, "|  |  |\n|---|--:|\n| Part | a\\|b |\n| kind | *tins* |\n| Oil | 4 |"),
        (2, "| Part | a\\|b |\n|---|--:|\n| **kind** | ***tins*** |\n| Oil | 4 |"),
    ],
)
def test_a_table_of_markup_takes_a_header_and_no_columns(document, count, wanted):
    page = document("| Part | a\\|b |\n|---|--:|\n|kind|*tins*|\n| Oil | 4 |\n")
    page.fix("header", "| Oil", value=count)
    assert page.body == wanted
    assert tables(page)[0]["header_rows"] == count
    with pytest.raises(OkfError, match="markup says"):
        page.fix("columns", "| Oil", value=[3])


@pytest.mark.parametrize(
    "table",
    [
        stores_table(),
        stores_table(lefts=(112, 240, 340)),  # It has moved.
        stores_table(lefts=(72, 130, 170)),  # The old edge would now part the figures.
        stores_table(more=[("Spare glass", "1", "2")]),
    ],
)
def test_edges_follow_their_columns_into_the_next_edition(page, table):
    page.fix("columns", "Wick", value=[150])
    write(page.path, table, before=[[heading("Foreword", 16), prose(9, 11)]])
    assert JOINED in page.body
    assert not page.stale


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ([Text("Part Least Most", above=12), *prose(3, 2)], "no table holds"),
        (stores_table(names=("Part", "Least", "Most"), extra="Price"), ""),
        (prose(4, 20), "its text is gone"),
    ],
)
def test_a_fix_that_no_longer_fits_is_reported_everywhere_and_can_be_deleted(page, table, why):
    page.fix("columns", "Wick", value=[150])
    write(page.path, table)
    assert "| Least Most" not in page.body
    (finding,) = page.stale
    assert why in finding.message
    with Project(page.path.parent) as project:
        assert [one["code"] for one in project.plan("a.pdf")["findings"]] == ["stale-fix"]
        assert [one["code"] for one in project.lint()["findings"]] == ["stale-fix"]
        assert [one["code"] for one in project.build()["notices"]] == ["stale-fix"]
    page.take(finding.fixes[-1])
    assert not page.sidecar.exists()


def test_all_tables_with_the_same_header_are_fixed_at_once(document, tmp_path):
    others = stores_table(lefts=(72, 130, 170)), stores_table(names=("Tool", "Least", "Most"))
    page = document(name=write(tmp_path / "a.pdf", stores_table(), *others).name)
    offer = page.fix("columns", "Wick", value=[150], like=True)
    assert offer.label == "Divide all 2 tables like this into 2 columns"
    assert [len(table["columns"]) for table in tables(page)] == [1, 1, 2]
    assert page.body.count(JOINED) == 2
    page.fix("header", "Wick", value=0)
    page.take(next(one for one in page.offers("Wick") if "1 other table" in one.label))
    assert [table["header_rows"] for table in tables(page)] == [0, 0, 1]
    assert not any("other table" in one.label for one in page.offers("Wick"))
    with pytest.raises(OkfError, match="No other table"):
        page.fix("header", "Tool", value=0, like=True)


def test_the_offers_at_a_word_join_and_start_columns(page):
    def take(label):
        line = page.line("Wick")
        offers = page.editor.offers(page.analysis, line, column=len("Wick 12 2"))
        page.take(next(offer for offer in offers if offer.label == label))

    take("Join the column of “20” with the one before")
    assert JOINED in page.body
    take("Start a column at “20”")
    assert PARTED in page.body
    take("Give this table 2 header rows")
    assert "| **Wick** |" in page.body


def test_a_table_that_goes_on_is_fixed_on_all_its_pages(document, tmp_path):
    rows = [(f"Crate {chr(65 + n % 26)}{n}", str(n), str(n + 1)) for n in range(52)]
    pages = [[prose(), stores_table(more=rows[:40])], [stores_table(more=rows[40:])]]
    page = document(name=write_pdf(tmp_path / "a.pdf", pages).name)
    page.fix("columns", "Crate Z51", value=[150])
    assert "| Crate A0 | 0 1 |" in page.body and "| Crate Z51 | 51 52 |" in page.body
    assert page.body.count("Least Most") == 1


def test_a_table_that_goes_on_can_lose_its_last_edge(document, tmp_path):
    rows = [[f"Crate {n}", "kept in the loft and in the\nshed by the pier"] for n in range(30)]
    long = Table([["Part", "Place"], *rows], repeatRows=1, style=GRID)
    SimpleDocTemplate(str(tmp_path / "b.pdf"), invariant=True).build([long])
    page = document(name="b.pdf")
    assert [table["continues"] for table in tables(page)] == [False, True]
    page.fix("columns", "Crate 12", value=[])
    assert [table["columns"] for table in tables(page)] == [[], []]


def test_the_command_line_and_python_store_the_same(page, okf):
    line = page.line("Wick") + 1
    status, report = okf("fix", "a.pdf", "columns", "150", "--line", line, "--json")
    assert (status, report["applied"]) == (
        0,
        "Divide the table at “Part Least Most” into 2 columns",
    )
    okf("fix", "a.pdf", "header", 0, "--line", line)
    okf("fix", "a.pdf", "as", "code", "--line", 2, "--end-line", 3)
    stored = page.sidecar.read_text()
    page.sidecar.unlink()
    with Project(page.path.parent) as project:
        assert project.fix("a.pdf", "columns", [150], line=line) == report
        project.fix("a.pdf", "header", 0, line=line)
        project.fix("a.pdf", "as", "code", line=2, end_line=3)
    assert page.sidecar.read_text() == stored


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("columns", "1e9", "--line", 7), "list of numbers"),
        (("columns", "nan", "--line", 7), "list of numbers"),
        (("columns", "12;14", "--line", 7), "commas"),
        (("columns", "20", "--line", 7), "outside the table"),
        (("columns", "150", "--line", 2), "No table holds"),
        (("header", "9", "--line", 7), "only 4 rows"),
        (("header", "one", "--line", 7), "whole number from 0"),
        (("as", "tabel", "--line", 7), "not a kind"),
        (("as", "table", "--line", 7, "--like"), "--like goes with"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(page, okf, arguments, words):
    status, output = okf("fix", "a.pdf", *arguments)
    assert (status != 0, words in output, page.sidecar.exists()) == (True, True, False)


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ('action = "columns"\ncolumns = [150]', None),
        ('action = "columns"\ncolumns = "150"', "list of numbers"),
        ('action = "columns"\ncolumns = [150]\nnames = ["Part"]', "Restore or delete both"),
        ('action = "header"', "needs a `header_rows`"),
        ('action = "as"\nkind = "tabel"', "Did you mean `table`"),
    ],
)
def test_an_entry_can_be_written_by_hand(page, entry, problem):
    page.sidecar.write_text(f'[[fix]]\ntext = "Lens 3 4"\n{entry}\n')
    assert problem in page.analysis.sidecar_error.message if problem else JOINED in page.body


def test_tables_side_by_side_keep_their_cells_when_they_are_given_their_edges(document, tmp_path):
    sheet = Sheet(tmp_path / "b.pdf")
    for left in (70, 300):
        sheet.canvas.grid([left, left + 60, left + 120], [712, 696, 680, 664])
    for row in ("Part Count Boat Crew", "Wick 12 Tern 4", "Lens 3 Gull 6"):
        for sheet.x, word in zip((74, 134, 304, 364), row.split(), strict=True):
            sheet.write(word)
        sheet.next_line(16)
    page = document(name=sheet.save().name)
    assert "| Wick | 12 |\n" in page.body
    (found,) = tables(page)
    page.fix("columns", "Wick", value=found["columns"])
    assert "| Wick | 12 | Tern | 4 |" in page.body


def test_text_stays_whole_over_an_edge_until_that_edge_is_moved(document, tmp_path):
    rows = [("Coal", "ten in summer and five later"), ("Rope", "5", "6")]
    page = document(name=write(tmp_path / "b.pdf", stores_table(more=rows)).name)
    first, second = tables(page)[0]["columns"]
    page.fix("columns", "Wick", value=[first + 9, second])
    assert "| Coal | ten in summer and five later |" in page.body
    page.fix("columns", "Wick", value=[first, second + 0.5])
    assert "| Coal | ten in summer | and five later |" in page.body
