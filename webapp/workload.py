"""Bounds how many big jobs run at once, so that ordinary puzzles always find a free thread."""

import time
from threading import BoundedSemaphore

from flask import Flask, Response, current_app, g
from werkzeug.exceptions import ServiceUnavailable

from solver import Options, Puzzle, Solution, solve

BIG_JOBS = 2
BIG_BYTES = 2**18
BIG_CPU_SECONDS = 0.5
RETRY_SECONDS = 5


def install(app: Flask) -> None:
    slots = app.extensions["big_jobs"] = BoundedSemaphore(BIG_JOBS)

    @app.after_request
    def hold_slot_while_streaming(response: Response) -> Response:
        if response.is_streamed and g.pop("has_slot", False):
            response.call_on_close(slots.release)
        return response

    @app.teardown_request
    def free_slot(_error: BaseException | None) -> None:
        if g.pop("has_slot", False):
            slots.release()


def claim_slot() -> None:
    """Count this request as a big job until it ends, or answer 503."""
    if not g.get("has_slot") and not current_app.extensions["big_jobs"].acquire(blocking=False):
        message = "The server is busy with other large puzzles. Try again in a few seconds."
        raise ServiceUnavailable(message, retry_after=RETRY_SECONDS)
    g.has_slot = True


def solve_fairly(puzzle: Puzzle, options: Options) -> Solution:
    """Solve the puzzle. A small file can still mean a long search, so one that runs long needs a slot too."""
    deadline = time.thread_time() + BIG_CPU_SECONDS

    def watch(_share: float) -> None:
        if time.thread_time() > deadline:
            claim_slot()

    return solve(puzzle, options, progress=watch)
