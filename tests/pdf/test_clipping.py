"""Text that a page holds and doesn't show."""

import pytest

from support.drawn import Sheet
from support.reading import read, texts


@pytest.mark.parametrize("clipped_by", ["its box", "the page", None])
def test_text_that_is_clipped_out_of_a_form_is_not_read(tmp_path, clipped_by):
    sheet = Sheet(tmp_path / "a.pdf")
    canvas = sheet.canvas
    canvas.beginForm("chart", 0, 0, 400, 100 if clipped_by == "its box" else 400)
    canvas.drawString(20, 50, "Oil by month")
    canvas.drawString(20, 300, "Text of the page that it was cut from")
    canvas.endForm()
    sheet.write("The chart shows what was burnt.")
    canvas.translate(100, 300)
    canvas.scale(0.8, 0.8)
    if clipped_by == "the page":
        frame = canvas.beginPath()
        frame.rect(0, 0, 400, 100)
        canvas.clipPath(frame, stroke=0)
    canvas.doForm("chart")
    found = texts(read("a.pdf", sheet.save().read_bytes()))
    assert {"The chart shows what was burnt.", "Oil by month"} <= set(found)
    assert any("cut from" in text for text in found) == (clipped_by is None)
