"""All state belongs to the event loop. The engine's blocking calls run on other threads."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from okf_core.model.errors import OkfError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Not pygls's pool, which also reads standard input. Most of these only wait for a worker process.
_THREADS = ThreadPoolExecutor(64, "okf-server")
_running: set[asyncio.Task[Any]] = set()  # The loop itself holds its tasks only weakly.


async def blocking(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call the engine. Whatever goes wrong there comes back as an OkfError."""
    try:
        call = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(_THREADS, call)
    except Exception as error:
        raise for_the_user(error) from None


def for_the_user(error: Exception) -> OkfError:
    if isinstance(error, OkfError):
        return error
    if isinstance(error, OSError) and error.strerror:
        where = f"{error.filename}: " if error.filename else ""
        return OkfError("file-system", f"{where}{error.strerror}.")
    logging.getLogger(__name__).error("A bug in okf-lsp:", exc_info=error)
    return OkfError("internal-error", f"This is a bug in okf-lsp: {error!r}. Please report it.")


def background(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task
