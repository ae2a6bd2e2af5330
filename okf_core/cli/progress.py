"""How far a long task has got, on standard error."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from okf_core.cli.output import printable

Report = Callable[[int, int, str], None]

_SILENT_UP_TO = 200  # Passages. They take a few seconds.


@contextlib.contextmanager
def progress_bar() -> Iterator[Report | None]:
    """None unless standard error is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    shape = "{n_fmt}/{total_fmt} |{bar:20}| {elapsed} {desc}"
    with tqdm(leave=False, bar_format=shape, miniters=0, dynamic_ncols=True, total=1) as bar:

        def show(done: int, total: int, source: str) -> None:
            bar.total = total
            bar.set_description_str(printable(source), refresh=not bar.desc)
            bar.update(done - bar.n)

        yield show


@contextlib.contextmanager
def embedding_progress() -> Iterator[Report]:
    """A download is always announced. Embedding gets a bar, or in a log one line."""
    with contextlib.ExitStack() as held:
        bars: list[Report | None] = []

        def show(done: int, total: int, message: str) -> None:
            if not total:
                print(printable(message), file=sys.stderr, flush=True)
                return
            if not bars:
                bars.append(held.enter_context(progress_bar()))
            if bar := bars[0]:
                bar(done, total, message)
            elif not done and total > _SILENT_UP_TO:
                print(f"{message}: {total:,} are new.", file=sys.stderr, flush=True)

        yield show
