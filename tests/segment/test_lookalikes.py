"""Lines that are set like headings and are none, and headings that look like something else."""

import pytest

from support.pdfs import SENTENCE, Rule, Text, heading, prose
from support.plans import outline, plan_pdf, titles

BOLD = "Helvetica-Bold"
NAMES = ["Lamps", "Lenses", "Fog signals"]


def sections(size=10, names=NAMES):
    return [part for n, name in enumerate(names) for part in (heading(name, size), prose(seed=n))]


def row(y, label, *cells):
    return [Text(label, y=y), *(Text(c, x=380 + 70 * n, y=y) for n, c in enumerate(cells))]


def test_the_label_of_a_group_of_rows_is_no_heading(tmp_path):
    statement = [
        row(100, "", "3/25/2023", "3/19/2022"),
        Text("Running costs", 10, BOLD, y=120),
        row(134, "Oil and wicks", "1,944", "4,273"),
        row(148, "Wages", "590", "555"),
        Text("New works", 10, BOLD, y=172),
        row(186, "Towers and piers", "(581)", "(522)"),
        row(200, "Boats", "19", "3"),
    ]
    assert titles(plan_pdf(tmp_path, [sections(), statement])) == NAMES


def test_the_numbered_rows_of_an_index_of_exhibits_are_no_headings(tmp_path):
    rows = [
        [
            Text(f"4.{n} Deed of the lighthouse on the northern", y=80 + 44 * n),
            Text("rock between the keeper and the board", x=90),
            Text(f"{n}/17/2020", x=440, y=80 + 44 * n),
        ]
        for n in range(1, 6)
    ]
    assert titles(plan_pdf(tmp_path, [sections(), rows])) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "w0 = 2 f / fs",
        "Notes to Table 3",
        "Lenses (continued)",
        "V3.1 2021/4/14 Keeper",
        "Ann Keeper1,2,* and Bo Pilot3",
    ],
)
def test_what_the_words_rule_out_is_no_heading_in_any_type(tmp_path, text):
    pages = [sections(14), [prose(seed=5), heading(text), prose(seed=6)]]
    assert titles(plan_pdf(tmp_path, pages)) == NAMES


def test_the_authors_of_a_paper_are_no_heading(tmp_path):
    first = [heading("On the Keeping of Lights", 18), heading("Ann Reed and Tom Hale", 12)]
    first += [prose(2), *sections(12, ["Abstract", "1 Lamps", "2 Lenses"])]
    assert titles(plan_pdf(tmp_path, [first])) == ["Abstract", "1 Lamps", "2 Lenses"]


def test_notes_to_accounts_are_headings_but_remarks_are_not(tmp_path):
    names = ["Note 1 – Policies", "Note 2 – Leases", "Note 3 – Debt"]
    remarks = [Text(f"Note {n}. Measured at dusk", above=8) for n in (1, 2)]
    plan = plan_pdf(tmp_path, [[*sections(10, names), *remarks, prose(seed=7)]])
    assert outline(plan) == [(1, name) for name in names]
    assert "continues Note 1" in plan["sections"][-2]["reason"]


def test_a_heading_in_the_margin_is_parted_from_the_text_beside_it(tmp_path):
    page = []
    for n, name in enumerate(NAMES):
        y = 100 + 120 * n
        page += [Text(name, 14, BOLD, x=40, y=y), Text(f"At dusk {SENTENCE[:56]}.", x=160, y=y)]
        page += prose(4, seed=n, words=12, x=160)
    assert titles(plan_pdf(tmp_path, [page])) == NAMES


@pytest.mark.parametrize("text", ["Lenses - Control", "Lenses, contacts", "Lenses (Content)"])
def test_only_the_word_continued_says_that_a_heading_is_repeated(tmp_path, text):
    pages = [sections(14), [prose(seed=5), heading(text), prose(seed=6)]]
    assert titles(plan_pdf(tmp_path, pages)) == [*NAMES, text]


def test_a_short_clause_among_long_ones_is_no_heading(tmp_path):
    clauses = [
        [Text(f"10.{n} Deed of the lighthouse on the northern rock", above=14), *prose(2, n)]
        if n == 4
        else [Text(f"10.{n} {SENTENCE[:-1]} and", above=14), *prose(3, n)[1:]]
        for n in range(1, 9)
    ]
    assert titles(plan_pdf(tmp_path, [sections(14), clauses])) == NAMES


def test_the_works_in_a_list_of_references_are_no_headings(tmp_path):
    works = [
        [Text(f"{n}. A History of {name}", 12, "Helvetica-Oblique", above=14), *prose(2, n)]
        for n, name in enumerate(NAMES, 1)
    ]
    pages = [sections(14), [heading("References"), *works]]
    assert titles(plan_pdf(tmp_path, pages)) == [*NAMES, "References"]


def test_an_appendix_that_names_what_it_belongs_to_is_no_sentence(tmp_path):
    names = [f"Appendix {letter} to Part 7 - Forms for the keeper" for letter in "ABC"]
    assert titles(plan_pdf(tmp_path, [sections(14), sections(10, names)])) == [*NAMES, *names]


def test_lemmas_and_proofs_open_no_sections(tmp_path):
    page = [heading("1 Lamps")]
    for n, label in enumerate(["Lemma 1.1.", "Theorem 1.2.", "Corollary 1.3.", "Proof."]):
        first, *rest = prose(4, n, words=12)
        page += [heading(label, 10), first._replace(x=145, above=-12.5), *rest]
    pages = [[prose(8, 30)], page, [heading("2 Horns"), *page[1:]]]
    assert titles(plan_pdf(tmp_path, pages)) == ["1 Lamps", "2 Horns"]


def test_the_labels_in_a_functions_entry_open_no_sections(tmp_path):
    names = ["light", "trim", "fill", "wipe"]
    labels = ["Parameters", "Returns", "Remarks"]
    pages = [
        [heading(f"Function {name}"), prose(3, 9 + n), *sections(10, labels)]
        for n, name in enumerate(names)
    ]
    assert titles(plan_pdf(tmp_path, pages)) == [f"Function {name}" for name in names]


def test_a_lone_section_may_be_called_returns(tmp_path):
    names = ["Orders", "Delivery", "Returns", "Exceptions", "Complaints"]
    assert titles(plan_pdf(tmp_path, [sections(10, names)])) == names


def test_the_values_on_a_form_that_is_the_cover_are_no_headings(tmp_path):
    fields = {
        "The Northern Board": "(Name of the owner)",
        "Harbour Road, Northwick": "(Address of the office)",
        "Lights and Buoys": "(Kind of business)",
    }
    cover = [prose(3, 8)]
    cover += [[heading(value, 10), Text(caption)] for value, caption in fields.items()]
    names = [*NAMES, "Boats", "Stores"]
    listed = [Text(f"{name} {'. ' * 25}{n}") for n, name in enumerate(names, 3)]
    pages = [[heading(name, 10), prose(8, n)] for n, name in enumerate(names)]
    plan = plan_pdf(tmp_path, [[*cover, prose(6, 9)], [heading("Contents", 10), listed], *pages])
    assert titles(plan) == names


def test_names_in_code_with_a_comment_beside_them_are_no_headings(tmp_path):
    page = []
    for n, name in enumerate(["MAIN_LAMP", "SPARE_LAMP", "FOG_HORN", "BELL_BUOY", "OIL_TANK"]):
        y = 100 + 60 * n
        page += [Text(name, 10, BOLD, y=y), Text(f"// {SENTENCE[n * 9 :][:55]}", x=220, y=y)]
        page.append(Text("// at dusk", x=220))
    assert titles(plan_pdf(tmp_path, [sections(14), page, [prose(9, 7)]])) == NAMES


def test_a_label_that_is_drawn_after_its_table_is_no_heading(tmp_path):
    table = [row(400 + 20 * n, "Wicks", str(n), str(n + 7)) for n in range(4)]
    rules = [Rule(386 + 20 * n, 68, 500) for n in range(5)]
    label = Text("Time", 14, BOLD, x=24, y=380)
    pages = [[*sections(14), *table, *rules, label], [prose(9, 7)]]
    assert titles(plan_pdf(tmp_path, pages)) == NAMES


def test_a_prototype_in_the_type_of_the_text_does_not_carry_its_heading_on(tmp_path):
    names = ["LAMPS", "LENSES", "HORNS", "BOATS"]
    page = [prose(9, 7)]
    for name in names:
        page.append(Text(name, 10, BOLD, above=5))
        page += [Text(f"int {verb}_{name.lower()}(int n);", x=90) for verb in ("open", "close")]
    assert titles(plan_pdf(tmp_path, [page, [prose(9, 8)]])) == names
