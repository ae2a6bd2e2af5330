"""Join the lines of a paragraph or a cell into one line of Markdown, keeping their origins."""

from collections.abc import Sequence

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import new_record
from okf_core.render.inline import SPACES
from okf_core.text.hyphens import LineJoiner


def joined(joiner: LineJoiner, parts: Sequence[BodyLine], narrow: bool = False) -> BodyLine:
    """One line from parts that each have one unit. A cell is `narrow`."""
    if len(parts) == 1 and "  " not in parts[0].text:
        return parts[0]
    texts = [SPACES.sub(" ", part.text) if "  " in part.text else part.text for part in parts]
    units = []
    length = 0
    address = ""  # Its start, if it fills the lines before.
    for place, part in enumerate(parts):
        if place + 1 < len(parts):
            text = joiner.ending(address + texts[place], texts[place + 1], narrow)
            texts[place] = text[len(address) :]
            last_word = text.rpartition(" ")[2]
            address = last_word if "://" in last_word else ""
        units.append(new_record(Unit, (length, part.units[0].origin)))
        length += len(texts[place])
    return BodyLine("".join(texts), tuple(units))
