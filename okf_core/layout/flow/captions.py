"""The captions of tables and figures."""

import re

from okf_core.text.vocabulary import CAPTION

CAPTION_REASON = "it opens like a caption"

_SENTENCE_GOES_ON = re.compile(r"[\w.–-]*?\w,? [a-z]|,? [a-z]")


def is_caption(text: str) -> bool:
    """Whether a line opens with a caption's label, and not as "Table 3 shows" does."""
    label = CAPTION.match(text)
    return label is not None and not _SENTENCE_GOES_ON.match(text, label.end())
