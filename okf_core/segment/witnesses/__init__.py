"""Step 2: the witnesses, in the order of their hearing. Later ones learn from earlier ones."""

from collections.abc import Callable

from okf_core.segment.evidence import Evidence, Testimony
from okf_core.segment.witnesses import (
    bookmarks,
    contents,
    markup,
    numbering,
    reference,
    tags,
    typography,
    underline,
)

WITNESSES: dict[str, Callable[[Evidence], Testimony]] = {
    "markup": markup.testify,
    "contents": contents.testify,
    "bookmark": bookmarks.testify,
    "tag": tags.testify,
    "underline": underline.testify,
    "numbering": numbering.testify,
    "typography": typography.testify,
    "reference": reference.testify,
}
