"""Files as people save them, and as accidents leave them."""

import random

import pytest

from okf_core.extract import extract_text
from okf_core.model import limits
from okf_core.model.errors import Rejected
from support.office import docx, para, unzipped, zipped
from support.reading import assert_sound, every_format, read, rejection
from support.samples import SECTIONS, TEXT_FORMATS, sample

ENCRYPTED = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")


@every_format
def test_every_format_keeps_the_words_under_an_upper_case_name(extension):
    extraction = read(f"Étude #1 100%.{extension.upper()}", sample(extension))
    assert_sound(extraction)
    for title, text in SECTIONS:
        assert title in extraction.text
        assert text in extraction.text


@pytest.mark.parametrize("extension", TEXT_FORMATS)
def test_line_ends_and_byte_order_marks_change_nothing(extension):
    name, text = f"a.{extension}", sample(extension).decode()
    clean = read(name, text)
    for saved in (text.replace("\n", "\r\n"), text.replace("\n", "\r")):
        assert extract_text(name, saved) == clean
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            assert read(name, f"\ufeff{saved}".encode(encoding)) == clean


@pytest.mark.parametrize(
    ("name", "text", "codec"),
    [
        ("a.html", "<!-- <meta charset=koi8-r> --><meta charset=ISO-8859-1><p>“é”", "cp1252"),
        ("a.html", "<meta http-equiv=content-type content='x; charset=euc-kr'><p>가마", "cp949"),
        ("a.html", "<p>“Naïve” café, £5", "cp1252"),
        ("a.html", "<meta charset=runes><p>é", "utf-8"),
        ("a.html", f"<!--{'x' * 9000}--><meta charset=koi8-r><p>Печь", "koi8-r"),
        ("a.html", '<?xml version="1.0" encoding="koi8-r"?><p>Печь', "koi8-r"),
        ("a.html", "<meta charset=utf-16><p>é", "utf-8"),
        ("a.html", "<meta charset=windows-1252><p>é", "utf-8-sig"),
        ("a.xml", '<?xml version="1.0" encoding="ISO-8859-1"?><article>é</article>', "latin-1"),
    ],
)
def test_markup_gives_the_text_that_a_browser_shows(name, text, codec):
    assert read(name, text.encode(codec)).lines == extract_text(name, text).lines


@pytest.mark.parametrize(
    ("name", "data", "code", "advice"),
    [
        ("a.md", b"one\ncaf\xe9", "undecodable-text", "0xE9 on line 2"),
        ("a.txt", "text".encode("utf-16-le"), "undecodable-text", "without a byte order mark"),
        ("a.csv", b"caf\xe9", "undecodable-text", "--encoding"),
        ("a.html", b"<meta charset=utf-8>\ncaf\xe9", "undecodable-text", "0xE9 on line 2"),
        ("a.html", b"<meta charset=sjis>\n\x81", "undecodable-text", "byte on line 2"),
        ("a.xml", b"<?xml encoding='runes'?><article/>", "undecodable-text", "'runes'"),
        ("a.xml", b"<?xml encoding='rot13'?><article/>", "undecodable-text", "'rot13'"),
        ("a.docx", b"", "empty-file", "no text"),
        ("a.md", b" \n\n", "empty-file", "no text"),
        ("a.html", b"<title>App</title><script>draw()</script>", "empty-file", "no text"),
        ("a.docx", sample("docx")[:200], "damaged-file", "cut short"),
        ("a.docx", sample("xlsx"), "misnamed-file", ".xlsx"),
        ("a.epub", sample("odt"), "misnamed-file", ".odt"),
        ("a.txt", sample("docx"), "misnamed-file", "ZIP"),
        ("a.docx", b"%PDF-1.7", "misnamed-file", ".pdf"),
        ("a.xlsx", b"<html><table>", "misnamed-file", "web page"),
        ("a.docx", b"\xd0\xcf\x11\xe0 old", "misnamed-file", "old Office file"),
        ("a.pptx", b"version https://git-lfs.github.com", "misnamed-file", "git lfs pull"),
        ("a.xlsx", ENCRYPTED, "password-required", "password"),
        ("a.doc", b"x", "unsupported-format", ".docx"),
        ("a.zip", b"x", "unsupported-format", "Unpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_bad_file_gets_its_code_and_a_remedy(name, data, code, advice):
    rejected = rejection(name, data)
    assert rejected.code == code
    assert advice in rejected.message


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("MAX_TEXT_BYTES", "a.txt", "word " * 10),
        ("MAX_FILE_BYTES", "a.docx", docx(para("x"))),
        ("MAX_UNPACKED_BYTES", "a.docx", docx(para("x"))),
        ("MAX_UNPACKED_BYTES", "a.odt", sample("odt")),
        ("MAX_PAGES", "a.pptx", sample("pptx")),
        ("MAX_TAGS", "a.docx", sample("docx")),
        ("MAX_TAGS", "a.html", sample("html")),
        ("MAX_TAGS", "a.xml", sample("xml")),
        ("MAX_LINES", "a.md", "a\nb\nc\n"),
        ("MAX_LINES", "a.html", "<p>a<p>b"),
        ("MAX_CELLS", "a.csv", sample("csv")),
        ("MAX_CELLS", "a.xlsx", sample("xlsx")),
        ("MAX_CELLS", "a.html", "<table><tr><td colspan=9>a<td>b<tr><td>c<td>d"),
        ("MAX_LINE_LENGTH", "a.txt", "word"),
        ("MAX_LINE_LENGTH", "a.html", "word"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_past_a_limit_the_refusal_names_it(limit, name, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    rejected = rejection(name, content)
    assert (rejected.code, "more than 2 " in rejected.message) == ("too-large", True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<div>" * 5000 + "x"),
        ("a.xml", "<article>" + "<sec>" * 5000),
        ("a.json", "[" * 200 + "]" * 200),
        ("a.json", "[" * 50_000),
        ("a.docx", docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000)),
    ],
    ids=lambda value: value[:6] if isinstance(value, str) else "",
)
def test_endless_nesting_is_refused(name, content):
    assert rejection(name, content).code == "too-large"


def damaged(data, chance):
    at = chance.randrange(len(data))
    match chance.randrange(4):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + chance.randbytes(3) + data[at + 3 :]
        case 2:
            return data[:at] + data[at + chance.randrange(40) :]
    return data[:at] + bytes([chance.choice(b'<>"{}[],09-\n')]) + data[at + 1 :]


@every_format
def test_a_damaged_file_gives_a_sound_result_or_a_coded_rejection(extension):
    chance, whole = random.Random(7), sample(extension)
    codes = set()
    for turn in range(20 if extension in ("odt", "rtf") else 80):
        data = damaged(whole, chance)
        if whole.startswith(b"PK") and turn % 2:
            # Damage from before the file was packed passes its checksums.
            parts = unzipped(whole)
            name = chance.choice([n for n in parts if "Layout" not in n and "theme" not in n])
            data = zipped(parts | {name: damaged(parts[name], chance)})
        try:
            assert_sound(read(f"a.{extension}", data))
        except Rejected as rejected:
            codes.add(rejected.code)
    assert codes or extension == "html"  # As a browser does, it makes something of any bytes.
    assert codes <= {"damaged-file", "undecodable-text", "empty-file", "unsupported-format"}
