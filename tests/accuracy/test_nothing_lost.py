"""No letter or digit of a real document is lost on the way to a concept, and no numbers merge."""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import pytest

from okf_core.workspace import Workspace
from support.losses import losses, losses_of, rendered
from support.pdfs import Text, write_pdf

# Not `pdf-stripped`, which has the pages of `pdf` again.
FOLDERS = (
    *("varied", "pdf", "tables", "awkward", "editions", "reference", "twins"),
    *("html", "markdown", "text", "office", "other", "bundles"),
)
UNREADABLE = {"scanned-no-text.pdf", "password-protected.pdf"}
ANSWERS = (".truth.json", ".bodies.json", "-str.xml", "families.tsv")  # Those of the scorers.


def documents(folder):
    """The largest first, so that the workers end together."""
    with Workspace.open(folder) as workspace:
        sources = [path for path in workspace.sources() if not path.name.endswith(ANSWERS)]
    return sorted(sources, key=lambda path: -path.stat().st_size)


@pytest.mark.parametrize("folder", FOLDERS)
def test_nothing_is_lost(corpus, folder):
    paths = documents(corpus / folder)
    with ProcessPoolExecutor(min(os.cpu_count(), 4)) as pool:
        lost = dict(zip((path.name for path in paths), pool.map(losses_of, paths), strict=True))
    assert paths
    assert {name for name, found in lost.items() if found is None} <= UNREADABLE
    assert {name: found[:5] for name, found in lost.items() if found} == {}


@pytest.mark.parametrize(("damaged", "said"), [("12 3", "lacks '4'"), ("1234", "has 1234")])
def test_the_check_sees_a_lost_digit_and_joined_numbers(tmp_path, damaged, said):
    plan, blocks, (concept,) = rendered(write_pdf(tmp_path / "a.pdf", [[Text("Order 12 34 now.")]]))
    assert losses(plan, blocks, [concept]) == []
    (loss,) = losses(plan, blocks, [replace(concept, body=concept.body.replace("12 34", damaged))])
    assert said in loss
