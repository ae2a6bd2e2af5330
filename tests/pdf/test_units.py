"""A page whose `UserUnit` is not one point."""

import shutil
from pathlib import Path

import pikepdf
import pytest

from okf_core.workspace import Workspace
from support.bundles import body
from support.commands import EXAMPLES

MANUAL = EXAMPLES / "kiln-manual.pdf"


def in_larger_units(path, unit, **saving):
    """The manual as it looks, with every number on its pages divided by the unit."""
    with pikepdf.open(MANUAL) as pdf:
        for page in pdf.pages:
            page.contents_add(b"%f 0 0 %f 0 0 cm\n" % (1 / unit, 1 / unit), prepend=True)
            page.MediaBox = [float(edge) / unit for edge in page.MediaBox]
            page.UserUnit = unit
        for item in pdf.objects:
            if isinstance(item, pikepdf.Dictionary) and "/Dest" in item:
                page, mode, *numbers = item.Dest
                item.Dest = [page, mode, *(number and float(number) / unit for number in numbers)]
        pdf.save(path, **saving)
    return path


PACKED = {"object_stream_mode": pikepdf.ObjectStreamMode.generate}


@pytest.mark.parametrize(
    "saving", [{}, PACKED, PACKED | {"encryption": pikepdf.Encryption(owner="x", user="")}]
)
def test_sizes_and_boxes_are_in_points(tmp_path, saving):
    scaled = in_larger_units(tmp_path / "kiln-manual.pdf", 4, **saving)
    ours, usual = (Workspace.open(path).extract(path) for path in (scaled, MANUAL))
    assert [page[:2] for page in ours.pages] == [page[:2] for page in usual.pages]
    for line, other in zip(ours.lines, usual.lines, strict=True):
        assert (line.text, line.style) == (other.text, other.style)
        assert line.origin.box == pytest.approx(other.origin.box, abs=0.3)
    for bookmark, other in zip(ours.bookmarks, usual.bookmarks, strict=True):
        assert bookmark.target == pytest.approx(other.target, abs=0.3)
    assert body(scaled) == body(Path(shutil.copy(MANUAL, tmp_path / "usual.pdf")))
