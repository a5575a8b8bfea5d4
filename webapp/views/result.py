"""A puzzle's own address: its page, downloads and picture."""

import unicodedata
from codecs import BOM_UTF8
from dataclasses import replace
from functools import partial
from itertools import chain
from urllib.parse import quote

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from solver import export
from solver.cells import each_cell, is_letter
from solver.formats import FORMATS
from solver.formats.drawing import Highlight
from solver.reading.book import LIST_PAGE
from solver.search.near_misses import NearMisses
from webapp.forms import flag, noun
from webapp.result.page import HintsPage, ResultPage
from webapp.result.state import State
from webapp.serving.maker import enrol_maker, known_maker
from webapp.serving.workload import workload
from webapp.storage.books import books
from webapp.storage.puzzles import puzzles, split_key
from webapp.storage.record import Record, UnreadPuzzleError

blueprint = Blueprint("result", __name__, url_prefix="/puzzles/<key>")


def show_new(key: str, record: Record, state: State | None = None) -> ResponseReturnValue:
    """Store the record as a change of the puzzle at this key, and send the browser to its new address."""
    address = url_for("result.show", key=puzzles().change(key, record, enrol_maker()))
    return redirect(address + (state.link() if state and state.values() else ""), 303)


@blueprint.before_app_request
def adopt_stray() -> None:
    """An older server may still be storing puzzles in this data folder."""
    if key := (request.view_args or {}).get("key"):
        puzzles().store.adopt(split_key(key)[0])


@blueprint.get("")
def show(key: str) -> ResponseReturnValue:
    state, shelf = State.parse(request.args), books().shelf(key, known_maker())
    render = partial(render_template, key=key, shelf=shelf, carried=state.carried())
    try:
        solved = puzzles().get(key)
    except UnreadPuzzleError as error:
        return render("book/unread.html", problem=error.cause)
    record, is_missing = solved.record, state.word in solved.solution.not_found
    misses = puzzles().misses(key, solved, [state.word] if is_missing else [])
    picture = url_for(".picture", key=key, page=record.puzzle.page)
    if record.hints and not state.answers:
        with workload().turn(solved.solution):
            return render("result/hints.html", page=HintsPage(solved, state, picture, misses))
    check = puzzles().check(key, record) if state.check or record.options.check else None
    with workload().turn(solved.solution):
        return render("result/result.html", page=ResultPage(solved, state, picture, misses, check))


@blueprint.get("/export/<name>")
def download(key: str, name: str) -> Response:
    if name not in FORMATS:
        abort(404, f"There is no such format. Choose from {', '.join(FORMATS)}.")
    solved = puzzles().get(key)
    solution = solved.solution
    if FORMATS[name].has_near_misses:
        misses = puzzles().misses(key, solved, solution.not_found)
        solution = solution.with_near_misses(NearMisses(tuple(misses.wanted), misses.cut_short))
    chunks = export(solution, name, noun=noun(solved.record.noun))
    # Without the mark, Excel reads a CSV in the computer's own code page.
    chunks = chain([BOM_UTF8], chunks) if flag("bom") else chunks
    response = Response(workload().download(chunks, solved.solution), mimetype=FORMATS[name].media_type)
    response.headers.set("Content-Disposition", "attachment", **_file_names(solved.record.title, FORMATS[name].suffix))
    return response


@blueprint.get("/picture/<int(min=1, max=9999):page>")
def picture(key: str, page: int) -> Response:
    return Response(puzzles().picture(key, page) or abort(404), mimetype="image/jpeg")


@blueprint.get("/list-picture")
def list_picture(key: str) -> Response:
    return picture(key, LIST_PAGE)


@blueprint.get("/marked-picture")
def marked_picture(key: str) -> Response:
    """The picture with the highlights of the printed key."""
    from solver.formats.marked_photo import marked_photo  # a picture is stored only if its libraries are installed

    solved = puzzles().get(key)
    with workload().turn(solved.solution):
        page = ResultPage(solved, replace(State.parse(request.args), key=1))
    if not (page.figure.view and (jpeg := puzzles().picture(key, page.puzzle.page))):
        abort(404, "This puzzle has no picture to mark.")
    highlights = [Highlight(hit, solved.colour(hit.word)) for hit in page.table.rows]
    labels = page.figure.view.labels(page.puzzle)
    marked = workload().run_slow(partial(marked_photo, jpeg, page.figure.view, highlights, labels), len(jpeg))
    response = Response(marked, mimetype="image/jpeg")
    response.headers.set("Content-Disposition", "attachment", **_file_names(page.record.title, "answers.jpg"))
    return response


def _file_names(title: str, suffix: str) -> dict[str, str]:
    """Return a download's name in ASCII and, if that differs, in the title's own letters."""
    own = "-".join("".join(cell if is_letter(cell) else " " for cell in each_cell(title.lower())).split())[:60]
    plain = unicodedata.normalize("NFKD", own).encode("ascii", "ignore").decode().strip("-")
    names = {"filename": f"{plain or 'word-search'}.{suffix}"}
    return names if own == plain else names | {"filename*": f"UTF-8''{quote(own)}.{suffix}"}
