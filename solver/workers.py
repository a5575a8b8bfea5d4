"""Runs a job in another process, which can be stopped when it passes its caps. A thread cannot."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import suppress
from typing import TypeVar

import loky
import psutil

from solver.errors import WorkerLost
from solver.limits import Caps

T = TypeVar("T")
_WATCH_SECONDS = 0.02
_MOST_KEPT = 0.6  # of the memory cap, by an idle worker; more would count against the next job


class Worker:
    """One process, for one job at a time. It starts with its first job, and stays warm for the next.

    Each has a pool of its own, because a pool that loses a process fails all its jobs. loky starts it as
    `spawn` does on every system, but does not import the main script again.
    """

    def __init__(self) -> None:
        self._pool: loky.ProcessPoolExecutor | None = None

    def run(self, job: Callable[[], T], caps: Caps) -> T:
        """Return what the job returns, or raise what it raises. Both it and its result must pickle."""
        try:
            pool, process = self._started()
        except (OSError, BrokenExecutor) as error:
            raise WorkerLost(f"no process could be started to work on it: {error}") from None
        future, start = pool.submit(job), time.monotonic()
        try:
            while not wait([future], _WATCH_SECONDS).done:
                caps.check(time.monotonic() - start, _megabytes(process))
            result: T = future.result()
        except (BrokenExecutor, MemoryError):
            self.stop()
            raise WorkerLost("the work on it broke off: the file may be damaged, or memory may be short.") from None
        finally:
            if not future.done() or _megabytes(process) > _MOST_KEPT * caps.megabytes.most:
                self.stop()
        return result

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)

    def _started(self) -> tuple[loky.ProcessPoolExecutor, psutil.Process]:
        if self._pool:
            with suppress(BrokenExecutor):  # it may have been killed while idle
                return self._pool, psutil.Process(self._pool.submit(os.getpid).result())
            self.stop()
        # loky would take the recogniser's memory for a leak, and replace the process.
        settings = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15", "PYTHONFAULTHANDLER": ""}
        self._pool = loky.ProcessPoolExecutor(1, initializer=_follow, initargs=(os.getpid(),), env=settings)
        return self._pool, psutil.Process(self._pool.submit(os.getpid).result())


def _megabytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss // 10**6
    return 0


def _follow(parent: int) -> None:
    """Make this worker end with its parent, however that ends. Ctrl-C is the parent's to handle."""

    def watch(process: psutil.Process) -> None:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=[psutil.Process(parent)], daemon=True).start()
