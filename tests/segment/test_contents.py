import pytest

from support.pdfs import Text, heading, prose
from support.plans import findings, outline, plan_pdf, plan_text, titles

TREE = [(1, "Lamps"), (2, "Wicks and oil"), (1, "Lenses"), (2, "Cleaning"), (1, "Fog signals")]


def contents(entries, leader):
    rows = [heading("Contents")]
    for number, (depth, title) in enumerate(entries, 1):
        y = 120 + 16 * number
        rows += [Text(title + leader, x=60 + 12 * depth, y=y), Text(str(number), x=500, y=y)]
    return rows


@pytest.mark.parametrize("leader", [" . . . . . . . . . .", ""])
def test_the_contents_find_headings_that_look_like_text(tmp_path, leader):
    pages = [
        [prose(2, n), Text(title, above=8), prose(seed=n)] for n, (_, title) in enumerate(TREE)
    ]
    plan = plan_pdf(tmp_path, [[Text("Cover")], contents(TREE, leader), *pages])
    assert outline(plan) == TREE
    assert [s["page"] for s in plan["sections"] if s["depth"]] == [3, 4, 5, 6, 7]
    assert all("contents" in s["witnesses"] for s in plan["sections"] if s["depth"])


def test_listed_headings_teach_what_unlisted_ones_look_like(tmp_path):
    def slanted(title):
        return Text(title, 10, "Helvetica-Oblique", above=6)

    listed = [(1, title) for _, title in TREE]
    pages = [[slanted(title), prose(seed=n)] for n, (_, title) in enumerate(listed)]
    pages[2] += [slanted("Spare lenses"), prose(seed=9)]
    assert "Spare lenses" in titles(plan_pdf(tmp_path, [contents(listed, " . . . ."), *pages]))


def test_an_entry_that_the_text_lacks_is_reported(tmp_path):
    pages = [[heading(title), prose(seed=n)] for n, (_, title) in enumerate(TREE)]
    pages[3] = [prose(seed=3)]
    plan = plan_pdf(tmp_path, [contents(TREE, " . . . ."), *pages])
    assert [finding["title"] for finding in findings(plan, "heading-not-found")] == ["Cleaning"]


def test_contents_without_page_numbers_open_no_sections(tmp_path):
    names = ["1. Lamps", "1.1. Wicks", "1.2. Oil", "2. Fog"]
    text = "Contents\n\n" + "".join(f"  {name}\n" for name in names)
    text += "".join(f"\n{name}\n\nThe keeper sees to this each day.\n" for name in names)
    plan = plan_text(tmp_path, text)
    assert titles(plan) == names
    assert plan["sections"][0]["line"] == 8


def test_a_price_list_is_not_taken_for_contents(tmp_path):
    prices = [
        Text(f"{name} . . . . . . . . {10 * n}") for n, name in enumerate(["Tar", "Rope", "Oil"], 1)
    ]
    plan = plan_pdf(tmp_path, [[heading("Stores"), prose(), prices], [heading("Fog"), prose()]])
    assert titles(plan) == ["Stores", "Fog"]
    assert plan["asides"] == []


def test_a_list_of_tables_names_no_headings(tmp_path):
    tables = contents(
        [(1, f"1.{n}. Stores of {title}") for n, (_, title) in enumerate(TREE)], " . . ."
    )
    tables[0] = heading("List of Tables")
    pages = [[heading(title), prose(seed=n)] for n, (_, title) in enumerate(TREE)]
    for n in (0, 1, 2):
        pages[n] += [Text(f"Stores of {TREE[n][1]}", above=8), prose(seed=n + 7)]
    plan = plan_pdf(tmp_path, [tables, *pages])
    assert titles(plan) == [title for _, title in TREE]
    assert findings(plan, severity="warning") == []
    assert [aside["reason"] for aside in plan["asides"]] == ["contents"]


def test_numbered_steps_that_come_back_are_not_contents(tmp_path):
    steps = ["Trim the wick", "Fill the lamp", "Wipe the glass", "Light the lamp", "Log the hour"]
    listed = [Text(f"{n}. {step}", above=4) for n, step in enumerate(steps, 1)]
    listed = [step._replace(font="Helvetica-Oblique") for step in listed]
    pages = [
        [heading(title), prose(seed=n), listed, prose(seed=n + 3)]
        for n, title in enumerate(["Dusk", "Fog"])
    ]
    assert plan_pdf(tmp_path, pages)["asides"] == []


def test_dots_that_come_after_the_page_number_still_lead_to_it(tmp_path):
    rows = [heading("Contents")]
    for number, (_, title) in enumerate(TREE, 1):
        ending = f". . . . . . {number}." if number % 2 else f". {number} . . . . . ."
        rows.append(Text(f"{title} {ending}", above=4))
    pages = [[heading(title), prose(seed=n)] for n, (_, title) in enumerate(TREE)]
    plan = plan_pdf(tmp_path, [rows, *pages])
    assert [(a["reason"], a["line"], a["end_line"]) for a in plan["asides"]] == [("contents", 1, 6)]


def test_definitions_that_two_contracts_share_are_not_contents(tmp_path):
    terms = ["Board", "Keeper", "Lamp", "Season", "Watch", "Year"]
    rows = [Text(f"1.{n} “{term}” means our {term}.", above=9) for n, term in enumerate(terms, 1)]
    other = [[row._replace(font="Helvetica-Bold")] for row in rows]
    other[2] += [Text("So it stays."), Text("Nobody may change it.")]
    plan = plan_pdf(tmp_path, [[prose(6), rows, prose(6, 1)], [prose(6, 2), *other, prose(6, 3)]])
    assert plan["asides"] == []


def test_a_row_that_ends_in_a_year_on_the_next_page_is_no_entry(tmp_path):
    pages = [[heading(title), prose(seed=n)] for n, (_, title) in enumerate(TREE)]
    row = [Text("Oil that was burnt in the year", y=110), Text("2021", x=483, y=110)]
    (aside,) = plan_pdf(tmp_path, [contents(TREE, ""), [row, prose(9)], *pages])["asides"]
    assert aside["end_line"] == 1 + 2 * len(TREE)


def test_a_laws_list_of_its_paragraphs_needs_no_heading_and_no_pages(tmp_path):
    topics = ("Scope", "Lamps", "Fog signals", "Records", "Fines", "Repeal")
    names = [f"§ {number} {topic}" for number, topic in enumerate(topics, 1)]
    sections = [[heading(name, 12), *prose(5, seed)] for seed, name in enumerate(names)]
    plan = plan_pdf(tmp_path, [[Text(name, above=4) for name in names], sections])
    assert [(s["title"], s["page"]) for s in plan["sections"]] == [(name, 2) for name in names]
    assert [aside["reason"] for aside in plan["asides"]] == ["contents"]


@pytest.mark.parametrize("size", [12.5, 14, 14.5])
def test_what_the_contents_leave_out_stands_under_what_they_list(tmp_path, size):
    names = ["Lamps", "Lenses", "Fog signals", "Boats", "Stores", "Wages", "Visitors"]
    pages = [
        [heading(name), prose(seed=n), heading(f"Care of the {name.lower()}", size), prose(5, n)]
        for n, name in enumerate(names)
    ]
    plan = plan_pdf(tmp_path, [contents([(1, name) for name in names], " . . . ."), *pages])
    assert [depth for depth, _ in outline(plan)][:-1] == [1, 2] * 6 + [1]


def test_a_part_holds_its_items_although_the_contents_set_them_flush(tmp_path):
    names = ["PART I", "Item 1. Lamps", "Item 2. Lenses", "PART II", "Item 3. Boats", "Note"]
    listed = [(1 + (name == "Note"), name) for name in names]
    pages = [[heading(name, 10), prose(seed=n)] for n, name in enumerate(names)]
    plan = plan_pdf(tmp_path, [contents(listed, " . . . ."), *pages])
    assert [depth for depth, _ in outline(plan)][:5] == [1, 2, 2, 1, 2]
