"""Fonts as writers really embed them. These PDFs are put together by hand."""

import subprocess
import sys

import pikepdf
import pytest

from okf_core.workspace import Workspace
from support.drawn import Sheet
from support.pdfs import SENTENCE, prose, write_pdf
from support.plans import findings, outline, plan_of, text_of

PLAIN = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica {} >>"
NO_MAP = (
    "<< /Type /Font /Subtype /Type0 /BaseFont /Lost /Encoding /Identity-H /DescendantFonts [<< "
    "/Type /Font /Subtype /CIDFontType2 /BaseFont /Lost /DW 500 "
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>"
)


def stream(text):
    return f"<< /Length {len(text)} >>\nstream\n{text}\nendstream"


def raw_pdf(path, contents, mapped="", catalog="", page="", more=(), glyph="fi"):
    """F1 is Helvetica, whose code 1 stands for `mapped`; F2 has no Unicode map."""
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange "
        f"<00> <FF> endcodespacerange 1 beginbfchar <01> <{mapped or '0020'}> "
        "endbfchar endcmap end end"
    )
    font = PLAIN.format(f"/ToUnicode 3 0 R /Encoding << /Differences [1 /{glyph}] >>")
    first = 4 + len(more)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(contents)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} /MediaBox [0 0 595 842] "
        f"/Resources << /Font << /F1 {font} /F2 {NO_MAP} >> >> >>",
        stream(cmap),
        *more,
    ]
    for n, content in enumerate(contents):
        objects += [f"<< /Type /Page /Parent 2 0 R /Contents {first + 2 * n + 1} 0 R {page} >>"]
        objects += [stream(f"BT /F1 10 Tf 14 TL 72 700 Td {content} ET")]
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    path.write_text(f"%PDF-1.7\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n", encoding="latin-1")
    return path


@pytest.mark.parametrize(
    ("mapped", "drawn", "read"),
    [("FB03", r"Tra\001c", "Traffic"), ("00660066", r"co\001ee", "coffee")],
)
def test_a_ligature_becomes_all_its_letters(tmp_path, mapped, drawn, read):
    assert text_of(raw_pdf(tmp_path / "a.pdf", [f"({drawn}) Tj"], mapped)) == f"{read}\n"


def test_a_ligature_mapped_to_nul_takes_its_actual_text(tmp_path):
    content = r"(The ) Tj /Span << /ActualText (fl) >> BDC (\001) Tj EMC (ame) Tj"
    assert text_of(raw_pdf(tmp_path / "a.pdf", [content], "0000")) == "The flame\n"
    assert "\0" not in text_of(raw_pdf(tmp_path / "b.pdf", [r"(The \001ame) Tj"], "0000"))


def test_a_page_in_a_font_with_no_map_is_reported_and_not_passed_off_as_prose(tmp_path):
    glyphs = "".join(f"{ord(char) - 29:04x}" for char in SENTENCE[:70])
    path = raw_pdf(tmp_path / "a.pdf", ["(Plain words.) Tj", f"/F2 10 Tf <{glyphs}> Tj"])
    assert text_of(path) == "Plain words.\n"
    assert [finding["page"] for finding in findings(plan_of(path), "unreadable-page")] == [2]


def test_one_unmapped_glyph_costs_only_itself(tmp_path):
    path = raw_pdf(tmp_path / "a.pdf", [f"/F2 10 Tf <0003> Tj /F1 10 Tf ( {SENTENCE[:70]}) Tj"])
    assert SENTENCE[:70].strip() in text_of(path)
    assert findings(plan_of(path), "unreadable-page") == []


def tagged(path, kinds, texts):
    kids = " ".join(f"{5 + n} 0 R" for n in range(len(kinds)))
    page = 5 + len(kinds)
    more = [f"<< /Type /StructTreeRoot /K [{kids}] /ParentTree << /Nums [0 [{kids}]] >> >>"]
    more += [f"<< /S /{kind} /P 4 0 R /Pg {page} 0 R /K {n} >>" for n, kind in enumerate(kinds)]
    content = " ".join(f"/P << /MCID {n} >> BDC ({t}) Tj EMC T*" for n, t in enumerate(texts))
    catalog = "/MarkInfo << /Marked true >> /StructTreeRoot 4 0 R"
    return raw_pdf(path, [content], catalog=catalog, page="/StructParents 0", more=more)


def test_tags_tell_headings_that_look_like_text(tmp_path):
    texts = ["Lamps", f"{SENTENCE[:80]}.", "Wicks", f"{SENTENCE[4:84]}."]
    plan = plan_of(tagged(tmp_path / "a.pdf", ["H1", "P", "H2", "P"], texts))
    assert outline(plan) == [(1, "Lamps"), (2, "Wicks")]


def test_tags_on_ordinary_paragraphs_are_not_trusted(tmp_path):
    texts = ["Lamps", *(f"{SENTENCE[n : n + 80]}." for n in (0, 4, 11))]
    assert outline(plan_of(tagged(tmp_path / "a.pdf", ["H1"] * 4, texts))) == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_stays_near_the_cost_of_the_text(tmp_path):
    script = (
        "import re, sys; from okf_core.extract import extract;"
        "extract('a.pdf', open(sys.argv[1], 'rb').read());"
        r"print(re.search(r'VmHWM:\s+(\d+)', open('/proc/self/status').read())[1])"
    )

    def peak(pages):
        path = write_pdf(tmp_path / "a.pdf", [[prose(50, seed)] for seed in range(pages)])
        return int(subprocess.check_output([sys.executable, "-c", script, path]))

    # A page's 4,000 characters take 600 kB in PDFium, and 50 kB as lines.
    assert (peak(330) - peak(30)) / 300 < 150


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        (r"[(sch) -112 (\001) 445 (on)] TJ", "schön"),
        (r"[(sch) -112 (\001) 445 (on und gr) -112 (\001) 445 (un)] TJ", "schön und grün"),
        (r"(fur alle) Tj 3.9 0 Td (\001) Tj", "für alle"),
        (r"(the sign \001 alone) Tj", "the sign ¨ alone"),
        (r"(the sign \001on the left) Tj", "the sign ¨on the left"),
    ],
)
def test_an_accent_drawn_over_a_letter_joins_it(tmp_path, drawn, read):
    path = raw_pdf(tmp_path / "a.pdf", [drawn], "00A8", glyph="dieresis")
    assert text_of(path) == f"{read}\n"


@pytest.mark.parametrize(
    ("mapped", "glyph", "drawn", "read"),
    [
        ("0338", "slash", r"[(if a ) -150 (\001) 428 (= b)] TJ", "if a ≠ b"),
        ("0020", "space", "[(if a 6) 556 (= b)] TJ", "if a ≠ b"),
        ("0020", "space", "(1=on, 6=off) Tj", "1=on, 6=off"),
        ("20DD", "O", r"[(Text \001) 640 (c) -140 ( 1999)] TJ", "Text © 1999"),
        ("000D", "O", r"[(Text \001) 640 (c) -140 ( 1999)] TJ", "Text © 1999"),
        ("00A9", "copyright", r"(\001 c. 1999) Tj", "© c. 1999"),
    ],
)
def test_two_glyphs_over_each_other_are_one_sign(tmp_path, mapped, glyph, drawn, read):
    assert text_of(raw_pdf(tmp_path / "a.pdf", [drawn], mapped, glyph=glyph)) == f"{read}\n"


@pytest.mark.parametrize(
    ("gap", "lefts", "depth", "read"),
    [
        (500, [88.5], 0, "one_time"),
        (1000, [88.5, 93.5], 0, "one__time"),
        (850, [92.5], 0, "one time"),  # It may be the key of a chart.
        (500, [88.5], 1.5, "one time"),  # An underlined space.
        (3000, [100], 0, "one time"),  # A dash that touches no word.
    ],
)
def test_a_short_rule_at_the_foot_of_a_word_is_an_underscore(tmp_path, gap, lefts, depth, read):
    rules = "".join(f"{left + 0.4} {700 - depth} 4 0.4 re f " for left in lefts)
    content = f"[(one) -{gap} (time)] TJ ET {rules} BT"
    assert text_of(raw_pdf(tmp_path / "a.pdf", [content])) == f"{read}\n"


def test_a_made_up_space_gives_its_line_no_size(tmp_path):
    """The middle character of this page is a space that the PDF doesn't draw."""
    content = "/F1 1 Tf 8 0 0 8 72 700 Tm [(North) -400 (light)] TJ"
    path = raw_pdf(tmp_path / "a.pdf", [content])
    (line,) = Workspace.open(path).extract(path).lines
    assert (line.text, line.style.size) == ("North light", 8)


def test_text_far_above_a_slanted_line_is_a_line_of_its_own(tmp_path):
    slanted = "/F1 50 Tf .8 .6 -.6 .8 150 250 Tm (Draft copy) Tj"
    content = f"{slanted} /F1 8 Tf 1 0 0 1 57 40 Tm (Page 4) Tj 1 0 0 1 300 800 Tm (Lamps) Tj"
    lines = text_of(raw_pdf(tmp_path / "a.pdf", [content])).split("\n")
    assert {"Draft copy", "Page 4", "Lamps"} <= set(lines)


def test_the_pieces_of_a_turned_line_are_one_line(tmp_path):
    pieces = [("ght", 531.8), ("th li", 516.2), ("Nor", 500)]
    content = " ".join(
        f"1 0 0 1 72 {700 - 14 * n} Tm ({SENTENCE[:60]}) Tj 1 0 0 1 72 {400 - 14 * n} Tm (Row) Tj "
        f"0 1 -1 0 300 {y} Tm ({text}) Tj"
        for n, (text, y) in enumerate(pieces)
    )
    assert "North light" in text_of(raw_pdf(tmp_path / "a.pdf", [content])).split("\n")


def test_ligatures_at_the_codes_of_white_space_are_read(tmp_path):
    glyphs = "".join(f"{ord(char):04x}" for char in "turn o\x0b the \x0crst \rame at once")
    path = raw_pdf(tmp_path / "a.pdf", [f"({SENTENCE[:70]}) Tj T* /F2 10 Tf <{glyphs}> Tj"])
    assert "turn off the first flame" in text_of(path)


def test_an_underscore_at_the_end_of_a_word_is_known_from_one_inside(tmp_path):
    rules = "".join(f"{left} 700 4 0.4 re f " for left in (89.1, 112.8))
    content = f"/F1 10 Tf [(one) -480 (time) -700 (only)] TJ ET {rules} BT"
    assert text_of(raw_pdf(tmp_path / "a.pdf", [content])) == "one_time_ only\n"


def by_ghostscript(path):
    return written_by("GPL Ghostscript 10.00.0", path)


def written_by(producer, path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.docinfo["/Producer"] = producer
        pdf.save(path)
    return path


@pytest.mark.parametrize(
    ("content", "read"),
    [
        ("(Fit a ne) Tj 2.8 Tc (wl) Tj 0 Tc [280 (amp today)] TJ", "Fit a new lamp today"),
        ("(Read the D) Tj -2.78 Tw (AT A) Tj 0 Tw ( twice) Tj", "Read the DATA twice"),
        ("-1.2 Tw (We use it to warm) Tj 76.7 0 Td (most) Tj", "We use it to warm most"),
        ("2.8 Tc (NOTICE) Tj", "NOTICE"),
    ],
)
def test_spaces_that_a_writer_kerns_with_are_mended(tmp_path, content, read):
    path = by_ghostscript(raw_pdf(tmp_path / "a.pdf", [f"/F1 10 Tf {content}"]))
    assert text_of(path) == f"{read}\n"


def test_words_that_only_narrow_gaps_part_get_their_spaces(tmp_path):
    text = "it will lift it till it tilts if warm wood blows more warmth"
    content = "/F1 10 Tf [" + " -135 ".join(f"({word})" for word in text.split()) + "] TJ"
    path = written_by("Apache FOP Version 2.5", raw_pdf(tmp_path / "a.pdf", [content]))
    assert text_of(path) == f"{text}\n"


def test_gaps_in_the_words_of_a_page_that_writes_its_spaces_are_none(tmp_path):
    content = "[(The U) -170 (sage of the la) -170 (mp is d) -170 (ull)] TJ"
    assert text_of(raw_pdf(tmp_path / "a.pdf", [content])) == "The Usage of the lamp is dull\n"


def test_both_letters_of_a_slanted_ff_are_kept_where_each_is_a_piece(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for _ in range(20):
        for char in "Take effect, go off":
            sheet.write(char, font="Times-Italic")
            sheet.x -= 0.4 * (char == "f")
        sheet.next_line()
    assert text_of(sheet.save()).splitlines()[0] == "Take effect, go off"


def test_a_line_that_is_justified_by_spacing_its_letters_has_whole_words(tmp_path):
    spaced = " -170 ".join(f"({char})" for char in "Trim the wick now")
    plain = "(and then light it as you do on any day of the week) '"
    text = text_of(raw_pdf(tmp_path / "a.pdf", [f"[{spaced}] TJ {plain}"]))
    assert text.startswith("Trim the wick now\n")
