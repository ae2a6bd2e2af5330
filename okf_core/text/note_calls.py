"""The call of a note as Markdown writes it, such as `[^7]`."""

import re

# A note's own line opens in the same way. After a backslash it is only text.
NOTE_CALL = re.compile(r"(?<!\\)\[\^(?P<label>[^\]\s]+)\]")
