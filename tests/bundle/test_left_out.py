"""A build says what each source has that is in no concept."""

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from support.commands import okf, okf_json
from support.figures import TEXT, caption, diagram, typeset
from support.office import docx, para, run, unzipped, zipped
from support.pdfs import Text, prose, write_pdf


def left_out(folder, *flags):
    return okf_json("build", *flags, cwd=folder)["left_out"]


def test_lines_are_counted_by_reason_until_a_fix_brings_them_back(tmp_path):
    head = Text("Northern Lights Board", 8, y=40)
    pages = [[head, Text("", y=70), prose(9, n), Text(str(n), x=300, y=800)] for n in range(1, 5)]
    write_pdf(tmp_path / "a.pdf", pages)
    (tmp_path / "whole.md").write_text("# Lamps\n\nAll of this is in its concept.\n")
    lines = {"running head": 4, "page number": 4}
    expected = [{"source": "a.pdf", "lines": lines, "pictures": 0, "unread_pages": []}]
    assert left_out(tmp_path) == expected
    assert left_out(tmp_path) == expected  # Also when nothing is built again.
    okf("fix", "a.pdf", "keep", "--line", "1", cwd=tmp_path)
    said = "a.pdf: in no concept: 7 lines set aside (page number 4, running head 3).\n"
    assert said in okf("build", cwd=tmp_path).stdout


def test_a_figure_is_left_out_unless_its_picture_is_written(tmp_path):
    typeset(tmp_path, TEXT, diagram(), caption("Figure 1: The way of the oil"), TEXT)
    assert [one["pictures"] for one in left_out(tmp_path)] == [1]
    assert left_out(tmp_path, "--figures") == []


def test_the_images_of_an_office_file_are_counted(tmp_path):
    parts = unzipped(docx(para(run("The lamp, from the sea."))))
    images = {"word/media/image1.png": b"", "docProps/thumbnail.jpeg": b""}
    (tmp_path / "a.docx").write_bytes(zipped(parts | images))
    assert "a.docx: in no concept: 1 picture.\n" in okf("build", cwd=tmp_path).stdout


def test_a_scanned_page_is_named(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.drawString(72, 700, "The first page has text.")
    canvas.showPage()
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)
    canvas.save()
    assert [one["unread_pages"] for one in left_out(tmp_path)] == [[2]]
