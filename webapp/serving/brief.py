"""Gives up a job that proves slow, from inside its worker, which then stays warm for the next."""

import _thread
import signal
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")
_WATCH_SECONDS = 0.01


class NotBrief(BaseException):
    """The job's time is up. Like Ctrl-C, this passes through code that catches errors."""


def briefly(job: Callable[[], T], seconds: float) -> T:
    """Return what the job returns, or raise NotBrief wherever it is after so much processor time."""
    deadline, finished = time.process_time() + seconds, Event()

    def is_late() -> bool:
        return not finished.is_set() and time.process_time() > deadline

    def watch() -> None:
        while not finished.wait(_WATCH_SECONDS):
            if is_late():
                _thread.interrupt_main()
                return

    def give_up(*_: object) -> None:
        if is_late():  # a real Ctrl-C comes here too, and is the server's to handle
            raise NotBrief

    signal.signal(signal.SIGINT, give_up)
    Thread(target=watch, daemon=True).start()
    try:
        return job()
    finally:
        finished.set()
