"""Which heading holds which, where their sizes alone would mislead."""

import pytest

from support.pdfs import Text, heading, prose
from support.plans import outline, plan_pdf


def assert_tree(tmp_path, *headings):
    """Print each (depth, title, size) on a page of its own, and expect those depths."""
    pages = [[heading(title, size), prose(8, n)] for n, (_, title, size) in enumerate(headings)]
    assert outline(plan_pdf(tmp_path, [[prose(8, 30)], *pages])) == [h[:2] for h in headings]


CHAPTERS = [(1, "1 Lamps", 14), (2, "1.1 Wicks", 12), (2, "1.2 Oil", 12), (1, "2 Fog", 14)]


@pytest.mark.parametrize("more", [[], [(1, "Annex B Tides", 14)]])
def test_an_appendix_holds_the_forms_that_it_prints_in_larger_type(tmp_path, more):
    forms = [(1, "Annex A Forms", 14), (2, "Order for oil", 18), (2, "Report of a wreck", 18)]
    assert_tree(tmp_path, *CHAPTERS, *forms, *more)


def test_appendices_are_not_the_last_part_s(tmp_path):
    first = [(1, "Part I Light", 18), (2, "Chapter 1 Lamps", 14), (2, "Chapter 2 Lenses", 14)]
    second = [(1, "Part II Sound", 18), (2, "Chapter 3 Horns", 14)]
    assert_tree(tmp_path, *first, *second, (1, "Annex A Forms", 14), (1, "Annex B Tides", 14))


def test_large_front_matter_does_not_hold_the_chapters(tmp_path):
    assert_tree(tmp_path, (1, "Foreword", 20), (1, "Signs and units", 20), *CHAPTERS)


def test_a_large_line_with_a_stray_number_does_not_part_two_sections(tmp_path):
    stray = [(2, "2.1 Horns", 12), (3, "1 Toot", 20), (2, "2.2 Bells", 12), (2, "2.3 Guns", 12)]
    assert_tree(tmp_path, *CHAPTERS, *stray)


def test_sections_whose_chapter_was_missed_are_not_put_into_the_one_before(tmp_path):
    assert_tree(tmp_path, *CHAPTERS, (2, "2.1 Horns", 12), (1, "3.1 Ebb", 12), (1, "3.2 Flood", 12))


def test_a_quantity_is_no_number(tmp_path):
    names = ["Supply", "5 V lamps", "3.3 V lamps", "5 V horns", "3.3 V horns"]
    assert_tree(tmp_path, *((1, name, 14) for name in names))


def test_an_earlier_list_that_reached_h_does_not_make_i_a_letter(tmp_path):
    long = [(2, f"{letter}. Lamp {letter.upper()}", 12) for letter in "abcdefgh"]
    short = [(2, "a. Horns", 12), (3, "i. Steam", 12), (3, "ii. Air", 12), (2, "b. Bells", 12)]
    assert_tree(tmp_path, (1, "1. Lamps", 14), *long, (1, "2. Fog", 14), *short)


def test_a_chapter_holds_a_heading_in_its_own_type_right_under_it(tmp_path):
    pages = [[heading(title, 20), prose(8, n)] for n, title in enumerate(["1 Scope", "2 Method"])]
    pages.append([heading("3 Faults", 20), heading("The lens turns too slowly at night", 20)])
    pages[-1].append(prose(8, 3))
    assert outline(plan_pdf(tmp_path, pages))[-2:] == [
        (1, "3 Faults"),
        (2, "The lens turns too slowly at night"),
    ]


def test_a_title_that_the_contents_list_does_not_hold_the_document(tmp_path):
    names = ["Lamps", "Wicks", "Spare oil", "Fog signals"]
    entries = [Text(f"{name} {'. ' * 30}{page}", x=90) for page, name in enumerate(names, 3)]
    pages = [
        [heading("The keeper's handbook", 28)],
        [heading("Contents"), Text(f"The keeper's handbook {'. ' * 30}1"), *entries],
        *([heading(name), prose(8, n)] for n, name in enumerate(names)),
    ]
    plan = plan_pdf(tmp_path, pages)
    assert outline(plan) == [(1, name) for name in names]
    assert [finding for finding in plan["findings"] if finding["severity"] == "warning"] == []


def test_numbers_that_run_on_through_groups_stay_in_their_groups(tmp_path):
    first = [(1, "Light", 13), (2, "1. Lamps", 12), (2, "2. Lenses", 12)]
    second = [(1, "Sound", 13), (2, "3. Horns", 12), (2, "4. Bells", 12)]
    assert_tree(tmp_path, *first, *second, (1, "Stores", 13), (2, "5. Oil", 12))


def test_references_may_be_one_subsection_among_others(tmp_path):
    last = [(1, "Further reading", 16), (2, "References", 13), (2, "Archives", 13)]
    assert_tree(tmp_path, (1, "Lamps", 16), (2, "Oil", 13), (2, "Wicks", 13), *last)


def test_a_chapter_called_appendix_holds_the_appendices(tmp_path):
    last = [(1, "3 Appendix", 14), (2, "Appendix A Forms", 12), (2, "Appendix B Tides", 12)]
    assert_tree(tmp_path, *CHAPTERS, *last)


def test_a_title_behind_the_cover_does_not_hold_the_document(tmp_path):
    names = ["Lamps", "Wicks", "Spare oil", "Fog signals"]
    pages = [[heading(name), prose(8, n)] for n, name in enumerate(names)]
    pages[0].insert(0, heading("Handbook for keepers", 22))
    plan = plan_pdf(tmp_path, [[heading("The northern board", 28)], *pages])
    assert outline(plan) == [(1, name) for name in names]


def test_the_index_is_not_the_last_appendix_s(tmp_path):
    assert_tree(tmp_path, *CHAPTERS, (1, "Annex A Forms", 14), (1, "Index", 12))


def test_an_abbreviation_for_a_title_is_no_higher_level(tmp_path):
    names = ["Lamps", "Wicks", "SEMAPHORE", "Spare oil", "Fog signals"]
    assert_tree(tmp_path, *((1, name, 14) for name in names))


LEVELS = [(1, "Light"), (2, "Lamps"), (2, "Lenses"), (1, "Sound"), (2, "Horns"), (2, "Bells")]


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        ({"colour": "black"}, {"colour": "blue"}),
        ({"colour": "red"}, {"colour": "blue"}),
        ({"font": "Helvetica-BoldOblique"}, {}),
        ({}, {"font": "Helvetica-BoldOblique"}),
    ],
)
def test_of_two_types_that_take_turns_at_one_size_the_first_is_above(tmp_path, upper, lower):
    pages = [
        [heading(title)._replace(**(upper if depth == 1 else lower)), prose(8, n)]
        for n, (depth, title) in enumerate(LEVELS)
    ]
    assert outline(plan_pdf(tmp_path, [[prose(8, 30)], *pages])) == LEVELS


def test_a_colour_for_each_half_makes_no_levels(tmp_path):
    pages = [
        [heading(title, colour="red" if n < 3 else "blue"), prose(8, n)]
        for n, (_, title) in enumerate(LEVELS)
    ]
    assert {depth for depth, _ in outline(plan_pdf(tmp_path, [[prose(8, 30)], *pages]))} == {1}


def test_a_large_title_on_a_later_page_does_not_hold_the_first_page_s_kind_of_section(tmp_path):
    def sections(*names):
        return [item for name in names for item in (heading(name, 12), prose(5, len(name)))]

    pages = [
        sections("Features", "Uses", "Description"),
        [heading("Burning times", 18), prose(8, 1)],
        [heading("Ranges in fog", 18), prose(8, 2)],
        sections("Ratings", "Ordering guide"),
    ]
    assert [depth for depth, _ in outline(plan_pdf(tmp_path, pages))] == [1] * 7


@pytest.mark.parametrize(
    "parts", [("Première partie", "Deuxième partie"), ("Erster Teil", "Zweiter Teil")]
)
def test_an_ordinal_numbers_a_part(tmp_path, parts):
    first = [(1, f"{parts[0]} Light", 14), (2, "Chapter 1 Lamps", 14), (2, "Chapter 2 Lenses", 14)]
    assert_tree(tmp_path, *first, (1, f"{parts[1]} Sound", 14), (2, "Chapter 3 Horns", 14))
