import pytest

from support.pdfs import Text, heading, prose
from support.plans import plan_pdf, plan_text, text_of, titles


def aside(plan, text):
    lines = text.splitlines()
    return [
        (a["reason"], line) for a in plan["asides"] for line in lines[a["line"] - 1 : a["end_line"]]
    ]


def test_a_bold_running_head_opens_no_section(tmp_path):
    head = Text("Northern Lights Board", 11, "Helvetica-Bold", y=40)
    pages = [[head, Text("", y=70), prose(12, n), Text(str(n + 1), x=300, y=800)] for n in range(4)]
    pages[0].insert(2, heading("Lamps"))
    plan = plan_pdf(tmp_path, pages)
    assert titles(plan) == ["Lamps"]
    assert aside(plan, text_of(tmp_path / "sample.pdf")) == [
        pair for n in "1234" for pair in (("running head", head.text), ("page number", n))
    ]


def test_a_head_that_changes_with_the_chapter(tmp_path):
    names = ["Lamps", "Lamps", "Lamps", "Fog", "Tides", "Tides", "Tides"]
    pages = [[Text(name, 8, y=40), Text("", y=70), prose(12, n)] for n, name in enumerate(names)]
    plan = plan_pdf(tmp_path, pages)
    assert [line for _, line in aside(plan, text_of(tmp_path / "sample.pdf"))] == names


def test_chapters_of_one_page_each_are_not_page_numbers(tmp_path):
    for form, size in (("Chapter {}", 14), ("{} Lamps", 10), ("Lesson {}", 10), ("Topic {}", 14)):
        names = [form.format(n) for n in (1, 2, 3, 4)]
        plan = plan_pdf(
            tmp_path, [[heading(name, size), prose(6, n)] for n, name in enumerate(names)]
        )
        assert (titles(plan), plan["asides"]) == (names, [])


def test_text_that_repeats_at_the_top_of_pages_stays(tmp_path):
    pages = [[prose(6), prose(4, seed)] for seed in range(1, 5)]
    assert plan_pdf(tmp_path, pages)["asides"] == []


def test_plain_text_pages_with_and_without_form_feeds(tmp_path):
    for feed in ("\f", ""):
        text = "".join(
            f"Lights Board{' ' * 40}March\n\n"
            + "".join(
                f"Line {n} of the log tells of lamp {page}, and of its wick.\n" for n in range(30)
            )
            + f"\nKeeper{' ' * 45}[Page {page}]\n{feed}\n"
            for page in range(1, 5)
        )
        plan = plan_text(tmp_path, text)
        kept_out = [line for _, line in aside(plan, text.replace("\f", "")) if line]
        assert [line[:6] for line in kept_out] == ["Lights", "Keeper"] * 4


def test_a_bold_head_needs_no_room_below_it(tmp_path):
    head = Text("Northern Lights Board", 10, "Helvetica-Bold")
    plan = plan_pdf(
        tmp_path, [[head, [t._replace(above=0) for t in prose(20, n)]] for n in range(4)]
    )
    assert titles(plan) == []
    assert [aside["reason"] for aside in plan["asides"]] == ["running head"] * 4


def test_subsections_that_open_pages_in_turn_are_not_page_numbers(tmp_path):
    names = [f"3.3.{n} {name}" for n, name in enumerate(["Wicks", "Oil", "Glass"] * 5, 1)]
    pages = [[heading(name, 10), Text(""), prose(6, n)] for n, name in enumerate(names)]
    plan = plan_pdf(tmp_path, pages)
    assert (titles(plan), plan["asides"]) == (names, [])


def test_heads_of_short_chapters_are_known_by_their_type(tmp_path):
    heads = {1: "CHAPTER 1. LAMPS", 2: "CHAPTER 1. LAMPS", 4: "CHAPTER 2. FOG", 7: "APPENDIX"}
    pages = [[Text("", y=70), prose(12, n)] for n in range(9)]
    for page, head in heads.items():
        pages[page].insert(0, Text(head, 10, "Helvetica-Oblique", y=40))
    plan = plan_pdf(tmp_path, pages)
    assert [line for _, line in aside(plan, text_of(tmp_path / "sample.pdf"))] == [*heads.values()]


def set_aside(tmp_path, pages):
    plan = plan_pdf(tmp_path, pages)
    return [line for _, line in aside(plan, text_of(tmp_path / "sample.pdf"))]


def numbered(pages, first=11):
    return [[*page, Text(str(n), x=300, y=810)] for n, page in enumerate(pages, first)]


def test_captions_that_count_up_at_the_top_of_pages_stay(tmp_path):
    pages = [
        [Text(f"Figure {n}. The lamp at dusk", 9, "Helvetica-Bold", y=60), Text(""), prose(9, n)]
        for n in range(1, 5)
    ]
    assert set_aside(tmp_path, numbered(pages)) == ["11", "12", "13", "14"]


def test_footnotes_that_count_up_at_the_foot_of_pages_stay(tmp_path):
    notes = ["1 See the log.", "2 Oil is dear.", "3 Ask the keeper.", "4 Not in winter."]
    pages = [[prose(9, n), Text(note, 8, y=780)] for n, note in enumerate(notes)]
    pages += [[prose(9, n)] for n in (5, 6)]
    assert set_aside(tmp_path, numbered(pages)) == [str(n) for n in range(11, 17)]


def test_the_header_of_a_table_that_fills_every_page_stays(tmp_path):
    def row(cells, y, font="Helvetica"):
        return [Text(cell, 9, font, x=72 + 160 * n, y=y) for n, cell in enumerate(cells)]

    pages = [
        [row(["Lamp", "Fuel", "Keeper"], 60, "Helvetica-Bold")]
        + [row([f"{name} {n * 7}", "oil", "Ada"], 60 + 20 * n) for n in range(1, 20)]
        for name in ("North", "East", "South", "West")
    ]
    assert set_aside(tmp_path, numbered(pages)) == ["11", "12", "13", "14"]


def test_a_head_of_several_lines_takes_no_heading_with_it(tmp_path):
    head = ["Northern Lights Board", "4 Quay Street", "Stromness", "Orkney"]
    names = ["Lamps", "Duties", "Duties", "Fog", "Tides", "Stores", "Boats"]
    pages = [
        [
            [Text(text, 8, y=30 + 10 * row) for row, text in enumerate(head)],
            Text(name, 10, "Helvetica-Bold", y=100, bookmark=1),
            Text(""),
            prose(9, n),
        ]
        for n, name in enumerate(names)
    ]
    assert set_aside(tmp_path, pages) == head * len(names)
    assert titles(plan_pdf(tmp_path, pages)) == names


def test_a_foot_whose_page_number_stands_among_other_numbers(tmp_path):
    feet = [f"Edited 2021-03-09, page {n} of 4, copyright 1999-2021" for n in range(1, 5)]
    pages = [[prose(9, n), Text(foot, 8, y=800)] for n, foot in enumerate(feet)]
    assert set_aside(tmp_path, pages) == feet


def after_the_text(*endings):
    """Pages whose text ends at different heights, each followed by its own last lines."""
    return [[prose(6 + 7 * (n % 4), n), Text(""), *ending] for n, ending in enumerate(endings)]


@pytest.mark.parametrize("form", ["{}", "F-{}", "- {} -", "Page {}", "Lights Board | 2021 | {}"])
def test_page_numbers_that_follow_the_text(tmp_path, form):
    numbers = [form.format(n) for n in range(47, 52)]
    pages = after_the_text(*([Text(number, x=280)] for number in numbers))
    assert set_aside(tmp_path, pages) == numbers


@pytest.mark.parametrize(
    "endings",
    [
        ("47", "12", "49", "7"),
        ("2019", "2020", "2021", "2022"),
        ("(1)", "(2)", "(3)", "(4)"),
        ("-1", "-2", "-3", "-4"),
        ("Figure 1", "Figure 2", "Figure 3", "Figure 4"),
    ],
)
def test_values_and_captions_that_end_pages_stay(tmp_path, endings):
    assert set_aside(tmp_path, after_the_text(*([Text(text, x=280)] for text in endings))) == []


def test_a_column_of_figures_keeps_its_last_one(tmp_path):
    pages = after_the_text(*([Text("30", x=280), Text(str(n), x=280)] for n in range(4, 9)))
    assert set_aside(tmp_path, pages) == []


def test_an_annex_has_its_own_numbers_and_foot(tmp_path):
    foot = Text("Terms of the keeper's lease", 7)
    pages = after_the_text([foot], *([Text(f"B-{n}", x=280), foot] for n in (2, 3)))
    assert set_aside(tmp_path, pages) == [foot.text, "B-2", foot.text, "B-3", foot.text]


def test_a_title_that_is_continued_opens_no_section(tmp_path):
    remark = Text("(in thousands)")
    pages = [
        [heading("4. Lamps", 12), remark, Text(""), prose(9, 1)],
        [heading("4. Lamps (Continued)", 12), remark, Text(""), prose(9, 2)],
        [heading("5. Fog (Continued)", 12), prose(9, 3)],
    ]
    assert set_aside(tmp_path, pages) == ["4. Lamps (Continued)", remark.text]


def test_a_label_over_a_title_is_no_page_number_and_opens_its_section(tmp_path):
    names = ["LAMPS", "FOG", "TIDES", "BOATS"]
    pages = [
        [Text(f"NOTE {n}", 10, "Helvetica-Bold", y=60), Text(name, 14, "Helvetica-Bold"), prose(9)]
        for n, name in enumerate(names, 5)
    ]
    plan = plan_pdf(tmp_path, pages)
    assert titles(plan) == [f"NOTE {n} {name}" for n, name in enumerate(names, 5)]
    assert plan["asides"] == []


def test_a_thumb_tab_and_a_page_number_in_the_side_margin(tmp_path):
    pages = [
        [prose(40, n), Text("Fog", 8, x=8, y=200), Text(str(n), x=575, y=400)] for n in range(7)
    ]
    assert sorted(set_aside(tmp_path, pages)) == [*"0123456", *["Fog"] * 7]


def test_a_remark_that_the_page_is_turned(tmp_path):
    remark = "(continued on next page)"
    assert set_aside(tmp_path, [[prose(9), Text(remark, above=9)], [prose(9, 1)]]) == [remark]


def test_a_dated_foot_above_the_page_number_may_be_close_under_the_text(tmp_path):
    date = "Monday, March 3, 2025 - 09:15 AM"
    pages = [
        [
            prose(20, n, size=8),
            Text(f"The wick of lamp {'ABCDE'[n]} was trimmed.", 8, y=780),
            Text(date, 10, x=220, y=792),
            Text(f"Page {n + 1} of 5", 10, x=280, y=804),
        ]
        for n in range(5)
    ]
    kept_out = aside(plan_pdf(tmp_path, pages), text_of(tmp_path / "sample.pdf"))
    assert [line for _, line in kept_out if not line.startswith("Page")] == [date] * 5


@pytest.mark.parametrize(("x", "is_foot"), [(290, True), (400, False)])
def test_an_imprint_goes_with_the_page_number_above_it(tmp_path, x, is_foot):
    imprint = Text("Letters on Lighthouses, volume 4, printed in March", 7, x=200, y=802)
    pages = [[prose(30, n), Text(str(n + 61), x=290, y=792)] for n in range(6)]
    pages[0][1:] = [Text("61", x=x, y=776), imprint]
    kept_out = aside(plan_pdf(tmp_path, pages), text_of(tmp_path / "sample.pdf"))
    assert (("page number", "61") in kept_out) == is_foot
    assert (("running head", imprint.text) in kept_out) == is_foot


def test_large_heads_that_open_with_the_page_s_number_are_no_chapters(tmp_path):
    heads = [f"The care of lamps {n}" if n % 2 else f"{n} A. Keeper" for n in range(2, 10)]
    pages = [[Text(head, 13, y=40), Text("", y=72), prose(9, n)] for n, head in enumerate(heads)]
    assert set_aside(tmp_path, [[prose(9, 9)], *pages]) == heads


def test_a_head_that_is_a_form_goes_whole(tmp_path):
    rows = ["Public", "Lamp rules", "Prepared", "Ann Keeper", "Approved", "Carl Pilot"]
    form = [Text(row, 8, y=30 + 16 * place) for place, row in enumerate(rows)]
    pages = [[*form, Text("", y=150), prose(12, n)] for n in range(6)]
    assert set_aside(tmp_path, pages) == rows * 6


def test_a_foot_goes_although_notes_crowd_it_on_one_page(tmp_path):
    foot = Text("Lamp 96", 9, y=797)
    pages = [[prose(12, n), foot] for n in range(14)]
    pages[5] += [Text(f"The note in row {n}.", 6, x=250, y=808 + 7 * n) for n in range(3)]
    assert set_aside(tmp_path, pages) == [foot.text] * 14


def test_a_large_head_that_names_the_section_and_its_chapter(tmp_path):
    sections = [
        "3.1 Trimming the wick",
        "3.1 Trimming the wick",
        "",
        "3.2 Filling the tank",
        "",
        "",
    ]
    pages = [
        [
            *(heading(t, x=x, y=50) for t, x in ((name, 72), ("The Lamp", 450)) if name),
            Text("", y=80),
            prose(12, seed),
        ]
        for seed, name in enumerate(sections)
    ]
    assert set_aside(tmp_path, pages) == [f"{name} The Lamp" for name in sections if name]


def test_the_numbers_of_just_two_pages(tmp_path):
    pages = [[prose(12, n), *[Text(str(n), x=300, y=800)] * (n in (1, 4))] for n in range(1, 8)]
    assert set_aside(tmp_path, pages) == ["1", "4"]


def test_a_number_at_another_place_counts_between_two_pages(tmp_path):
    pages = [[prose(12, n), Text(str(n + 11), x=300, y=800)] for n in range(6)]
    pages[3] = [Text("14", 12, x=540, y=50), Text("", y=80), prose(12, 3)]
    found = aside(plan_pdf(tmp_path, pages), text_of(tmp_path / "sample.pdf"))
    assert found == [("page number", str(n)) for n in range(11, 17)]


def test_heads_that_each_name_another_section_are_set_aside(tmp_path):
    names = ["Lamps", "Lenses", "Horns", "Tides", "Boats"]
    pages = []
    for n, name in enumerate(names):
        pages.append([Text("", y=70), prose(4, n), heading(f"{n + 1} {name}"), prose(8, n + 5)])
        pages.append([Text(name, x=480, y=40), Text("", y=70), prose(12, n + 10)])
    found = aside(plan_pdf(tmp_path, pages), text_of(tmp_path / "sample.pdf"))
    assert found == [("running head", name) for name in names]
