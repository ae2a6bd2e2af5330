"""The PNGs of a source's figures, drawn when a build needs them."""

import pickle
from collections.abc import Sequence

from okf_core.model.analysis import Analysis
from okf_core.model.concept import Concept
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.project.workspace import Workspace
from okf_core.workspace.workers.page_image import PagePart, part_pngs


def pictures_of(
    workspace: Workspace, analysis: Analysis, concepts: Sequence[Concept]
) -> dict[str, bytes]:
    """Each PNG that the concepts link, by its name. A protected PDF's are never cached."""
    pages = analysis.plan.extraction.pages
    wanted = {
        picture.name: PagePart(picture.page, page.turn, page.skew, picture.box)
        for concept in concepts
        for picture in concept.pictures
        for page in [pages[picture.page - 1]]
    }
    if not wanted:
        return {}
    parts = sorted(set(wanted.values()))
    key = disk_cache.cache_key("pictures", analysis.source_hash, parts)
    if data := disk_cache.get(key):
        pngs: dict[PagePart, bytes] = pickle.loads(data)
    else:
        password = workspace.password(analysis.path)
        pngs = workspace.run(part_pngs, workspace.source_bytes(analysis), password, parts)
        if not analysis.protected:
            disk_cache.put(key, pickle.dumps(pngs))
    return {name: pngs[part] for name, part in wanted.items()}
