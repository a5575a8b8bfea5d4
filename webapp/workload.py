"""Decides where work is done: small jobs in the request's thread, and heavy ones in a worker, in turn."""

import atexit
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from flask import has_request_context, request
from werkzeug.wsgi import ClosingIterator

from solver import Puzzle, Source, limits, solve
from solver.jobs import has_picture, reading_caps
from solver.reading import Runner
from webapp.lines import Line
from webapp.record import Record
from webapp.solved import Solved

if TYPE_CHECKING:
    from solver.workers import Worker

T = TypeVar("T")
SMALL_BYTES = 2**16
SMALL_CPU_SECONDS = 0.25
SMALL_HITS = 20_000
# Pictures have a worker to themselves: the recogniser takes every core and half a gigabyte, and stays loaded.
LINES = {
    "pictures": Line(64, 400 * 2**20),
    "text": Line(48, 300 * 2**20),
    "downloads": Line(32, 600 * 2**20),
    "pages": Line(48),
    "books": Line(8, 300 * 2**20),
}
_BIG_WORK = Lock()
_workers: dict[str, "Worker"] = {}


class _NotSmall(Exception):
    pass


def run(job: Callable[[], T], size: int) -> T:
    """Do a job whose cost goes by the size of its input."""
    return job() if size <= SMALL_BYTES else heavy(job, size)


def heavy(job: Callable[[], T], size: int) -> T:
    """Do a job that is costly however small its input."""
    return _in_worker("text", job, size, limits.SEARCHING)


def reader(sources: Sequence[Source]) -> Runner:
    """Return how to read a part of these files."""
    size = sum(len(source.data) for source in sources)
    if caps := reading_caps(sources):
        return partial(_in_worker, "pictures" if has_picture(sources) else "text", size=size, caps=caps)
    return partial(run, size=size)


def solved(record: Record, for_page: bool = True) -> Solved:
    """Solve the record. A small puzzle can still mean a long search, which then moves to a worker."""
    size, deadline = size_of(record.puzzle), time.thread_time() + SMALL_CPU_SECONDS

    def watch(_share: float) -> None:
        if time.thread_time() > deadline:
            raise _NotSmall

    with suppress(_NotSmall):
        if size <= SMALL_BYTES:
            return Solved(record, solve(record.puzzle, record.options, progress=watch))
    return heavy(partial(_solve, record, for_page), size)


def size_of(puzzle: Puzzle) -> int:
    return puzzle.grid.rows * puzzle.grid.cols + sum(map(len, puzzle.words[:SMALL_BYTES]))


@contextmanager
def turn(solved: Solved) -> Iterator[None]:
    """Hold this while drawing a solution. Big ones take turns, which leaves time for others."""
    if _is_small(solved):
        yield
    else:
        with LINES["pages"].place(), _BIG_WORK:
            yield


def streamed(chunks: Iterator[bytes], solved: Solved) -> Iterator[bytes]:
    """Return a download's chunks. A big one has a turn only while a chunk is made, never while it waits to be read."""
    if _is_small(solved):
        return chunks

    def next_chunk() -> bytes | None:
        with _BIG_WORK:
            return next(chunks, None)

    return ClosingIterator(iter(next_chunk, None), LINES["downloads"].join(solved, solved.size))


def ahead_of(ticket: str) -> int | None:
    """Return how many jobs come before that of the request with this ticket, if it is in a line."""
    places = (LINES[name].ahead_of(ticket) for name in ("pictures", "text"))
    return next((place for place in places if place is not None), None)


@atexit.register
def stop_workers() -> None:
    while _workers:
        _workers.popitem()[1].stop()


def _is_small(solved: Solved) -> bool:
    return len(solved.solution.hits_by_list) <= SMALL_HITS and size_of(solved.record.puzzle) <= SMALL_BYTES


def _in_worker(line: str, job: Callable[[], T], size: int, caps: limits.Caps) -> T:
    with LINES[line].place(size, request.headers.get("X-Ticket", "") if has_request_context() else "", wait=True):
        if line not in _workers:
            from solver.workers import Worker  # its libraries are slow to import

            _workers[line] = Worker()
        return _workers[line].run(job, caps)


def _solve(record: Record, for_page: bool) -> Solved:
    solved = Solved(record, solve(record.puzzle, record.options))
    return solved.prepared() if for_page else solved
