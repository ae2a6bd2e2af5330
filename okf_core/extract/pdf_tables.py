"""Ruled tables of a PDF."""

from collections.abc import Sequence

from okf_core.model.table import Table


def read_tables(data: bytes, password: str | None, starts: Sequence[int]) -> tuple[Table, ...]:
    return ()
