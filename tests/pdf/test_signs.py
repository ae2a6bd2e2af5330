"""Signs that a font gives as letters or private codes, and letters from right to left."""

import subprocess
import sys

import pikepdf
import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont

from support.drawn import Sheet, courier_as_boxes, replace_courier
from support.reading import read, texts

SYMBOL, TIMES = "sy______.pfb", "_er_____.pfb"  # Among reportlab's fonts.


def read_in_font(tmp_path, written, name, before="It is 25", after="C at most", **font):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write(before)
    sheet.write(written, font="Courier")
    sheet.write(after)
    path = replace_courier(sheet.save(), name, **font)
    return "\n".join(texts(read("a.pdf", path.read_bytes())))


def write_code(sheet, code):
    """Write any code in Courier, even one that is no character."""
    sheet.write("", font="Courier")
    sheet.canvas.addLiteral(f"BT /F2 10 Tf {sheet.x} {sheet.y} Td ({code}) Tj ET")
    sheet.x += 6


def read_as_box(tmp_path, code, box, name=None):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("The bound is ")
    write_code(sheet, code)
    sheet.write("y for all of them")
    path = courier_as_boxes(sheet.save(), {code: box}, name)
    return "".join(texts(read("a.pdf", path.read_bytes())))


@pytest.mark.parametrize("claim", ["N", "3", "\x01", "\ue123"])
@pytest.mark.parametrize(
    ("glyph", "sign"),
    [("degree", "°"), ("plusminus", "±"), ("mu", "µ"), ("lessequal", "≤"), ("minus", "−")],
)
def test_a_sign_is_known_by_its_shape_whatever_its_font_says(tmp_path, glyph, sign, claim):
    font = {"program": SYMBOL, "glyphs": {"N": glyph}, "claims": {"N": claim}}
    assert f"25{sign}C" in read_in_font(tmp_path, "N", "HouseSymbols", **font).replace(" ", "")


def test_an_unknown_sign_is_not_given_as_a_letter(tmp_path):
    font = {"program": SYMBOL, "glyphs": {"N": "club"}, "claims": {"N": "N"}}
    assert "25\ufffdC" in read_in_font(tmp_path, "N", "HouseSymbols", **font).replace(" ", "")


@pytest.mark.parametrize("letter", "xoualpN3")
def test_a_true_letter_in_a_font_of_signs_stays(tmp_path, letter):
    text = read_in_font(tmp_path, letter, "HouseSymbols", program=TIMES, claims={letter: letter})
    assert f"25{letter}C" in text.replace(" ", "")


@pytest.mark.parametrize(
    ("name", "claim", "sign"),
    [("SymbolMT", "m", "µ"), ("SymbolMT", "\uf0b1", "±"), ("Wingdings", "ü", "✓")],
)
def test_the_common_symbol_fonts_are_known_by_name(tmp_path, name, claim, sign):
    text = read_in_font(tmp_path, "m", name, claims={"m": claim})
    assert f"25{sign}C" in text.replace(" ", "")


def test_a_sign_that_opens_a_line_of_words_is_a_bullet(tmp_path):
    text = read_in_font(tmp_path, "n", "Wingdings", "", " Prime the pump", claims={"n": "n"})
    assert text == "• Prime the pump"


def test_the_letters_of_a_right_to_left_ligature_are_in_order(tmp_path):
    claims = {"a": "ل", "b": "لا", "c": "خ"}  # As they are drawn, from the left.
    assert read_in_font(tmp_path, "abc", "Naskh", "", "", claims=claims) == "خلال"


@pytest.mark.parametrize(
    ("name", "written", "sign"),
    [("CMSY10", "t", "⊔"), ("CMSY10", "v", "⊑"), ("CMEX10", '"', "\ufffd")],
)
def test_signs_of_tex_s_fonts_are_not_given_as_letters(tmp_path, name, written, sign):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("The join is x")
    sheet.write(written, font="Courier")
    sheet.write("y for all of them")
    path = courier_as_boxes(sheet.save(), {written: (60, 0, 50)}, name)
    assert f"x{sign}y" in texts(read("a.pdf", path.read_bytes()))[0].replace(" ", "")


@pytest.mark.parametrize(
    ("narrow", "is_fixed"), [((60, 0, 62), True), ((30, 0, 62), False), ((60, 0, 44), False)]
)
def test_the_pitch_of_a_font_without_a_name_is_measured(tmp_path, narrow, is_fixed):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("* trim the wick", font="Courier")
    boxes = {char: narrow if char in "it" else (60, 0, 44) for char in "*trimhewck"}
    (line,) = read("a.pdf", courier_as_boxes(sheet.save(), boxes).read_bytes()).lines
    assert (line.text, line.style.mono) == ("* trim the wick", is_fixed)


@pytest.mark.parametrize("claim", [{"c": "\r"}, {"]": "℄"}], ids=["return", "centre line"])
def test_a_bitmap_glyph_that_ghostscript_misnames_is_read(tmp_path, claim):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("tracks]", font="Courier")
    replace_courier(sheet.save(), "Courier", claims=claim)
    with pikepdf.open(sheet.path) as pdf:
        font = next(f for f in pdf.pages[0].Resources.Font.values() if "/ToUnicode" in f)
        claims = font.ToUnicode.read_bytes()
    boxes = {char: (60, 0, 62 if char in "tk" else 44) for char in "tracks]"}
    with pikepdf.open(courier_as_boxes(sheet.path, boxes), allow_overwriting_input=True) as pdf:
        font = next(f for f in pdf.pages[0].Resources.Font.values() if f.Subtype == "/Type3")
        font.ToUnicode = pdf.make_stream(claims)
        pdf.save(sheet.path)
    assert texts(read("a.pdf", sheet.path.read_bytes())) == ["tracks]"]


def test_code_in_a_bitmap_font_is_kept_though_it_has_few_vowels(tmp_path):
    code = "plt(vdb(5),vm(31),hd2,hd3,vp(5),v(4));"
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write(code, font="Courier")
    boxes = {char: (60, 0, 62 if char in "lt" else 44) for char in code}
    assert texts(read("a.pdf", courier_as_boxes(sheet.save(), boxes).read_bytes())) == [code]


@pytest.mark.parametrize(("size", "unit"), [(10, 0.01), (0.1, 1)])
@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        ({"!": (62, -1, 44), ":": (28, 0, 11), "=": (50, -25, 75)}, "ω./"),
        ({"!": (100, -1, 51), "1": (100, -1, 44), "2": (67, -4, 54)}, "→∞∈"),
        ({"a": (50, -1, 45), "{": (50, 26, 28), "b": (56, -1, 69)}, "a–b"),
        ({"a": (44, -1, 46), "{": (48, -18, 68), "!": (33, 0, 68)}, "a{!"),
    ],
)
def test_tex_s_bitmap_fonts_are_told_apart_by_the_sizes_of_their_glyphs(
    tmp_path, boxes, expected, size, unit
):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("".join(boxes), size, font="Courier")
    path = courier_as_boxes(sheet.save(), boxes, unit=unit)
    (line,) = read("a.pdf", path.read_bytes()).lines
    assert line.text == expected
    assert line.style.size == pytest.approx(10, abs=0.5)


def test_a_letter_of_mathematics_is_read_and_moves_no_later_line(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("Let ")
    sheet.write("xaaaax", font="Courier")
    sheet.write(" be small.")
    sheet.next_line(20)
    sheet.write("Lamps", 14)
    path = replace_courier(sheet.save(), "Italic", TIMES, glyphs={"a": "u1D44E", "x": "x"})
    first, second = read("a.pdf", path.read_bytes()).lines
    assert (first.text, second.text) == ("Let x𝑎𝑎𝑎𝑎x be small.", "Lamps")
    assert (second.style.size, second.origin.box.left) == (14, 72)


@pytest.mark.parametrize(
    ("name", "written", "box", "sign"),
    [("CMMI10", "\x0f", (41, -1, 43), "ϵ"), ("CMEX10", "\x06", (47, -116, 4), "⌈")],
)
def test_a_sign_of_tex_s_is_known_by_its_code_and_its_height(tmp_path, name, written, box, sign):
    assert sign in read_as_box(tmp_path, written, box, name)


def test_a_root_whose_bar_passes_for_ligatures_is_a_root(tmp_path):
    text = read_in_font(tmp_path, "qaaa", "Roots", program=TIMES, claims={"q": "q", "a": "ffi"})
    assert "√" in text and "ffi" not in text and "q" not in text


WITHOUT_SYSTEM_FONTS = """
import ctypes, pathlib, sys
from pypdfium2 import raw
from okf_core.extract.pdf.reader import read_pages
folders = (ctypes.c_char_p * 2)(sys.argv[2].encode(), None)
config = raw.FPDF_LIBRARY_CONFIG(version=2)
config.m_pUserFontPaths = ctypes.cast(folders, type(config.m_pUserFontPaths))
raw.FPDF_DestroyLibrary()
raw.FPDF_InitLibraryWithConfig(config)
(page,) = read_pages(pathlib.Path(sys.argv[1]).read_bytes(), None, 0, 1).pages
print(ascii("".join(line.text for line in page.lines)))
"""


def test_a_lone_ideograph_is_kept_on_a_system_without_its_font(tmp_path):
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("See ")
    sheet.write("表", font="HeiseiMin-W3")
    sheet.write("3 for the lamps.")
    command = [sys.executable, "-c", WITHOUT_SYSTEM_FONTS, sheet.save(), tmp_path]
    assert ascii("表")[1:-1] in subprocess.check_output(command, text=True)


def test_a_soft_hyphen_that_is_printed_inside_a_line_stays(tmp_path):
    text = read_in_font(
        tmp_path, "-", "Serif", "A five", "star", program=TIMES, claims={"-": "\xad"}
    )
    assert text == "A five-star"


@pytest.mark.parametrize("name", ["ZWAdobeF", "ABCDEF+LINE10"])
def test_the_glyphs_of_a_font_of_markers_or_strokes_are_no_text(tmp_path, name):
    assert "B" not in read_in_font(tmp_path, "B", name, program=TIMES, claims={"B": "B"})


def test_an_accent_that_stands_for_a_key_in_an_address_is_that_key(tmp_path):
    text = read_in_font(
        tmp_path, "a", "Serif", "See /", "keeper", program=TIMES, glyphs={"a": "tilde"}
    )
    assert text == "See /~keeper"


@pytest.mark.parametrize(
    ("code", "box", "sign"), [("\x10", (50, 45, 70), "“"), ("=", (70, 23, 27), "−")]
)
def test_punctuation_in_a_font_of_bitmaps_is_known_by_code_and_height(tmp_path, code, box, sign):
    assert sign in read_as_box(tmp_path, code, box)


def test_an_unknown_sign_that_opens_several_lines_is_a_bullet(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for text in ("Each night:", " Trim the wick", " Fill the tank"):
        if text[0] == " ":
            write_code(sheet, "\x0f")
        sheet.write(text)
        sheet.next_line()
    path = courier_as_boxes(sheet.save(), {"\x0f": (60, -20, 75)}, "Hands")
    assert texts(read("a.pdf", path.read_bytes()))[1:] == ["• Trim the wick", "• Fill the tank"]


def test_the_dots_of_an_equation_editor_are_known(tmp_path):
    assert "⋯" in read_in_font(tmp_path, "L", "MT-Extra", claims={"L": "\uf04c"})


def test_a_prime_that_is_drawn_after_its_line_is_put_back_at_its_letter(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    _, gap = sheet.write("compare R")
    sheet.x += 3
    sheet.write(", the copy, with S")
    sheet.next_line()
    sheet.write("and merge them.")
    sheet.x, sheet.y = gap + 0.3, sheet.y + 12
    sheet.write("′", 7, rise=3.5, font="Symbol")
    assert texts(read("a.pdf", sheet.save().read_bytes()))[0].startswith("compare R′")


@pytest.mark.parametrize(("name", "is_bold"), [("CMR10", False), ("CMBX10", True)])
def test_tex_s_roman_is_not_bold_whatever_its_stems_claim(tmp_path, name, is_bold):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("trim the wick", font="Courier")
    with pikepdf.open(replace_courier(sheet.save(), name), allow_overwriting_input=True) as pdf:
        for font in pdf.pages[0].Resources.Font.values():
            if "/FontDescriptor" in font:
                font.FontDescriptor.StemV = 200
        pdf.save(sheet.path)
    assert read("a.pdf", sheet.path.read_bytes()).lines[0].style.bold is is_bold


def test_a_private_code_inside_a_word_shows_as_unknown(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.write("the left lamp is on and burns well", font="Courier")
    replace_courier(sheet.save(), "Courier", claims={"f": "\ue005"})
    assert texts(read("a.pdf", sheet.path.read_bytes())) == ["the le�t lamp is on and burns well"]
