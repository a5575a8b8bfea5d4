"""Turns errors into a status and a message: JSON under /api, and a page elsewhere."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Blueprint, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound, RequestEntityTooLarge, ServiceUnavailable

from solver import PuzzleError, limits
from solver.errors import FileTooLarge, WorkerClosed, WorkerLost
from solver.reading import OnlyWords
from webapp.forms import is_sent_by_script
from webapp.puzzles import GONE, puzzles, split_key
from webapp.serving import log
from webapp.serving.maker import may_delete
from webapp.serving.waiting import RETRY_SECONDS
from webapp.storage.record import DamagedRecordError, UnreadPuzzleError
from webapp.storage.store import ParentDeletedError, StoreError, Version
from webapp.wording import sentence

blueprint = Blueprint("errors", __name__)
FORM_ERRORS = (PuzzleError, StoreError, ServiceUnavailable)


class Problem(NamedTuple):
    message: str
    status: int
    part: str = "form"  # where on the form the message stands
    line: int | None = None
    retry_after: str | None = None
    has_only_words: bool = False  # so a new puzzle can be made from them

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": self.retry_after} if self.retry_after else {}


def reported(error: Exception) -> Problem:
    """Return what the user is told of the error, and log it."""
    if not isinstance(error, InternalServerError):  # that is a crash, and was logged as one
        log.failure(error)
    return _problem_of(error)


def refusal(problem: Problem, page: Callable[[], str], file_text: str | None = None) -> ResponseReturnValue:
    """Return the page that shows the problem. A script still has its form, and gets only what changes in it."""
    if not is_sent_by_script():
        return page(), problem.status, problem.headers
    body = {"message": sentence(problem.message), "part": problem.part, "line": problem.line}
    return jsonify(**body, text=file_text, hasOnlyWords=problem.has_only_words), problem.status, problem.headers


@blueprint.after_app_request
def leave_redirect_to_script(response: Response) -> Response:
    """A script that sent a form would follow a redirect, and so the next page would be drawn twice."""
    if response.status_code == 303 and is_sent_by_script():
        response.status_code = 201
    return response


def _problem_of(error: Exception) -> Problem:
    if isinstance(error, WorkerClosed):
        return Problem(f"{error.cause} Try again when it is back.", 503, retry_after=str(RETRY_SECONDS))
    if isinstance(error, WorkerLost):
        return Problem(str(error), 500)
    if isinstance(error, DamagedRecordError | UnreadPuzzleError):
        return Problem(str(error), 422)
    if isinstance(error, OnlyWords):
        return Problem(str(error), 400, error.part, has_only_words=True)
    if isinstance(error, PuzzleError):
        return Problem(str(error), 413 if isinstance(error, FileTooLarge) else 400, error.part, error.line)
    if isinstance(error, RequestEntityTooLarge):
        size, most = request.content_length or 0, limits.FILE_BYTES.most
        return Problem(f"The upload has {size:,} bytes; the limit is {most:,} (64 MB) a file.", 413, "puzzle")
    if isinstance(error, HTTPException):
        retry_after = dict(error.get_headers()).get("Retry-After")
        return Problem(error.description or error.name, error.code or 500, retry_after=retry_after)
    return Problem(str(error), 507)


@blueprint.app_errorhandler(PuzzleError)
@blueprint.app_errorhandler(StoreError)
@blueprint.app_errorhandler(DamagedRecordError)
@blueprint.app_errorhandler(HTTPException)
def show_error(error: Exception) -> ResponseReturnValue:
    problem = reported(error)
    if request.path.startswith("/api/"):
        return jsonify(error=problem.message), problem.status, problem.headers
    version = _damaged_version() if isinstance(error, DamagedRecordError) else None
    return refusal(problem, partial(render_template, "error.html", problem=problem, damaged_version=version))


@blueprint.app_errorhandler(ParentDeletedError)
def show_deletion(_error: Exception) -> ResponseReturnValue:
    return show_error(NotFound(GONE))


def _damaged_version() -> Version | None:
    """Return the version at this request's address, if the page may offer to delete it."""
    key = (request.view_args or {}).get("key")
    version = puzzles().store.version(split_key(key)[0], None) if key else None
    return version if version and may_delete(version) else None
