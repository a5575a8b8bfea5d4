"""Shares array work with a second core: NumPy lets go of Python's lock while it computes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
THREADS = 2  # more would only queue for Python's lock
AHEAD = 2  # results that may wait for the reader, which bounds the memory


def map_ahead(function: Callable[[T], R], items: Iterable[T], *, threaded: bool) -> Iterator[R]:
    """Yield what `map` does. If threaded, the next few results are computed while the caller uses this one."""
    if not threaded:
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor  # only here, to keep the command's start quick

    pool = ThreadPoolExecutor(THREADS)
    try:
        futures = (pool.submit(function, item) for item in items)
        waiting = deque(islice(futures, AHEAD))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(futures, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # the caller may stop early
