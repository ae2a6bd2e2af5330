from reportlab.pdfbase.pdfmetrics import stringWidth

from support.pdfs import Text, heading, prose
from support.plans import findings, outline, plan_pdf, titles

BOLD = "Helvetica-Bold"


def test_larger_type_is_higher_in_the_tree(tmp_path):
    pages = [
        [heading("Lamps", 18), prose(), heading("Wicks"), prose(seed=1), heading("Oil"), prose(5)],
        [heading("Lenses", 18), prose(seed=2), heading("Cleaning"), prose(seed=3)],
    ]
    plan = plan_pdf(tmp_path, pages)
    assert outline(plan) == [(1, "Lamps"), (2, "Wicks"), (2, "Oil"), (1, "Lenses"), (2, "Cleaning")]
    assert plan["findings"] == []


def test_bold_at_the_size_of_the_text_is_enough(tmp_path):
    names = ["Lamps", "Lenses", "Fog signals"]
    page = [part for n, name in enumerate(names) for part in (heading(name, 10), prose(seed=n))]
    assert outline(plan_pdf(tmp_path, [page])) == [(1, name) for name in names]


def test_a_small_label_joins_its_large_title_and_capitals_nest_under_it(tmp_path):
    def chapter(number, title, minor):
        label = Text(f"Chapter {number}", 11)
        return [label, heading(title, 24), prose(), Text(minor, 10, above=16), prose(seed=number)]

    plan = plan_pdf(
        tmp_path, [chapter(1, "Lamps", "DAILY CARE"), chapter(2, "Tides", "HIGH WATER")]
    )
    assert outline(plan) == [
        (1, "Chapter 1 Lamps"),
        (2, "DAILY CARE"),
        (1, "Chapter 2 Tides"),
        (2, "HIGH WATER"),
    ]


def test_a_wrapped_title_is_one_heading(tmp_path):
    wrapped = [
        heading("What to do when the lamp fails during a", 16),
        Text("winter storm", 16, BOLD),
    ]
    plan = plan_pdf(tmp_path, [[heading("Lamps", 16), prose(), wrapped, prose(seed=1)]])
    assert titles(plan) == ["Lamps", "What to do when the lamp fails during a winter storm"]


def test_run_in_headings_open_sections_and_keep_their_paragraph(tmp_path):
    def run_in(title, y, seed):
        rest = Text("The keeper trims each wick and notes its length in the log", x=160, y=y)
        return [Text(title, 10, BOLD, y=y), rest, *(t._replace(above=0) for t in prose(3, seed))]

    names = ["Trimming a wick.", "Filling the tanks.", "Testing the horn."]
    page = [
        heading("Lamps", 16),
        prose(),
        *(run_in(t, 220 + 80 * n, n) for n, t in enumerate(names)),
    ]
    plan = plan_pdf(tmp_path, [page, [heading("Lenses", 16), prose()]])
    assert outline(plan) == [(1, "Lamps"), *((2, name[:-1]) for name in names), (1, "Lenses")]


def test_captions_notes_and_table_headers_are_no_headings(tmp_path):
    header = [Text(cell, 10, BOLD, x=x, y=400) for cell, x in (("Part", 72), ("Weight", 200))]
    row = [Text(cell, x=x, y=414) for cell, x in (("Lens", 72), ("40 kg", 200))]
    pages = [
        [heading("Lamps"), prose(), heading("Table 1: Parts", 10), prose(2), header, row, prose()],
        [heading("Lenses"), prose(), heading("Warning", 10), prose(2), heading("Figure 2", 10)],
    ]
    assert titles(plan_pdf(tmp_path, pages)) == ["Lamps", "Lenses"]


def test_the_cover_and_index_letters_are_no_headings(tmp_path):
    cover = [Text("The Keeper's Book", 30, BOLD, y=300), Text("Northern Lights Board", 16, BOLD)]
    letters = [[heading(letter, 12), Text(f"{letter.lower()}nchor, 2")] for letter in "ABC"]
    pages = [cover, *([heading(name), prose(9)] for name in ("Lamps", "Lenses", "Tides"))]
    plan = plan_pdf(tmp_path, [*pages, [heading("Index"), *letters]])
    assert titles(plan) == ["Lamps", "Lenses", "Tides", "Index"]


def test_the_title_on_the_first_page_is_no_section(tmp_path):
    page = [Text("Field notes", 24, BOLD), heading("Lamps"), prose(), heading("Lenses"), prose()]
    plan = plan_pdf(tmp_path, [page])
    assert outline(plan) == [(1, "Lamps"), (1, "Lenses")]
    assert plan["sections"][0]["title"] == "Field notes"
    assert plan["findings"] == []


def test_a_guess_with_nothing_under_it_is_no_section(tmp_path):
    page = [heading("Lamps"), prose(), heading("Spare"), heading("Lenses"), prose()]
    assert titles(plan_pdf(tmp_path, [page])) == ["Lamps", "Lenses"]


def test_prose_alone_is_one_section_and_a_finding(tmp_path):
    plan = plan_pdf(tmp_path, [[prose(9, seed + n) for n in range(5)] for seed in (0, 5)])
    assert [section["depth"] for section in plan["sections"]] == [0]
    assert [finding["code"] for finding in findings(plan, severity="warning")] == ["no-boundary"]


def width(text, font="Helvetica"):
    return stringWidth(text, font, 10)


def tight(seed):
    """Paragraphs with no room between them."""
    return [line._replace(above=0) for n in range(3) for line in prose(3, seed + n)]


def centred(text, lines, font="Helvetica"):
    column = max(width(line.text) for line in lines)
    return Text(text, font=font, x=72 + (column - width(text, font)) / 2, above=8)


def test_centred_lines_of_body_type_are_headings_and_lose_their_ornament(tmp_path):
    names = ["Daily care", "Work at night", "Stores and spares", "Visitors"]
    for font, ornament in (("Helvetica", ""), ("Helvetica-Oblique", "• ")):
        page = [heading("Lamps", 16), tight(0)]
        for name in names:
            page += [centred(ornament + name, tight(0), font), tight(0)]
        plan = plan_pdf(tmp_path, [page, [heading("Lenses", 16), tight(0)]])
        assert outline(plan) == [(1, "Lamps"), *((2, name) for name in names), (1, "Lenses")]


def test_the_same_lines_at_the_margin_are_not(tmp_path):
    page = [heading("Lamps", 16), tight(0)]
    for name in ("Daily care", "Work at night", "Stores and spares", "Visitors"):
        page += [Text(name, above=8), tight(0)]
    assert titles(plan_pdf(tmp_path, [page, [heading("Lenses", 16), tight(0)]])) == [
        "Lamps",
        "Lenses",
    ]


def test_a_title_goes_on_until_its_bracket_closes(tmp_path):
    title = [heading("Lamps (moved from", 10), Text("Annex Two)", 10, "Helvetica-BoldOblique")]
    rest = [heading("Lenses", 10), prose(seed=1), heading("Horns", 10), prose(seed=2)]
    plan = plan_pdf(tmp_path, [[title, prose(), *rest]])
    assert titles(plan) == ["Lamps (moved from Annex Two)", "Lenses", "Horns"]


def test_the_releases_of_a_change_log_are_headings(tmp_path):
    names = ["2.1 (2020-04-06)", "2.0 (2020-02-22)", "1.8 (2019-06-12)"]
    releases = [part for n, name in enumerate(names) for part in (heading(name, 12), prose(seed=n))]
    pages = [[heading("Lamps", 18), prose()], [heading("Changes", 18), *releases]]
    assert titles(plan_pdf(tmp_path, pages)) == ["Lamps", "Changes", *names]


def test_a_centred_title_goes_on_at_a_line_that_opens_with_a_number(tmp_path):
    rows = ["STATEMENT OF THE KEEPER PURSUANT TO", "SECTION 12 OF THE LIGHTHOUSES ACT"]
    title = [Text(row, 12, BOLD, x=250 - stringWidth(row, BOLD, 12) / 2) for row in rows]
    pages = [[heading("LAMPS", 12), prose(6), heading("OIL", 12), prose(6)], [title, prose(seed=2)]]
    assert titles(plan_pdf(tmp_path, pages))[-1] == " ".join(rows)


def test_a_title_goes_on_through_a_name_in_code(tmp_path):
    pages = [[heading(name, 10), prose(8, n)] for n, name in enumerate(["Lamps", "Oil", "Horns"])]
    name = Text("keeper.log_reader class", 10, "Courier", x=133, above=-12.5)
    pages[1] += [heading("Loading the", 10), name, prose(8, 9)]
    assert "Loading the keeper.log_reader class" in titles(plan_pdf(tmp_path, pages))
