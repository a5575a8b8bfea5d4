"""Where work is done, and where it waits.

What a puzzle costs to read, search or check cannot be told from its size, so all of that happens in worker
processes, under caps. A request's thread only draws and writes solutions, whose size it knows beforehand.
"""

import atexit
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from threading import Lock, Thread
from typing import TypeVar

from flask import current_app, has_request_context, request
from werkzeug.wsgi import ClosingIterator

from solver import Options, PuzzleError, Solution, export, limits, make, read_puzzle, solve
from solver.errors import PastCaps
from solver.reading import Batch, Job, Request, Runner, load_recogniser
from solver.workers import Worker
from webapp.result.sizes import bytes_of, size_of
from webapp.result.solved import solve_for_page
from webapp.serving import log
from webapp.serving.brief import NotBrief, briefly
from webapp.serving.waiting import WaitingLine
from webapp.storage.record import Record

T = TypeVar("T")
TRIED_BYTES = 2**18  # a larger job is seldom brief
SMALL_DRAWING_BYTES = 2**14  # the largest grid that fits on paper, or some thirty ordinary puzzles
SMALL_DRAWING_PHOTOS = 2
DRAWING_SECONDS = limits.TRYING.processor.most  # what cannot be interrupted is stopped then too
SMALL_BYTES = 2**16
SMALL_FILE_BYTES = 2**20
SMALL_HITS = 20_000
SMALL_CHARACTERS = 2**20  # in the words of all hits
# How many may stand in each line, and how many bytes they may hold together.
ROOM = {
    "brief": (192, 192 * TRIED_BYTES),
    "drawings": (48, 100 * 2**20),
    "text": (48, 300 * 2**20),
    "pictures": (64, 400 * 2**20),
    "pages": (48, 0),
    "downloads": (32, 600 * 2**20),
    "books": (64, 300 * 2**20),
}


def load_solver() -> None:
    """Prepare a worker for text, by solving a tiny puzzle that needs the libraries which are imported late."""
    solve_for_page(Record(read_puzzle("<pre>É T\nA S</pre>"), Options()))


def load_typesetter() -> None:
    """Prepare a worker for PDFs, by making a tiny one."""
    export(solve(make(["cat"])), "pdf")


# The apps of one process share these. Pictures have their own: the recogniser takes every core, and stays loaded.
# So have small drawings: they cannot be interrupted within Typst or Pillow, and would hold up the brief jobs.
_WORKERS = {
    "brief": Worker(load_solver),
    "drawings": Worker(load_typesetter),
    "text": Worker(load_solver),
    "pictures": Worker(load_recogniser),
}


class Workload:
    """An app's lines. `wait_if_full` is for a job of work that has begun, which a full line must not turn away."""

    def __init__(self, scale: float = 1) -> None:
        self.lines = {name: WaitingLine(*room) for name, room in ROOM.items()}
        self._scale = scale  # of the caps
        self._drawing = Lock()

    def run(self, job: Callable[[], T], size: int, *, caps: limits.Caps | None = None, wait_if_full: bool = False) -> T:
        """Do the job in a worker. A small one is tried briefly first, so that it need not wait behind slow ones."""
        if size <= TRIED_BYTES:
            with suppress(NotBrief, PastCaps), self._at_the_front("brief", size, wait_if_full):
                share = max(limits.BRIEFEST_SECONDS, limits.BRIEF_SECONDS / len(self.lines["brief"]))
                return self._tried("brief", job, share)
        return self._in_worker("text", job, size, caps or limits.SEARCHING, wait_if_full)

    def draw(self, job: Callable[[], T], size: int, photos: Collection[bytes], caps: limits.Caps) -> T:
        """Make a PDF or a picture of puzzles of this size. A small one is tried first, in a line of its own."""
        held = size + sum(map(len, set(photos)))
        if size <= SMALL_DRAWING_BYTES and len(photos) <= SMALL_DRAWING_PHOTOS:
            with suppress(NotBrief, PastCaps), self._at_the_front("drawings", held, wait_if_full=False):
                return self._tried("drawings", job, DRAWING_SECONDS)
        return self._in_worker("text", job, held, caps, wait_if_full=False)

    def reader(self, files: Request, *, wait_if_full: bool = False) -> Runner:
        """Return how to do the jobs of reading these files. Only the first of them can find a line full."""

        def read(job: Job) -> Batch:
            nonlocal wait_if_full
            if job.request.has_picture:
                batch = self._in_worker("pictures", job, files.size, limits.READING, wait_if_full)
            else:
                batch = self.run(job, files.size, caps=files.caps, wait_if_full=wait_if_full)
            wait_if_full = True
            return batch

        return read

    def page_place(self) -> AbstractContextManager[None]:
        """Hold this while a request waits for what a page needs, so that such requests cannot take all threads."""
        return self.lines["pages"].place()

    def book_place(self, size: int) -> AbstractContextManager[None]:
        """Hold this while the rest of a book, which keeps its files in memory, is read."""
        return self.lines["books"].place(size)

    def warm_solver(self) -> None:
        self._warm("brief")

    def warm_recogniser(self) -> None:
        self._warm("pictures")

    def warm_typesetter(self) -> None:
        self._warm("drawings")

    def _warm(self, line: str) -> None:
        """Start this line's worker in the background, unless it has started or is about to."""

        def start() -> None:
            # Any job starts a worker. If it cannot, the next real job says so.
            with suppress(PuzzleError), self.lines[line].place(wait=True, wait_if_full=True):
                _WORKERS[line].run(lambda: None, limits.READING.scaled(self._scale))

        if not _WORKERS[line].is_started and not len(self.lines[line]):
            Thread(target=start, daemon=True).start()

    @contextmanager
    def turn(self, solution: Solution) -> Iterator[None]:
        """Hold this while drawing a solution. Big ones take turns, which leaves time for others."""
        if _is_small(solution):
            yield
        else:
            with self.page_place(), self._drawing:
                yield

    def in_turns(self, chunks: Iterator[bytes], solution: Solution) -> Iterator[bytes]:
        """Return a solution's chunks. A big one has a turn only while one is made, never while it waits to be read."""

        def next_chunk() -> bytes | None:
            with self._drawing:
                return next(chunks, None)

        return chunks if _is_small(solution) else iter(next_chunk, None)

    def download(self, chunks: Iterator[bytes], solution: Solution) -> Iterator[bytes]:
        """Return the chunks of one solution's export, ready to be sent."""
        if _is_small(solution):
            return chunks
        return self.long_reply(self.in_turns(chunks, solution), solution, bytes_of(solution))

    def finished_download(self, data: bytes) -> Iterator[bytes]:
        """Return what a worker has written, ready to be sent."""
        chunks = iter([data])
        return chunks if len(data) <= SMALL_FILE_BYTES else self.long_reply(chunks, data, len(data))

    def long_reply(self, chunks: Iterator[bytes], held: object, size: int) -> Iterator[bytes]:
        """Return the chunks, with a place among the downloads until they are closed. `held` takes `size` bytes."""
        return ClosingIterator(chunks, self.lines["downloads"].join(held, size))

    def ahead_of(self, ticket: str) -> int | None:
        """Return how many jobs come before that of the request with this ticket, if it is in a line."""
        places = (self.lines[name].ahead_of(ticket) for name in _WORKERS)
        return next((place for place in places if place is not None), None)

    def _tried(self, line: str, job: Callable[[], T], seconds: float) -> T:
        """Return what the job returns within so much processor time, or raise NotBrief or PastCaps."""
        return _WORKERS[line].run(partial(briefly, job, seconds * self._scale), limits.TRYING.scaled(self._scale))

    def _in_worker(self, line: str, job: Callable[[], T], size: int, caps: limits.Caps, wait_if_full: bool) -> T:
        with self._at_the_front(line, size, wait_if_full):
            return _WORKERS[line].run(job, caps.scaled(self._scale))

    @contextmanager
    def _at_the_front(self, line: str, size: int, wait_if_full: bool) -> Iterator[None]:
        """Wait in the line, and then hold its first place."""
        ticket = request.headers.get("X-Ticket", "") if has_request_context() else ""
        joined = time.monotonic()
        with self.lines[line].place(size, ticket, wait=True, wait_if_full=wait_if_full):
            started = time.monotonic()
            try:
                yield
            finally:
                log.job(line, size, waited=started - joined, ran=time.monotonic() - started)


def workload() -> Workload:
    current: Workload = current_app.extensions["workload"]
    return current


@atexit.register
def close_workers() -> None:
    for worker in _WORKERS.values():
        worker.close()


def _is_small(solution: Solution) -> bool:
    hits = len(solution.hits_by_list)
    if hits > SMALL_HITS or size_of(solution.puzzle) > SMALL_BYTES:
        return False
    return hits * max(map(len, solution.words), default=0) <= SMALL_CHARACTERS
