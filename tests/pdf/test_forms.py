"""The values of a filled form stand with their labels."""

import pytest

from support.bundles import body
from support.drawn import LEFT, Sheet
from support.reading import read, texts


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "a.pdf")


def field(sheet, label, value, **more):
    sheet.write(label)
    place = {"x": 170, "y": sheet.y - 5, "width": 150, "height": 18} | more
    sheet.canvas.acroForm.textfield(name=label, value=value, **place)
    sheet.next_line(30)


def lines(sheet):
    return texts(read("a.pdf", sheet.save().read_bytes()))


def test_a_value_follows_its_label_into_the_concept(sheet):
    field(sheet, "Field name:", "Long Meadow")
    field(sheet, "Litres wanted:", "4750")
    field(sheet, "Remarks:", "")
    assert lines(sheet) == ["Field name: Long Meadow", "Litres wanted: 4750", "Remarks:"]
    assert "Litres wanted: 4750" in body(sheet.path)


def test_a_value_takes_the_place_of_a_printed_blank(sheet):
    left, right = sheet.write("We want ")[1], sheet.write("_" * 10)[1]
    sheet.write(" litres a day.")
    place = {"x": left, "y": sheet.y - 3, "width": right - left, "height": 14}
    sheet.canvas.acroForm.textfield(name="litres", value="4750", **place)
    assert lines(sheet) == ["We want 4750 litres a day."]


def test_a_value_of_several_lines_stands_under_its_label(sheet):
    box = {"x": LEFT, "y": sheet.y - 50, "height": 45, "fieldFlags": "multiline"}
    field(sheet, "Remarks:", "The gate sticks.\nBring oil.", **box)
    assert lines(sheet) == ["Remarks:", "The gate sticks.", "Bring oil."]
    assert "Bring oil." in body(sheet.path)


def test_boxes_show_whether_they_are_checked(sheet):
    for label, checked in (("Drip", True), ("Spray", False)):
        sheet.canvas.acroForm.checkbox(name=label, checked=checked, x=LEFT, y=sheet.y - 2, size=10)
        sheet.x += 16
        sheet.write(label)
        sheet.next_line(20)
    assert lines(sheet) == ["☒ Drip", "☐ Spray"]


def test_a_choice_shows_its_label(sheet):
    sheet.write("Crop:")
    options = [("Barley", "b"), ("Oats", "o")]
    place = {"x": 170, "y": sheet.y - 5, "height": 18}
    sheet.canvas.acroForm.choice(name="crop", value="o", options=options, **place)
    assert lines(sheet) == ["Crop: Oats"]


def test_passwords_and_hidden_values_stay_out(sheet):
    field(sheet, "Gate code:", "7391", fieldFlags="password")
    field(sheet, "Office use:", "refuse", annotationFlags="hidden")
    assert lines(sheet) == ["Gate code:", "Office use:"]
