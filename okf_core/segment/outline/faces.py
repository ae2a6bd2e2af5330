"""Decide, over the whole document, which small differences of type mark a level.

Capitals, a font or a colour may be all that sets two levels apart. They may also be an accident:
an abbreviation for a title, another script, a colour for each chapter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from okf_core.segment.outline.node import Face, Node

_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_WORDS_OF_A_NAME = 2
_TWO_LEVELS = 2
_MOST_UNKNOWN_SHARE = 0.25  # Of a face's titles, whose font may be that of another script.
_ACCIDENTAL_SHARE = 1 / 20  # Of the headings in one type.


def settle_faces(cuts: Sequence[Node]) -> None:
    """Give one face to the headings that only happen to differ, and two to those of two levels."""
    _drop_accidental_capitals(cuts)
    by_face: dict[Face, list[Node]] = defaultdict(list)
    for node in cuts:
        by_face[node.face].append(node)
    for face, nodes in by_face.items():
        if not face.bold and _fonts_take_turns(nodes):
            for node in nodes:
                node.face = face._replace(variant=node.look.style.font)
        elif _colours_take_turns(nodes):
            for node in nodes:
                node.face = face._replace(variant=node.look.style.color)


def _drop_accidental_capitals(cuts: Sequence[Node]) -> None:
    """A level in capitals would come before the one under it, and be more than an exception."""
    shouted = {node.face: node.face._replace(caps=False) for node in cuts if node.face.caps}
    for face, spoken in shouted.items():
        nodes = [node for node in cuts if node.face in (face, spoken)]
        own = [node for node in nodes if node.face.caps]
        if own[0] is not nodes[0] and len(own) <= max(1, _ACCIDENTAL_SHARE * len(nodes)):
            for node in own:
                if len(_WORD.findall(node.mark.title)) <= _MOST_WORDS_OF_A_NAME:
                    node.face = spoken


def _fonts_take_turns(nodes: Sequence[Node]) -> bool:
    """Whether two fonts share a size. The name of the heavier one may not say "bold"."""
    worded = [node for node in nodes if not node.look.style.mono]
    fonts = [node.look.style.font for node in worded if node.mark.title.isascii()]
    return _take_turns(fonts) and len(worded) - len(fonts) < _MOST_UNKNOWN_SHARE * len(worded)


def _colours_take_turns(nodes: Sequence[Node]) -> bool:
    """Whether two colours share a face. One heading alone may be coloured as a link."""
    colours = [node.look.style.color for node in nodes]
    return _take_turns(colours) and min(Counter(colours).values()) > 1


def _take_turns(values: Sequence[str | int]) -> bool:
    turns = [value for value, _ in groupby(values)]
    return len(turns) > len(set(turns)) == _TWO_LEVELS
