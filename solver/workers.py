"""Runs a job in another process, which can be stopped when it passes its caps. A thread cannot."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NamedTuple, TypeVar

import loky
import psutil

from solver.errors import WorkerClosed, WorkerLost
from solver.limits import Caps, Limit

T = TypeVar("T")
_WATCH_SECONDS = 0.02
_SETTINGS = {
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # loky would take the recogniser's memory for a leak, and replace the process
    "OPENBLAS_NUM_THREADS": "1",  # its idle threads spin, which would count as the job's processor time
    "PYTHONFAULTHANDLER": "",
}
# loky starts a process with these options, to remove the locks that are left at the end. It would warn of doing so.
sys.warnoptions.append("ignore:resource_tracker")


class _Running(NamedTuple):
    pool: loky.ProcessPoolExecutor
    process: psutil.Process


class Worker:
    """One process, for one job at a time. It starts with its first job, and stays warm for the next.

    Each has a pool of its own, because a pool that loses a process fails all its jobs. loky starts it as
    `spawn` does on every system, but does not import the main script again.
    """

    def __init__(self, prepare: Callable[[], None] = lambda: None) -> None:
        """`prepare` loads what the jobs will need. No job is charged for it."""
        self._prepare = prepare
        self._pool: loky.ProcessPoolExecutor | None = None
        self._in_use = threading.Lock()
        self._is_closed = False

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    def run(self, job: Callable[[], T], caps: Caps) -> T:
        """Return what the job returns, or raise what it raises. Both it and its result must pickle."""
        with self._in_use:
            try:
                return self._watched(job, self._running(caps.clock), caps)
            except Exception as error:
                if self._is_closed:
                    raise WorkerClosed("the server was stopped.") from None
                if not isinstance(error, BrokenExecutor | MemoryError):
                    raise
                self._stop()
                raise WorkerLost("the work on it broke off: the file may be damaged, or memory may be short.") from None

    def close(self) -> None:
        """End the process and its job, and take no more."""
        self._is_closed = True
        self._stop()

    def _watched(self, job: Callable[[], T], running: _Running, caps: Caps) -> T:
        pool, process = running
        used_before = _processor_seconds(process)

        def check_caps() -> None:
            caps.check(_processor_seconds(process) - used_before, _megabytes(process))

        future: Future[T] = pool.submit(job)
        self._wait(future, caps.clock, check_caps)
        if _megabytes(process) > caps.kept_share * caps.memory.most:
            self._stop()
        return future.result()

    def _wait(self, future: Future[T], clock: Limit, check: Callable[[], None] = lambda: None) -> None:
        """Return when the job is done. If it hangs, or `check` raises, end its process."""
        start = time.monotonic()
        try:
            while not wait([future], _WATCH_SECONDS).done:
                check()
                if time.monotonic() - start > clock.most:
                    raise WorkerLost(
                        f"the work on it was not done in {clock}. The computer may be too busy: try again."
                    )
        finally:
            if not future.done():
                self._stop()

    def _running(self, clock: Limit) -> _Running:
        """Return the process, which is started and prepared if there is none."""
        if pool := self._pool:
            with suppress(BrokenExecutor):  # it may have been killed while idle
                return self._answering(pool, clock)
            self._stop()
        if self._is_closed:
            raise BrokenExecutor
        try:
            lifeline, self._own_end = Pipe(duplex=False)  # nothing is sent, and the system closes it when we end
            self._pool = pool = loky.ProcessPoolExecutor(1, initializer=_follow, initargs=(lifeline,), env=_SETTINGS)
            self._wait(prepared := pool.submit(self._prepare), clock)
            prepared.result()
            return self._answering(pool, clock)
        except (OSError, BrokenExecutor) as error:
            self._stop()
            raise WorkerLost(f"no process could be started to work on it: {error}") from None

    def _answering(self, pool: loky.ProcessPoolExecutor, clock: Limit) -> _Running:
        self._wait(pid := pool.submit(os.getpid), clock)
        return _Running(pool, psutil.Process(pid.result()))

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)


def _processor_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        times = process.cpu_times()
        return times.user + times.system
    return 0


def _megabytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss // 10**6
    return 0


def _follow(lifeline: Connection) -> None:
    """Make this worker end with its parent, however that ends. A request to stop is the parent's to handle."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
