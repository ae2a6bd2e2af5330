"""Raised, lowered, struck and barred text, and what only looks like it."""

import pikepdf
import pytest

from okf_core.consume.index.words import words
from support.bundles import body
from support.drawn import BASELINE, LEFT, Sheet, replace_courier


@pytest.fixture
def sheet(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("The pump of the north field takes ")
    return sheet


def ended(sheet):
    sheet.write(" in a dry year.")
    return body(sheet.save())


@pytest.mark.parametrize(
    ("base", "script", "size", "rise", "wanted"),
    [
        ("10", "6", 7, 4, "10<sup>6</sup> in"),
        ("10", "-6", 7, 4, "10<sup>-6</sup> in"),
        ("0x80", "1", 6, 3.5, "0x80<sup>1</sup> in"),
        ("V", "DD", 7, -2, "V<sub>DD</sub> in"),
        ("N", "ORTH", 8, 0, "NORTH in"),  # Small capitals.
        ("47", "50", 10, 0.6, "4750 in"),  # An unsteady baseline.
        ("25", "°", 7, 3, "25° in"),
        ("Spray", "®", 7, 3, "Spray® in"),
    ],
)
def test_a_script_is_smaller_and_off_the_baseline(sheet, base, script, size, rise, wanted):
    sheet.write(base)
    sheet.write(script, size, rise)
    assert f"takes {wanted}" in ended(sheet)


def test_a_line_through_a_word_strikes_it(sheet):
    sheet.rule(sheet.write("ninety"), 3)
    sheet.write(" thirty")
    assert "takes ~~ninety~~ thirty in" in ended(sheet)


@pytest.mark.parametrize(("flags", "wanted"), [(4, "~~ninety~~"), (2, "ninety")])
def test_a_strike_out_annotation_strikes_unless_it_is_hidden(sheet, flags, wanted):
    left, right = sheet.write("ninety")
    sheet.write(" thirty")
    low, high = BASELINE - 2, BASELINE + 9
    with pikepdf.open(sheet.save(), allow_overwriting_input=True) as pdf:
        pdf.pages[0].Annots = [
            pikepdf.Dictionary(
                Subtype=pikepdf.Name.StrikeOut,
                F=flags,
                Rect=[left, low, right, high],
                QuadPoints=[left, high, right, high, left, low, right, low],
            )
        ]
        pdf.save(sheet.path)
    assert f"takes {wanted} thirty" in body(sheet.path)


def test_an_underline_and_a_long_rule_strike_nothing(sheet):
    sheet.rule(sheet.write("ninety"), -1.5)
    sheet.rule((LEFT - 30, 500), 3)
    assert "takes ninety in" in ended(sheet)
    assert "~" not in body(sheet.path)


def test_the_underline_of_raised_text_does_not_strike_it(sheet):
    sheet.write("water")
    sheet.rule(sheet.write("12", 7, 4), 3)
    assert "water<sup>12</sup> in" in ended(sheet)


def test_a_low_bar_over_a_small_letter_is_kept(sheet):
    sheet.rule(sheet.write("u"), 5.8)
    assert "takes u\u0305 in" in ended(sheet)


def test_a_bar_over_a_name_is_kept_and_the_name_is_still_found(sheet):
    sheet.write("R/")
    sheet.rule(sheet.write("WE"), 8.5)
    text = ended(sheet)
    assert "takes R/W\u0305E\u0305 in" in text
    assert "we" in words(text)


def test_a_font_may_have_the_bar(sheet):
    sheet.write("CS", font="Courier")
    sheet.write(" low")
    assert "takes C\u0305S\u0305 low" in body(replace_courier(sheet.save(), "SansOverbar"))


def test_the_rule_over_a_total_is_no_bar(sheet):
    sheet.rule(sheet.write("4750"), 8.5)
    assert "takes 4750 in" in ended(sheet)


def test_the_underline_of_the_line_above_is_no_bar(sheet):
    ends = sheet.write("WE")
    sheet.rule(ends, -1.5)
    sheet.next_line(11)
    sheet.write("The pump of the north field takes WE")
    assert "\u0305" not in ended(sheet)


def test_the_top_of_a_frame_is_no_bar(sheet):
    left, right = sheet.write("OK")
    sheet.canvas.rect(left - 1, BASELINE - 2, right - left + 2, 11)
    assert "takes OK in" in ended(sheet)
