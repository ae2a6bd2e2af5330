"""Carry merged cells through pandoc, which would shift their neighbours into other columns.

Each such cell goes in with a word that tells its size, and the word becomes HTML's attributes.
"""

import re

from turbohtml import Element, Text

_SIZE = re.compile(r"zqspan(\d+)x(\d+)qz")


def size_word(columns: int, rows: int) -> bytes:
    """A cell of no size only continues another."""
    return b"zqspan%dx%dqz" % (columns, rows)


def restore_spans(root: Element) -> None:
    for node in list(root.descendants):
        if not (isinstance(node, Text) and (size := _SIZE.search(node.data))):
            continue
        node.data = _SIZE.sub("", node.data)
        cell = node.parent.closest("td, th") if isinstance(node.parent, Element) else None
        if cell and size[1] != "0":
            cell.attrs["colspan"], cell.attrs["rowspan"] = size[1], size[2]
        elif cell and not cell.text.strip():
            cell.decompose()
