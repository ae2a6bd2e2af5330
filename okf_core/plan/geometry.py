"""The geometry of a draft's lines, for the fixes and rules that ask where a line stands."""

from okf_core.fixes.memo import per_draft
from okf_core.layout.geometry import Geometry
from okf_core.model.plan import Draft


@per_draft
def geometry_of(draft: Draft) -> Geometry:
    return Geometry(draft.extraction, draft.metrics, draft.asides)
