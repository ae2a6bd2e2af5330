"""Printed references: terms with their meanings, and short lines that are no wrapped prose."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support.bundles import body
from support.drawn import Sheet
from support.pdfs import Text, prose, wrapped, write_pdf

FULL = "The keeper climbs the tower at dusk and goes over every part of the lamp that"
MEANING = "Lights the lamp at dusk, and keeps it burning until the sun is up (see the log)"
BOLD = "Helvetica-Bold"


@pytest.fixture
def printed(tmp_path):
    """The body of pages that open with enough prose to show the margin and the spacing."""
    return lambda first, *more: body(
        write_pdf(tmp_path / "a.pdf", [[prose(12, seed=1), *first], *more])
    )


@pytest.fixture
def sheet(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for row in prose(12, seed=1):
        sheet.write(row.text)
        sheet.next_line()
    sheet.next_line()
    return sheet


@pytest.mark.parametrize("font", [BOLD, "Courier"])
def test_a_term_is_no_part_of_the_full_meaning_above_it(printed, font):
    rows = [
        *wrapped(MEANING, MEANING, x=108),
        Text("dim", font=font),
        Text("Turns it down.", x=108),
    ]
    assert "log) dim" not in printed(rows)


def test_lines_that_open_with_a_slanted_name_stay_apart(sheet):
    for name in ("height", "width", "depth"):
        sheet.write(name, font="Helvetica-Oblique")
        sheet.write(f" the {name} of the lamp (from its plate)")
        sheet.next_line()
    assert "plate)  \nwidth the width of the lamp (from its plate)  \ndepth" in body(sheet.save())


def test_a_tag_in_the_margin_does_not_fill_a_signature_s_line(sheet):
    for name in ("light (lamp)", "dim (lamp)"):
        sheet.write(name, font=BOLD)
        sheet.x = 400
        sheet.write("Function", font=BOLD)
        sheet.next_line()
    sheet.write("Both take one lamp.")
    assert "Function dim" not in body(sheet.save())


def test_rows_that_are_as_wide_because_they_are_alike_stay_apart(printed):
    rows = wrapped("1.0950 (if the lens is 352 by 240)", "0.9157 (if the lens is 352 by 288)")
    assert "240) 0.9157" not in printed(rows)


def test_a_line_is_not_full_if_the_next_goes_far_beyond_it(tmp_path):
    page = []
    for number in range(8):
        page += [Text(f"Lamp {number} was first lit in April of 202{number}", above=6)]
        page += [Text(f"Since then the k{FULL[5:]}", x=108), Text("needs oil.", x=108)]
    assert "2023 Since" not in body(write_pdf(tmp_path / "a.pdf", [page]))


def test_the_space_between_one_line_entries_is_not_taken_for_the_line_spacing(tmp_path):
    rows = [Text(f"Lamp {n} takes oil of the grade [Number {n}]", above=8) for n in range(20)]
    text = body(write_pdf(tmp_path / "a.pdf", [[prose(5, seed=1), *rows]]))
    assert "[Number 3]\n\nLamp 4" in text


def test_a_displayed_line_is_no_part_of_its_lead_in(printed):
    rows = [*wrapped(FULL, FULL), Text("light-the-lamp", x=116, above=6)]
    assert "that light-the-lamp" not in printed(rows)


def test_a_hanging_paragraph_goes_on_after_a_colon(printed):
    rows = [*wrapped(f"{FULL} is:"), Text(f"*{FULL[4:]}", x=108), Text("needs oil.", x=108)]
    assert "that is: *keeper" in printed(rows)


def test_a_sentence_goes_on_over_the_page_with_a_bold_word(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for text in [*(row.text for row in prose(12, seed=1)), FULL, f"{FULL} is"]:
        sheet.write(text)
        sheet.next_line()
    sheet.canvas.showPage()
    sheet.write("Special", font=BOLD)
    sheet.write(", and then she writes it all in the log.")
    assert "that is Special, and then" in body(sheet.save())


def test_a_note_in_the_margin_is_no_part_of_the_line_beside_it(sheet):
    shown = f"[(New in 71. ) 45278 ({FULL})] TJ"
    sheet.canvas.addLiteral(f"BT /F1 10 Tf 477 {sheet.y} Td {shown} ET")
    sheet.next_line()
    sheet.write("needs oil.")
    assert f"\n{FULL} needs oil." in body(sheet.save())


def test_a_term_that_hangs_beside_its_meaning_gets_a_line_of_its_own(printed):
    page = [
        *wrapped("Root"),
        Text(FULL, x=108, above=-12.5),
        Text("needs oil.", x=108),
        *wrapped("Architecture"),
        Text("It differs.", x=108),
        *wrapped("Wick"),
        Text("Trim it.", x=108, above=-12.5),
    ]
    text = printed(page)
    assert f"Root  \n{FULL} needs oil." in text
    assert "Wick  \nTrim it." in text


def test_terms_that_are_drawn_before_all_meanings_stand_with_their_own(printed):
    terms = ("Lamp:", "Wick:", "Lens:")
    page = [Text(term, y=300 + 36 * place) for place, term in enumerate(terms)]
    for place, term in enumerate(terms):
        page += [Text(FULL, x=112, y=300 + 36 * place), Text(f"is the {term[:-1]}.", x=90)]
    text = printed(page)
    assert all(f"{term} {FULL} is the {term[:-1]}." in text for term in terms)


def test_a_reference_goes_on_under_the_line_that_its_label_shares(printed):
    page = [
        Text("[LOG12]", font=BOLD, y=300),
        Text("These are the works that were used.", y=270),
        Text("The keeper climbs the tower and goes over every lamp, RFC", x=146, y=300.5),
        Text("2418, September 1998.", x=146, y=314),
    ]
    assert "RFC 2418, September" in printed(page)


def test_commas_that_are_drawn_before_their_words_stand_between_them(sheet):
    names = ("Ada Lovelace", "Grace Darling", "Ida Lewis")
    for is_comma in (True, False):
        for row in range(2):
            sheet.x = 72
            for name in names:
                for text in (name, ", "):
                    if (text == ", ") == is_comma:
                        sheet.write(text.strip(), rise=-12 * row)
                        sheet.x += stringWidth(" ", "Helvetica", 10) * is_comma
                    else:
                        sheet.x += stringWidth(text, "Helvetica", 10)
    assert "Ada Lovelace, Grace Darling, Ida Lewis," in body(sheet.save())
