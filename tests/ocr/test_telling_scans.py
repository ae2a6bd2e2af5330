"""Scans are known as such without OCR, whatever text has been put on them."""

import json

import pytest
from PIL import Image

from support.commands import okf
from support.pdfs import SENTENCE, heading, prose, write_pdf
from support.plans import findings, plan_of
from support.scans import pictures_of, write_scan

PAGE = [heading("Lamps"), prose(5), prose(5, seed=1)]
STAMP = ["Received by the county archive, box 41, folder 7"]
LAYER = [SENTENCE[:80], SENTENCE[80:]]


@pytest.mark.parametrize("hidden", ["invisible", "under"])
def test_the_ocr_of_another_program_gets_a_finding_and_its_concepts_say_so(tmp_path, hidden):
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, [PAGE]), LAYER, hidden)
    write_pdf(tmp_path / "b.pdf", [PAGE])
    (finding,) = findings(plan_of(scan), severity="warning")
    assert (finding["code"], finding["page"]) == ("ocr-layer", 1)
    assert "[ocr-layer]" in okf("build", cwd=tmp_path).stdout
    assert 'x-okf-lsp-ocr: "layer"' in (tmp_path / "bundle/a.md").read_text("utf-8")
    exported = map(json.loads, okf("export", tmp_path / "bundle").stdout.splitlines())
    assert {(c["source"], c.get("ocr")) for c in exported} == {("a.pdf", "layer"), ("b.pdf", None)}


def test_a_scan_with_only_a_stamp_as_text_is_unreadable(tmp_path):
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, [PAGE]), STAMP)
    (finding,) = findings(plan_of(scan), "unreadable-page")
    assert "only a stamp" in finding["message"]


@pytest.mark.parametrize(
    "background", [Image.new("L", (60, 85), 235), Image.linear_gradient("L").resize((60, 85))]
)
def test_a_title_on_a_background_is_no_scan(tmp_path, background):
    plan = plan_of(write_scan(tmp_path / "a.pdf", [background], STAMP))
    assert findings(plan, "unreadable-page") == findings(plan, "ocr-layer") == []
