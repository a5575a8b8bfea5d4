"""The server's log: one line for each refusal, crash and slow job.

A puzzle's address is its key, and messages quote its text. So a line names the route and the kind of error, never
the path or the message.
"""

import logging
import re
import traceback

from flask import has_request_context, request
from werkzeug.exceptions import HTTPException

from solver.errors import PastLimit, WorkerClosed, WorkerLost
from webapp.storage.store import StoreError

SLOW_SECONDS = 5
_OWN_FRAME = re.compile(r'^ *File ".*[/\\]((?:solver|webapp)[/\\][\w/\\]+\.py)", line (\d+)', re.MULTILINE)
logger = logging.getLogger("wordsearch")


def failure(error: BaseException) -> None:
    """Log an error that the user is told of."""
    if isinstance(error, WorkerLost) and not isinstance(error, WorkerClosed):
        logger.error("crash: %s: %s", _occasion(), error.cause)
    else:
        logger.warning("refusal: %s: %s", _occasion(), _cause(error))


def crash(error: BaseException) -> None:
    """Log an error that no code expected, with where it arose."""
    logger.error("crash: %s: %s", _occasion(), _origin(error))


def job(line: str, size: int, waited: float, ran: float) -> None:
    if ran >= SLOW_SECONDS:
        figures = f"{size:,} bytes, ran {ran:.1f} s after waiting {waited:.1f} s"
        logger.warning("slow job: %s: %s line, %s", _occasion(), line, figures)


def without_address(record: logging.LogRecord) -> bool:
    """Filter waitress's log, which names the path of a reply that fails while it is sent."""
    if record.exc_info and record.exc_info[1]:
        record.msg, record.args = "crash: sending a reply: %s", (_origin(record.exc_info[1]),)
        record.exc_info = None
    return record.levelno >= logging.WARNING


def _occasion() -> str:
    if not has_request_context():
        return "in the background"
    return f"{request.method} {request.url_rule}" if request.url_rule else "no route"


def _cause(error: BaseException) -> str:
    if isinstance(error, PastLimit):
        return f"past the limit of {error.limit}"
    if isinstance(error, HTTPException):  # the app's own descriptions are fixed sentences
        is_own = error.description != type(error).description
        return f"{error.code} {error.description if is_own else error.name}"
    if isinstance(error, StoreError):
        return str(error)
    if isinstance(error, WorkerClosed):
        return error.cause
    return _origin(error, frames=1)


def _origin(error: BaseException, frames: int = 3) -> str:
    """Return the error's type and the innermost lines of this project. A worker's come as the text of its cause."""
    own = _OWN_FRAME.findall("".join(traceback.format_tb(error.__traceback__)) + str(error.__cause__ or ""))
    places = [f"{file}:{line}" for file, line in own[-frames:]]
    return " from ".join([type(error).__name__, *reversed(places)])
