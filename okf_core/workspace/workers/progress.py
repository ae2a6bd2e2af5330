"""How long work in a worker tells its parent that it is getting on."""

from collections.abc import Callable

listener: Callable[[int, int], None] | None = None  # A worker process sets it.


def tell_progress(done: int, total: int) -> None:
    """Say how many pages are done. That also starts the worker's time limit anew."""
    if listener:
        listener(done, total)
