"""Weigh the witnesses into a Draft."""

from okf_core.model.extraction import Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Mark


def draft(extraction: Extraction, options: Options, reference: Extraction | None = None) -> Draft:
    cuts = tuple(Mark(*heading, ("markup",)) for heading in extraction.headings)
    return Draft(extraction, cuts, extraction.asides)
