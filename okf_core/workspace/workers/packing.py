"""Extractions and drafts as bytes, for the cache and for the way back from a worker.

A long PDF has 100,000 lines. Pickling them calls Python code for each record, so lines are
stored as columns of plain values instead, in batches small enough that unpacking one never keeps
the interpreter lock from the server's other threads for long.
"""

import contextlib
import gc
import marshal
import pickle
import threading
from collections.abc import Iterator
from dataclasses import fields
from itertools import repeat
from typing import Any

from okf_core.model.extraction import Extraction, Kind, Line, Origin, Style
from okf_core.model.plan import Draft

_BATCH = 4096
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


def pack_extraction(extraction: Extraction) -> bytes:
    lines = extraction.lines
    batches = [_pack_lines(lines[at : at + _BATCH]) for at in range(0, len(lines), _BATCH)]
    return pickle.dumps((_fields(extraction, but="lines"), batches))


def unpack_extraction(data: bytes) -> Extraction:
    with collector_paused():
        rest, batches = pickle.loads(data)
        lines: list[Line] = []
        for batch in batches:
            lines.extend(_unpack_lines(batch))
        return Extraction(lines=tuple(lines), **rest)


def pack_draft(draft: Draft) -> bytes:
    return pickle.dumps(_fields(draft, but="extraction"))


def unpack_draft(data: bytes, extraction: Extraction) -> Draft:
    with collector_paused():
        return Draft(extraction, **pickle.loads(data))


def _fields(record: Extraction | Draft, but: str) -> dict[str, Any]:
    names = (field.name for field in fields(record) if field.init and field.name != but)
    return {name: getattr(record, name) for name in names}


def _pack_lines(lines: tuple[Line, ...]) -> bytes:
    texts, origins, kinds, styles, *others = zip(*lines, strict=True)
    numbers = {style: number for number, style in enumerate(dict.fromkeys(styles))}
    columns = (
        texts,
        tuple(zip(*origins, strict=True)),
        bytes(kinds),
        tuple(map(tuple, numbers)),
        tuple(map(numbers.__getitem__, styles)),
        others,
    )
    return marshal.dumps(columns, _MARSHAL_VERSION)


def _unpack_lines(data: bytes) -> Iterator[Line]:
    texts, origins, kinds, styles, numbers, others = marshal.loads(data)
    styles = [Style(*style) for style in styles]
    rows = zip(
        texts,
        map(tuple.__new__, repeat(Origin), zip(*origins, strict=True)),
        map(_KINDS.__getitem__, kinds),
        map(styles.__getitem__, numbers),
        *others,
        strict=True,
    )
    return map(tuple.__new__, repeat(Line), rows)
