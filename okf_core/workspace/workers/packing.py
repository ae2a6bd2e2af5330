"""Extractions and drafts as bytes, for the cache and for the way back from a worker.

A long PDF has 100,000 lines. Pickling them calls Python code for each record, so lines are
stored as columns of plain values instead, in batches small enough that unpacking one never keeps
the interpreter lock from the server's other threads for long.
"""

import contextlib
import gc
import io
import marshal
import pickle
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import count, repeat, starmap
from struct import Struct
from typing import Any, NamedTuple, TypeVar

from okf_core.model.block import Block
from okf_core.model.close_reading import CloseReading, Height, InlineMark
from okf_core.model.extraction import (
    Aside,
    Box,
    Drawings,
    Extraction,
    Fill,
    Kind,
    Line,
    Link,
    Origin,
    Page,
    Style,
    Target,
    new_record,
)
from okf_core.model.plan import Draft, Mark
from okf_core.model.table import Piece

Record = TypeVar("Record", bound=NamedTuple)

_BATCH = 4096
_NOTHING_DRAWN = Drawings()  # One for all pages, which is pickled once.
_BOX = Struct("4d")
_KINDS = {kind.value: kind for kind in Kind}
_MARSHAL_VERSION = 2  # Later ones look for shared objects, which doubles the time.

_pausing = threading.Lock()


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Lines form no cycles, and yet making many sets off one full collection after another."""
    with _pausing:
        was_on = gc.isenabled()
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            with _pausing:
                gc.enable()


def pickled(value: object, *records: type[tuple[Any, ...]]) -> bytes:
    """A value that holds many records of these kinds, in a third of the time that pickle takes."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = dict.fromkeys(records, lambda record: (type(record), tuple(record)))
    pickler.dump(value)
    return file.getvalue()


def pack_close_reading(reading: CloseReading) -> bytes:
    return pickled(reading, Box, Height, InlineMark, Piece)


def pack_extraction(extraction: Extraction) -> bytes:
    lines = extraction.lines
    batches = [pack_lines(lines[at : at + _BATCH]) for at in range(0, len(lines), _BATCH)]
    pages = list(map(_pack_page, extraction.pages))
    return pickled((_fields(extraction, "lines", "pages"), batches, pages), Link, Page, Target)


def unpack_extraction(data: bytes) -> Extraction:
    with collector_paused():
        rest, batches, pages = pickle.loads(data)
        lines: list[Line] = []
        for batch in batches:
            lines.extend(unpack_lines(batch))
        return Extraction(lines=tuple(lines), pages=tuple(starmap(_unpack_page, pages)), **rest)


def pack_draft(draft: Draft) -> bytes:
    """Without its extraction and its blocks."""
    return pickled(_fields(draft, "extraction", "blocks"), Aside, Mark)


def unpack_draft(data: bytes, extraction: Extraction, blocks: Sequence[Block]) -> Draft:
    with collector_paused():
        return Draft(extraction, blocks=blocks, **pickle.loads(data))


def pack_blocks(blocks: Sequence[Block]) -> bytes:
    return pickle.dumps(_columns(Block, blocks))


def unpack_blocks(data: bytes) -> list[Block]:
    with collector_paused():
        columns = pickle.loads(data)
        return list(_records(Block, columns)) if columns else []


def _fields(record: Extraction | Draft, *but: str) -> dict[str, Any]:
    return {f.name: getattr(record, f.name) for f in fields(record) if f.name not in but}


def _pack_page(page: Page) -> tuple[Any, ...]:
    """A page, and its drawings as plain values: it may have thousands."""
    drawings = page.drawings
    boxes = drawings.rules, [fill.box for fill in drawings.fills], drawings.pictures
    edges = [b"".join(starmap(_BOX.pack, group)) for group in boxes]
    return page._replace(drawings=_NOTHING_DRAWN), edges, [fill.color for fill in drawings.fills]


def _unpack_page(page: Page, edges: list[bytes], colors: list[int]) -> Page:
    rules, filled, pictures = (
        tuple(map(new_record, repeat(Box), _BOX.iter_unpack(e))) for e in edges
    )
    fills = tuple(map(new_record, repeat(Fill), zip(filled, colors, strict=True)))
    return page._replace(drawings=Drawings(rules, fills, pictures))


def pack_lines(lines: tuple[Line, ...]) -> bytes:
    columns = _columns(Line, lines)
    origins = _columns(Origin, columns["origin"])
    if all(origins["box"]):
        origins["box"] = _columns(Box, origins["box"])
    else:
        origins["box"] = [box and tuple(box) for box in origins["box"]]
    numbers: defaultdict[Style, int] = defaultdict(count().__next__)
    columns["origin"], columns["kind"] = origins, bytes(columns["kind"])
    columns["style"] = tuple(map(numbers.__getitem__, columns["style"]))
    return marshal.dumps((columns, tuple(map(tuple, numbers))), _MARSHAL_VERSION)


def unpack_lines(data: bytes) -> Iterator[Line]:
    columns, styles = marshal.loads(data)
    origins = columns["origin"]
    if isinstance(origins["box"], dict):
        origins["box"] = _records(Box, origins["box"])
    else:
        origins["box"] = [box and Box(*box) for box in origins["box"]]
    columns["origin"] = _records(Origin, origins)
    columns["kind"] = map(_KINDS.__getitem__, columns["kind"])
    columns["style"] = map([Style(*style) for style in styles].__getitem__, columns["style"])
    return _records(Line, columns)


def _columns(kind: type[NamedTuple], records: Iterable[NamedTuple]) -> dict[str, Any]:
    """Records of one kind as a tuple of values for each field."""
    return dict(zip(kind._fields, zip(*records, strict=True), strict=False))


def _records(kind: type[Record], columns: dict[str, Any]) -> Iterator[Record]:
    rows = zip(*(columns[name] for name in kind._fields), strict=True)
    return map(new_record, repeat(kind), rows)
