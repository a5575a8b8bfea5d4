"""The upload page, and the API that takes the same fields."""

from dataclasses import replace

from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from solver import export, limits
from solver.formats import format_named
from webapp import workload
from webapp.forms import Kept, Upload
from webapp.store import new_key
from webapp.views.errors import FORM_ERRORS, Problem, problem_of, sentence
from webapp.views.result import show_new

blueprint = Blueprint("upload", __name__)


@blueprint.get("/")
def form() -> str:
    return _page(MultiDict(), {})


@blueprint.get("/puzzles")
def back_to_form() -> ResponseReturnValue:
    """The form shows at this address after an error, so people reload and bookmark it."""
    return redirect(url_for(".form"))


@blueprint.post("/puzzles")
def create() -> ResponseReturnValue:
    try:
        upload = Upload()
    except RequestEntityTooLarge as error:
        return _refusal(problem_of(error), MultiDict(), {})
    try:
        record, pages = upload.read(keep_picture=True)
        response = make_response(
            show_new(replace(record, picture=new_key() if pages else None, pages=len(pages)), pages)
        )
    except FORM_ERRORS as error:
        return _refusal(problem_of(error), request.form, upload.kept())
    if _sent_by_script():
        response.status_code = 201  # fetch would follow a redirect, and the result would be drawn twice
    return response


@blueprint.post("/api/solve")
def solve() -> Response:
    name = request.values.get("format", "json")
    media_type, (record, _) = format_named(name).media_type, Upload().read(keep_picture=False)
    solved = workload.solved(record, for_page=False)
    return Response(workload.streamed(export(solved.solution, name, noun=record.noun), solved), mimetype=media_type)


@blueprint.get("/line/<ticket>")
def place_in_line(ticket: str) -> Response:
    """Tell the page whether its upload, which it sent with this ticket, is waiting or being worked on."""
    return jsonify(ahead=workload.ahead_of(ticket))


def _page(values: MultiDict[str, str], kept: dict[str, Kept], problem: Problem | None = None) -> str:
    return render_template("upload.html", values=values, kept=kept, problem=problem, most_bytes=limits.FILE_BYTES.most)


def _refusal(problem: Problem, values: MultiDict[str, str], kept: dict[str, Kept]) -> ResponseReturnValue:
    """Return the form with the message. The script still has the form, and gets only what changes in it."""
    if not _sent_by_script():
        return _page(values, kept, problem), problem.status, problem.headers
    bad = kept.get(problem.part, Kept())
    box = {"text": bad.text, "origin": bad.origin} if bad.origin and request.files.get(problem.part) else None
    body = jsonify(message=sentence(problem.message), part=problem.part, line=problem.line, box=box)
    return body, problem.status, problem.headers


def _sent_by_script() -> bool:
    return request.headers.get("X-Requested-With") == "upload.js"
