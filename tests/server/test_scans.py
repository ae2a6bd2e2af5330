"""Turning OCR on from the editor."""

import shutil

import pytest

from support.lsp import until
from support.pdfs import heading, prose
from support.scans import pictures_of, write_scan

pytestmark = pytest.mark.skipif(not shutil.which("tesseract"), reason="install Tesseract")

PAGE = [heading("1 Lamps", 18), prose(5, 1), heading("2 Horns", 18), prose(5, 2)]


async def test_the_quick_fix_of_an_unreadable_page_has_it_read(editor, project):
    scan = write_scan(project / "a.pdf", pictures_of(project, [PAGE]), ["County archive, box 41"])
    view = await editor.view(scan)
    best = (await editor.actions(view, 0))[0]
    assert [found.code for found in best.diagnostics] == ["unreadable-page"]
    assert await editor.choose(best) == {"applied": best.title}
    await until(lambda: "2 Horns" in view.read_text())


async def test_ocr_can_be_turned_on_for_a_source_that_was_rejected(editor, project):
    scan = write_scan(project / "a.pdf", pictures_of(project, [PAGE]))
    assert (await editor.refusal("okf.open", uri=scan))[0] == "no-text"
    await editor.run("okf.fix", uri=scan, action="ocr")
    assert await editor.outline(await editor.view(scan)) == ["1 Lamps", "2 Horns"]
