"""The upload page, and the API that takes the same fields."""

from dataclasses import replace

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from solver import export
from solver.formats import format_named
from webapp.forms import Upload
from webapp.store import new_key
from webapp.views.errors import FORM_ERRORS, problem_of
from webapp.views.result import show_new
from webapp.workload import solve_fairly

blueprint = Blueprint("upload", __name__)


@blueprint.get("/")
def form() -> str:
    return render_template("upload.html", values=MultiDict(), texts={})


@blueprint.get("/puzzles")
def back_to_form() -> ResponseReturnValue:
    """The form shows at this address after an error, so people reload and bookmark it."""
    return redirect(url_for(".form"))


@blueprint.post("/puzzles")
def create() -> ResponseReturnValue:
    try:
        upload = Upload()
    except RequestEntityTooLarge as error:
        return render_template("upload.html", values=MultiDict(), texts={}, problem=problem_of(error)), 413
    try:
        record, pages = upload.record(), upload.reduced_pages()
        return show_new(replace(record, picture=new_key() if pages else None, pages=len(pages)), pages)
    except FORM_ERRORS as error:
        problem = problem_of(error)
        page = render_template(
            "upload.html", values=request.form, texts=upload.kept_texts(), name=upload.name, problem=problem
        )
        return page, problem.status, problem.headers


@blueprint.post("/api/solve")
def solve() -> Response:
    name = request.values.get("format", "json")
    media_type, record = format_named(name).media_type, Upload().record()
    return Response(export(solve_fairly(record.puzzle, record.options), name, noun=record.noun), mimetype=media_type)
