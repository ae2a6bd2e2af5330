"""Scans read by the real Tesseract."""

import io
import json
import random
import re
import shutil

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from okf_core import Project, Rejected
from okf_core.workspace import Workspace
from support.commands import okf, okf_json, write_files
from support.pdfs import Rule, Text, heading, prose, wrapped, write_pdf
from support.plans import findings, outline, plan_of, text_of
from support.scans import DPI, pictures_of, write_scan

pytestmark = pytest.mark.skipif(not shutil.which("tesseract"), reason="install Tesseract")

LINES = (
    "The keeper checks each lamp before dusk, and writes what she finds",
    "in the log, so that whoever takes the next watch can see which parts",
    "were cleaned and which of the 47 panes still need some work.",
)
PAGE = [heading("Care of the lamps", 16), wrapped(*LINES, size=11)]
TEXT = "\n".join(("Care of the lamps", *LINES, ""))
SCALE = DPI / 72


def bodies(folder, *arguments):
    okf("build", folder, *arguments)
    exported = okf("export", folder / "bundle").stdout.splitlines()
    return sorted(map(json.loads, exported), key=lambda concept: concept["line"])


def test_a_scan_has_sections_and_boxes_and_its_concepts_say_so(tmp_path):
    pages = [
        [heading("1 Lamps", 18), prose(5, 1), heading("1.1 Lenses", 13), prose(4, 2)],
        [heading("2 Horns", 18), prose(4, 3), heading("2.1 Reeds", 13), prose(5, 4)],
    ]
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, pages))
    assert "--ocr" in okf("plan", scan, status=2).stderr
    plan = okf_json("plan", scan, "--ocr")
    assert outline(plan) == [(1, "1 Lamps"), (2, "1.1 Lenses"), (1, "2 Horns"), (2, "2.1 Reeds")]

    write_files(tmp_path, {"okf.toml": "[options]\nocr = true\n"})
    concepts = bodies(tmp_path)
    assert [(c["ocr"], c["page"]) for c in concepts] == [("tesseract", n) for n in (1, 1, 2, 2)]
    assert okf_json("consume", tmp_path / "bundle", "reeds")["excerpts"][0]["ocr"] == "tesseract"
    assert " · read by OCR · " in okf("consume", tmp_path / "bundle", "reeds").stdout
    assert concepts[0]["text"].count("\n") == 2  # A heading and one paragraph.
    left, top, _, bottom = concepts[0]["source_units"][0][0]["box"]
    assert (left, top, bottom) == pytest.approx((72, 94, 112), abs=3)
    assert "no-text" in okf("plan", scan, "--no-ocr", status=2).stderr


@pytest.mark.parametrize("degrees", [90, 180, -91, 2])
def test_a_turned_or_skewed_page_is_read_and_shown_upright(tmp_path, degrees):
    (picture,) = pictures_of(tmp_path, [PAGE])
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    turned.save(tmp_path / "a.png", dpi=(DPI, DPI))
    with Workspace.open(tmp_path) as workspace:
        extraction = workspace.extract(tmp_path / "a.png")
        shown = Image.open(io.BytesIO(workspace.page_image(tmp_path / "a.png", 1, 1)))
    assert extraction.text == TEXT
    boxes = [line.origin.box for line in extraction.lines]
    around = boxes[0].left, boxes[0].top, max(box.right for box in boxes), boxes[-1].bottom
    ink = shown.convert("L").point(lambda level: 255 * (level < 200))
    assert ink.getbbox() == pytest.approx(around, abs=3)


def test_pictures_are_sources_only_where_they_are_named(tmp_path):
    (picture,) = pictures_of(tmp_path, [PAGE])
    sideways = Image.Exif()
    sideways[0x112] = 6  # As a camera notes that it was held.
    picture.rotate(90, expand=True).save(tmp_path / "photo.JPG", exif=sideways, quality=90)
    clear = Image.new("RGBA", picture.size)
    clear.putalpha(ImageChops.invert(picture))
    clear.save(tmp_path / "clear.png")
    page = picture.convert("1", dither=Image.Dither.NONE)
    page.save(tmp_path / "fax.tif", save_all=True, append_images=[page], compression="group4")
    with Project(tmp_path) as project:
        assert project.sources() == []
        write_files(tmp_path, {"okf.toml": 'include = ["*.jpg", "*.tif"]\n'})
        assert project.extract("clear.png") == TEXT
    with Project(tmp_path) as project:
        assert project.sources() == ["fax.tif", "photo.JPG"]
        assert project.extract("photo.JPG") == TEXT
        assert project.extract("fax.tif") == 2 * TEXT
    assert "no-text" in okf("extract", tmp_path / "fax.tif", "--no-ocr", status=2).stderr


def test_a_picture_that_is_damaged_or_blank_is_rejected(tmp_path):
    Image.new("L", (800, 1100), "white").save(tmp_path / "blank.png")
    write_files(tmp_path, {"cut.png": (tmp_path / "blank.png").read_bytes()[:200], "no.jpg": "Hi"})
    for name, code in (
        ("blank.png", "no-text"),
        ("cut.png", "damaged-file"),
        ("no.jpg", "damaged-file"),
    ):
        with pytest.raises(Rejected) as failure:
            text_of(tmp_path / name)
        assert failure.value.code == code


def test_a_table_keeps_its_rules_its_white_header_and_its_lone_digits(tmp_path):
    rows = [("Part", "Least", "Most"), ("Wick", "12", "20"), ("Lens", "3", ""), ("Oil", "", "7")]
    cells = [
        Text(text, 11, x=80 + 100 * column, y=215 + 22 * row)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    rules = [Rule(200 + 22 * row, 72, 372) for row in range(5)]
    (picture,) = pictures_of(tmp_path, [[*PAGE, *cells, *rules]])
    for x in range(72, 373, 100):
        ImageDraw.Draw(picture).line([SCALE * at for at in (x, 200, x, 288)], 0, 2)
    header = [round(SCALE * at) for at in (72, 200, 372, 222)]
    picture.paste(ImageChops.invert(picture.crop(header)), header)
    write_scan(tmp_path / "a.pdf", [picture.rotate(1, Image.Resampling.BICUBIC, fillcolor="white")])
    table = bodies(tmp_path, "--ocr")[-1]["text"].split("\n\n")[-1].split("\n")
    assert table[:1] + table[2:] == [f"| {' | '.join(row)} |" for row in rows]


def test_grey_paper_grain_and_specks_are_not_read(tmp_path):
    (picture,) = pictures_of(tmp_path, [PAGE])
    chance = random.Random(1)
    grain = Image.frombytes("L", picture.size, chance.randbytes(picture.width * picture.height))
    picture = ImageChops.multiply(picture, grain.point(lambda level: 170 + level // 7))
    for _ in range(300):
        x, y = chance.randrange(picture.width), chance.randrange(500, picture.height)
        picture.paste(40, (x, y, x + 3, y + 3))
    picture.save(tmp_path / "a.jpg", quality=70)
    assert text_of(tmp_path / "a.jpg") == TEXT


def test_pale_text_is_read_and_a_word_with_an_index_is_in_doubt(tmp_path):
    more = [Text("Checked by the harbour master", 11, y=300), Text("Set the rate f", 11, y=200)]
    more += [Text("OUT", 7, x=133.5, y=203), Text("before the first fog.", 11, x=153, y=200)]
    (picture,) = pictures_of(tmp_path, [[*PAGE, *more]])
    pale = [round(SCALE * at) for at in (60, 280, 400, 320)]
    picture.paste(picture.crop(pale).point(lambda level: 175 + level * 80 // 255), pale)
    picture.save(tmp_path / "a.png")
    assert text_of(tmp_path / "a.png").endswith("Checked by the harbour master\n")
    assert [found["line"] for found in findings(plan_of(tmp_path / "a.png"), "doubtful-ocr")] == [5]


def test_columns_are_read_one_after_the_other(tmp_path):
    left = ("The keeper checks each lamp before", "dusk, and writes what she finds in the")
    left += ("log, so that whoever takes the next", "watch can see which of the parts were")
    right = ("cleaned and which still need some work.", "The horn is tried once in every week,")
    right += ("and its reeds are changed in the spring", "before the first of the long fogs comes.")
    lines = [
        Text(text, 11, x=x, y=130 + 14 * row)
        for x, column in ((72, left), (300, right))
        for row, text in enumerate(column)
    ]
    pictures_of(tmp_path, [lines])[0].save(tmp_path / "a.png")
    assert text_of(tmp_path / "a.png").splitlines() == [*left, *right]


def test_leaders_bullets_and_struck_words_are_seen_in_the_picture(tmp_path):
    lines = [
        *wrapped("• Trim the wick", "• Fill the tank", size=11),
        Text("The tenant pays within", 11, y=300),
        Text("ninety days", 11, x=190, y=300),
        Text("of each quarter.", 11, x=252, y=300),
        Rule(297, 190, 246),
        Text(f"Lamps and lenses {'.' * 80} 14", 11, y=340),
    ]
    write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, [[*PAGE, *lines]]))
    text = bodies(tmp_path, "--ocr")[-1]["text"]
    assert "- Trim the wick\n- Fill the tank" in text
    assert re.search(r"within ~~nin\w+ day\w~~ of", text)  # The rule hides the bar of an e.
    assert "Lamps and lenses ........ 14" in text


def test_words_that_are_hard_to_read_get_a_finding(tmp_path):
    (picture,) = pictures_of(tmp_path, [PAGE])
    picture.save(tmp_path / "clear.png")
    assert findings(plan_of(tmp_path / "clear.png"), "doubtful-ocr") == []
    stain = [round(SCALE * at) for at in (200, 145, 300, 160)]
    picture.paste(picture.crop(stain).filter(ImageFilter.GaussianBlur(3.5)), stain)
    picture.save(tmp_path / "stained.png")
    (finding,) = findings(plan_of(tmp_path / "stained.png"), "doubtful-ocr")
    assert (finding["page"], finding["line"]) == (1, 4)


def test_the_fix_of_an_unreadable_page_turns_ocr_on_for_its_source_alone(tmp_path):
    pictures, stamp = pictures_of(tmp_path, [PAGE]), ["County archive, box 41"]
    scan = write_scan(tmp_path / "scan [1].pdf", pictures, stamp)
    other = write_scan(tmp_path / "other.pdf", pictures, stamp)
    (finding,) = findings(plan_of(scan), "unreadable-page")
    assert finding["fixes"][0]["options"] == {"ocr": True}
    okf("fix", scan, "choose", 1, "--line", finding["line"])
    assert findings(plan_of(scan), "unreadable-page") == []
    assert text_of(scan) == f"{stamp[0]}\n{TEXT}"
    assert findings(plan_of(other), "unreadable-page")


def test_what_is_missing_is_named_but_only_if_a_page_needs_it(tmp_path):
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, [PAGE]))
    assert "apt install tesseract-ocr`" in okf("plan", scan, "--ocr", PATH="", status=2).stderr
    okf("plan", write_pdf(tmp_path / "b.pdf", [PAGE]), "--ocr", PATH="")
    refusal = okf("plan", scan, "--ocr", "--ocr-languages", "eng+zzz_old", status=2).stderr
    assert "apt install tesseract-ocr-zzz-old" in refusal
    assert "bad-option" in okf("plan", scan, "--ocr-languages", "../eng", status=2).stderr
