"""The upload page, and the API that takes the same fields."""

from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from solver import export, limits
from solver.formats import check_joinable, export_all, format_named
from webapp import workload
from webapp.books import add_book
from webapp.forms import Kept, Upload
from webapp.maker import enrol_maker
from webapp.puzzles import puzzles
from webapp.views.errors import FORM_ERRORS, Problem, problem_of, sentence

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
        book = upload.book(keep_pictures=True)
        opening = book.opening(workload.reader(book.sources))
        records = [upload.record(puzzle) for puzzle in opening.puzzles]
        key = add_book(puzzles(), records, opening, book.chosen or 1, enrol_maker())
        response = make_response(redirect(url_for("result.show", key=key), 303))
    except FORM_ERRORS as error:
        return _refusal(problem_of(error), request.form, upload.kept())
    if _sent_by_script():
        response.status_code = 201  # fetch would follow a redirect, and the result would be drawn twice
    return response


@blueprint.post("/api/solve")
def solve() -> Response:
    name = request.values.get("format", "json")
    media_type, upload = format_named(name).media_type, Upload()
    book = upload.book(keep_pictures=False)
    if takes_all := request.values.get("puzzle") and not book.chosen:
        check_joinable(name)
    run = workload.reader(book.sources)
    solved = [workload.solved(upload.record(one), False) for one in (book.all(run) if takes_all else [book.one(run)])]
    solutions, noun = [one.solution for one in solved], solved[0].record.noun
    chunks = export_all(solutions, name, noun=noun) if takes_all else export(solutions[0], name, noun=noun)
    return Response(workload.streamed(chunks, max(solved, key=lambda one: one.size)), mimetype=media_type)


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
