"""`--figures` writes a picture of each figure beside its concept, and keeps those up to date."""

import io
import shutil

import pypdfium2
import pytest
from PIL import Image
from reportlab import platypus
from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib.colors import blue
from reportlab.platypus import ListFlowable, PageBreak, Paragraph

from okf_core import Bundle, Project
from okf_core.model.errors import OkfError
from support.bundles import snapshot
from support.commands import okf, okf_json
from support.figures import STYLES, TEXT, caption, chart, diagram, typeset

ON = {"figures": True}
OIL, GAS = "lamp/oil.figure-1.png", "lamp/gas.figure-1.png"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def heading(title):
    return Paragraph(title, STYLES["Heading2"])


def photo(width=200, height=100):
    png = io.BytesIO()
    Image.new("RGB", (20, 10), GREEN).save(png, "PNG")
    return platypus.Image(png, width, height)


def manual(folder, figure=None, **keywords):
    oil = heading("Oil"), TEXT, figure or diagram(), caption("Figure 1: The way of the oil"), TEXT
    return typeset(folder, *oil, heading("Gas"), TEXT, photo(), TEXT, **keywords)


def pictures(bundle):
    return {path.relative_to(bundle).as_posix() for path in bundle.rglob("*.png")}


def share(path, color):
    """Of a picture's pixels."""
    with Image.open(path) as image:
        counts = {one: count for count, one in image.convert("RGB").getcolors(1 << 24)}
        return counts.get(color, 0) / (image.width * image.height)


def openings(concept):
    body = concept.read_text().split("---\n\n")[1]
    return [row[:9] for row in body.split("\n") if row]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return manual(tmp_path / "project").parent


def test_each_figure_is_drawn_and_linked_where_it_stands(project, bundle):
    okf("build", project, "--figures")
    assert pictures(bundle) == {OIL, GAS}
    assert share(bundle / OIL, RED) > 0.1
    assert share(bundle / GAS, GREEN) > 0.85
    text = "The keepe"
    oil = ["# Oil", text, "![Figure]", "> Text in", "Figure 1:", text]
    assert openings(bundle / "lamp/oil.md") == oil
    assert openings(bundle / "lamp/gas.md") == ["# Gas", text, "![Figure]", text]
    okf("check", bundle)


def test_a_link_leads_back_to_the_figure_on_its_page(build, bundle):
    build(options=ON)
    concept = bundle / "lamp/gas.md"
    line = concept.read_text().split("\n").index("![Figure](gas.figure-1.png)") + 1
    left, top, right, bottom = okf_json("locate", f"{concept}:{line}")["box"]
    assert (right - left, bottom - top) == pytest.approx((206, 106), abs=2)


def test_okf_toml_chooses_sources_and_the_flag_outranks_it(project, bundle):
    manual(project, name="horn.pdf")
    (project / "okf.toml").write_text('[[overrides]]\nmatch = "lamp.*"\nfigures = true\n')
    okf("build", project)
    assert pictures(bundle) == {OIL, GAS}
    okf("build", project, "--no-figures")
    assert pictures(bundle) == set()


def test_the_api_builds_them_and_a_project_answers_as_its_bundle_does(project, bundle):
    with Project(project, figures=True) as sources:
        sources.build()
        excerpts = sources.consume("burner")["excerpts"]
    assert "![Figure](oil.figure-1.png)" in excerpts[0]["text"]
    with Bundle(bundle) as built:
        assert built.consume("burner")["excerpts"] == excerpts
        assert built.consume("png")["excerpts"] == []
    with pytest.raises(OkfError, match="True or False"):
        Project(project, figures="yes")


def test_a_clean_build_elsewhere_gives_the_same_bytes(project, bundle, build, tmp_path):
    build(options=ON)
    (tmp_path / "copy").mkdir()
    shutil.copy(project / "lamp.pdf", tmp_path / "copy")
    okf("build", tmp_path / "copy", "--figures", OKF_CACHE_DIR=str(tmp_path / "other-cache"))
    assert snapshot(tmp_path / "copy/bundle") == snapshot(bundle)


def test_a_rebuild_writes_only_the_pictures_that_differ_or_are_missing(project, bundle, build):
    build(options=ON)
    assert build(options=ON).written == 0
    unchanged = (bundle / GAS).stat().st_mtime_ns
    manual(project, diagram(blue))
    build(options=ON)
    assert share(bundle / OIL, BLUE) > 0.1
    assert (bundle / GAS).stat().st_mtime_ns == unchanged
    (bundle / GAS).unlink()
    assert "picture-links" in okf("check", bundle, status=1).stdout
    assert build(options=ON).written == 1


def test_pictures_go_with_the_option_the_figure_and_the_source(project, bundle, build):
    build()
    plain = snapshot(bundle)
    build(options=ON)
    build()
    assert snapshot(bundle) == plain
    build(options=ON)
    typeset(project, heading("Oil"), TEXT, chart(), TEXT, heading("Gas"), TEXT)
    build(options=ON)
    assert pictures(bundle) == {OIL}
    (project / "lamp.pdf").unlink()
    (project / "stairs.md").write_text("Mind the steps.\n")
    build(options=ON)
    assert not (bundle / "lamp").exists()


def test_a_source_that_is_rejected_or_not_asked_for_keeps_its_pictures(project, bundle, build):
    (project / "stairs.md").write_text("Mind the steps.\n")
    build(options=ON)
    build(only=[project / "stairs.md"])
    (project / "lamp.pdf").write_bytes(b"%PDF-1.7 cut short")
    assert build().rejected
    assert pictures(bundle) == {OIL, GAS}


def test_no_picture_is_removed_but_those_that_a_build_wrote(bundle, build):
    build(options=ON)
    copied, own = "lamp/oil.figure-2.png", "lamp/oil.figure-3.png"
    shutil.copy(bundle / OIL, bundle / copied)
    Image.new("RGB", (5, 5)).save(bundle / own)
    Image.new("RGB", (5, 5)).save(bundle / GAS)
    build()
    assert pictures(bundle) == {copied, own, GAS}
    before = snapshot(bundle)
    with pytest.raises(OkfError, match=r"gas\.figure-1\.png: not written by okf"):
        build(options=ON, force=True)
    assert snapshot(bundle) == before


def test_an_edited_picture_stops_a_build_unless_it_is_forced(bundle, build):
    build(options=ON)
    written = (bundle / OIL).read_bytes()
    (bundle / OIL).write_bytes(written + b"a comment")
    with pytest.raises(OkfError, match="edited by hand"):
        build(options=ON)
    build(options=ON, force=True)
    assert (bundle / OIL).read_bytes() == written


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_turned_and_cropped_page_gives_an_upright_picture(project, bundle, build, degrees):
    document = pypdfium2.PdfDocument((project / "lamp.pdf").read_bytes())
    document[0].set_rotation(degrees)
    document[0].set_cropbox(40, 20, 580, 800)
    document.save(project / "lamp.pdf")
    build(options=ON)
    assert share(bundle / GAS, GREEN) > 0.85
    with Image.open(bundle / GAS) as image:
        assert image.width > image.height


def test_a_list_goes_on_past_a_picture_and_a_page_may_hold_nothing_else(project, bundle, build):
    steps = ListFlowable([TEXT, [TEXT, photo()], TEXT], bulletFormat="%s.")
    alone = PageBreak(), photo(460, 660), PageBreak()
    typeset(project, heading("Oil"), steps, *alone, heading("Gas"), TEXT)
    build(options=ON)
    rows = ["# Oil", "1. The ke", "2. The ke", "![Figure]", "3. The ke", "![Figure]"]
    assert openings(bundle / "lamp/oil.md") == rows


def test_a_table_under_a_figures_caption_has_its_cells_and_a_picture(project, bundle, build):
    cells = [["Bit", "Use"], ["0", "Lamp"], ["1", "Horn"]]
    table = platypus.Table(cells, [150] * 2, style=[("GRID", (0, 0), (-1, -1), 1, blue)])
    typeset(project, TEXT, table, caption("Figure 2: The switches"), TEXT)
    build(options=ON)
    assert "| 1 | Horn |" in (bundle / "lamp.md").read_text()
    assert share(bundle / "lamp.figure-1.png", BLUE) > 0.02


def test_a_logo_on_each_page_and_a_coloured_band_are_no_figures(project, bundle, build):
    def logo(canvas, _):
        photo().drawOn(canvas, 300, 100)

    band = Drawing(400, 40, Rect(0, 0, 400, 40, fillColor=blue))
    typeset(project, *[TEXT, band, TEXT, PageBreak()] * 4, on_page=logo)
    build(options=ON)
    assert pictures(bundle) == set()


def test_a_protected_pdfs_pictures_stay_out_of_the_cache(project, bundle, tmp_path):
    manual(project, encrypt="wick")
    cache = tmp_path / "own-cache"
    okf("build", project, "--figures", OKF_PDF_PASSWORD="wick", OKF_CACHE_DIR=str(cache))
    assert share(bundle / GAS, GREEN) > 0.85
    assert not [path for path in cache.rglob("*") if path.is_file() and b"PNG" in path.read_bytes()]
