import re

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm, Pt

from support.office import pptx, unzipped, zipped
from support.reading import line_with, outline_of, read, texts


def slide(adjust, title="T"):
    return texts(read("a.pptx", pptx([(title, [])], lambda slides: adjust(slides[0]))))


def box(shapes, text, left, top):
    shape = shapes.add_textbox(Cm(left), Cm(top), Cm(8), Cm(2))
    shape.text = text
    return shape


def test_a_slide_is_a_section_with_its_bullets_and_notes():
    def adjust(slides):
        slides[0].placeholders[1].text_frame.paragraphs[1].level = 1
        slides[0].notes_slide.notes_text_frame.text = "Speak slowly"

    extraction = read("a.pptx", pptx([("Firing", ["Heat", "Wait"]), ("", [])], adjust))
    assert texts(extraction) == [
        "# Firing",
        "- Heat",
        "  - Wait",
        "> Notes: Speak slowly",
        "# Slide 2",
    ]
    assert line_with(extraction, "Wait").origin.unit == "slide 1"


def test_slides_stand_under_their_sections():
    parts = unzipped(pptx([("A", []), ("B", []), ("C", [])]))
    main = parts["ppt/presentation.xml"].decode()
    a, b, c = (f'<sldId id="{key}"/>' for key in re.findall(r'<p:sldId id="(\d+)"', main))
    sections = f'<section name="Before">{a}{b}</section><section name="After">{c}</section>'
    end = "</p:presentation>"
    parts["ppt/presentation.xml"] = main.replace(end, f"<sectionLst>{sections}</sectionLst>{end}")
    expected = [(1, "Before"), (2, "A"), (2, "B"), (1, "After"), (2, "C")]
    assert outline_of(read("a.pptx", zipped(parts))) == expected


def test_columns_and_groups_are_read_in_order_whenever_they_were_drawn():
    def adjust(slide):
        group = slide.shapes.add_group_shape()
        box(group.shapes, "Right below", 14, 8)
        box(group.shapes, "Right", 14, 5)
        box(slide.shapes, "Left below", 1, 8)
        box(slide.shapes, "Left", 1, 5)

    assert slide(adjust) == ["# T", "Left", "Left below", "Right", "Right below"]


def test_the_largest_short_text_titles_a_slide_without_a_title():
    def adjust(slide):
        box(slide.shapes, "Workshop", 1, 1)
        box(slide.shapes, "Kilns", 1, 5).text_frame.paragraphs[0].runs[0].font.size = Pt(40)

    assert slide(adjust, title="") == ["# Kilns", "Workshop"]


def test_tables_and_charts_become_tables():
    def adjust(slide):
        table = slide.shapes.add_table(2, 2, 0, Cm(4), Cm(9), Cm(3)).table
        for cell, text in zip(table.iter_cells(), "abcd", strict=True):
            cell.text = text
        data = CategoryChartData()
        data.categories = ["May"]
        data.add_series("Firings", [3])
        slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, Cm(9), Cm(9), Cm(5), data)

    rows = [text for text in slide(adjust)[1:] if "---" not in text]
    assert rows == ["| a | b |", "| c | d |", "|  | Firings |", "| May | 3 |"]
