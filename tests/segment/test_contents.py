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


def dotted(entries, x=72):
    return [Text(f"{title} {'. ' * 25}{page}", x=x) for title, page in entries]


def test_a_long_title_is_found_where_the_pages_have_drifted(tmp_path):
    first = "Statement of oil that was burnt"
    names = ["Lamps", "Wicks", "Lenses", "Horns"]
    owner = Text("The northern board", font="Helvetica-Bold")
    pages = [
        [heading("Contents"), *dotted([(first, 2), *zip(names, range(3, 7), strict=True)])],
        [prose(4, 20), owner._replace(above=14), owner._replace(text=first), prose(8, 9)],
        [prose(8, 10)],
        [prose(8, 11)],
        *([heading(name), prose(8, n)] for n, name in enumerate(names)),
    ]
    assert titles(plan_pdf(tmp_path, pages)) == [first, *names]


def test_years_on_the_next_page_do_not_carry_the_contents_on(tmp_path):
    names = ["Stores", "Lamps", "Wicks", "Lenses"]

    def row(words, number, y):
        return [Text(words, y=y), Text(f"{number:>4}".replace(" ", "0"), x=500, y=y)]

    listed = [row(name, n, 130 + 16 * n) for n, name in enumerate(names, 2)]
    table = [row(name, 2020 + n, 130 + 16 * n) for n, name in enumerate(["Built", "Lit", "Sold"])]
    pages = [
        [heading("Contents"), *listed],
        [heading("Stores"), *table, prose(8, 9)],
        *([heading(name), prose(8, n)] for n, name in enumerate(names[1:])),
    ]
    plan = plan_pdf(tmp_path, pages)
    assert titles(plan) == names
    assert all("contents" in s["witnesses"] for s in plan["sections"] if s["depth"])


def test_a_chapter_that_opens_with_a_list_is_no_part_of_the_contents(tmp_path):
    names = ["1 Index of parts", *(f"{n} Lamp {letter}" for n, letter in enumerate("ABCDEFGH", 2))]
    pages = [[heading(name, 22), prose(8, n)] for n, name in enumerate(names)]
    pages[0] = [heading(names[0], 22), *dotted([("wick", 3), ("prism", 4), ("reed", 5)])]
    front = [heading("Contents"), *dotted(zip(names, range(2, 11), strict=True))]
    assert titles(plan_pdf(tmp_path, [front, *pages])) == names


def test_one_section_s_own_list_says_nothing_of_the_headings_in_others(tmp_path):
    items = ["Lamps", "Wicks", "Lenses", "Horns", "Boats", "Accounts"]
    minor = ["Cleaning", "Trimming", "Filling", "Lighting", "Covering"]
    accounts = ["Oil bought", "Oil burnt", "Wages paid"]
    front = [heading("Contents"), *dotted([("The station", 2)])]
    front += dotted(zip(items, range(2, 8), strict=True), x=90)
    pages = [[heading(name, 13), prose(8, n)] for n, name in enumerate(items)]
    pages[0].insert(0, heading("The station", 16))
    for n, name in enumerate(minor):
        pages[n] += [heading(name, 10), prose(6, n + 10)]
    pages[-1] += dotted(zip(accounts, range(8, 11), strict=True))
    pages += [[heading(name, 10), prose(8, n + 20)] for n, name in enumerate(accounts)]
    found = outline(plan_pdf(tmp_path, [front, *pages]))
    assert [title for depth, title in found if depth == 3] == minor + accounts


PARTS = ["1. Lamps", "2. Lenses", "3. Fog signals", "4. Boats", "5. Stores"]


def sections_of(names):
    return [[heading(name), prose(8, n)] for n, name in enumerate(names)]


@pytest.mark.parametrize(
    ("lead_in", "pages_before"), [("The parts are:", 0), ("See below.", 0), ("In turn", 6)]
)
def test_a_list_of_the_sections_in_the_running_text_stays_there(tmp_path, lead_in, pages_before):
    front = [[prose(8, 20 + n)] for n in range(pages_before)]
    listed = [prose(6, 9), Text(lead_in, above=8), [Text(name, above=4) for name in PARTS]]
    plan = plan_pdf(tmp_path, [*front, [*listed, prose(6, 10)], *sections_of(PARTS)])
    assert plan["asides"] == []
    found = [section for section in plan["sections"] if section["depth"]]
    assert [section["page"] - pages_before for section in found] == [2, 3, 4, 5, 6]
    assert all("contents" in section["witnesses"] for section in found)


@pytest.mark.parametrize(
    "opening",
    [
        [Text("[Contents]", above=20)],
        [*prose(3, 8, words=18)[:2], Text("list of parts:")],
        [Text("Table", font="Helvetica-Bold", above=20), Text("contents", x=101, above=-12.5)],
    ],
    ids=["link", "end of a sentence", "term"],
)
def test_words_that_only_mention_contents_head_no_list(tmp_path, opening):
    listed = [Text(name, above=4) for name in ["Mind these:", *PARTS]]
    plan = plan_pdf(tmp_path, [[prose(8, 9), *opening, listed], *sections_of(PARTS)])
    assert plan["asides"] == []


def test_measurements_that_come_back_are_not_contents(tmp_path):
    values = ["0.8 NP 83Gla1", "0.7 NP 81Gla1", "5.13 CF 76Koe1", "5.3 BD 61Wil1"]
    again = [[heading(value, 10), *prose(4, n)] for n, value in enumerate(values)]
    first = [[Text(value, above=4) for value in values], prose(8, 10)]
    assert plan_pdf(tmp_path, [first, again])["asides"] == []


def test_page_numbers_that_are_drawn_after_their_entries_go_with_them(tmp_path):
    names = ["Lamps", "Lenses", "Fog signals", "Boats"]
    page = [heading("Contents")]
    for group in (0, 2):
        places = [(n, 140 + 24 * n) for n in (group, group + 1)]
        page += [Text(names[n], y=y) for n, y in places]
        page += [Text(str(n + 2), x=520, y=y) for n, y in places]
    plan = plan_pdf(tmp_path, [page, *sections_of(names)])
    assert [(s["title"], s["page"]) for s in plan["sections"]] == list(
        zip(names, range(2, 6), strict=True)
    )


def test_a_long_list_of_the_sections_is_contents_wherever_it_stands(tmp_path):
    names = [f"{n}.{m}. Lamp {n} of tower {m}" for n in range(1, 6) for m in range(1, 6)]
    text = "The keeper sees to this each day.\n\n" * 150 + "".join(f"  {name}\n" for name in names)
    text += "".join(f"\n{name}\n\nThe keeper sees to this each day.\n" for name in names)
    (aside,) = plan_text(tmp_path, text)["asides"]
    assert (aside["reason"], aside["line"], aside["end_line"]) == ("contents", 301, 325)


def test_entries_of_an_index_whose_pages_ascend_are_not_contents(tmp_path):
    ends = "amp", "ens", "ine", "ock", "og", "ug"

    def entries(letter, *pages):
        rows = [
            Text(f"{letter.lower()}{n} . . . . . . . . {p}")
            for n, p in zip(ends, pages, strict=False)
        ]
        return [heading(letter), *rows]

    index = [entries("D", 9, 4, 8, 2, 7, 5), entries("L", 1, 2, 3), entries("R", 2, 1, 9, 4, 8, 3)]
    pages = [[prose(), Text(f"l{end}", above=8), prose(seed=1)] for end in ends[:3]]
    plan = plan_pdf(tmp_path, [*pages, [heading("Index", 16), *index]])
    assert "contents" not in [aside["reason"] for aside in plan["asides"]]
