"""The overview of a file's puzzles, and the changes that are made to them all."""

from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from solver import PuzzleError
from webapp.book.changes import Change, change_book, mended, with_bends, with_settings
from webapp.book.summary import Totals, book_options
from webapp.forms import check_fields, flag, option_fields, settings
from webapp.serving.maker import enrol_maker, known_maker
from webapp.storage.books import books
from webapp.storage.puzzles import key_of, puzzles
from webapp.views.errors import Problem, reported

blueprint = Blueprint("book", __name__, url_prefix="/puzzles/<key>")
blueprint.before_request(check_fields)


@blueprint.get("/overview")
def overview(key: str) -> str:
    """The query may ask for the `faulty` puzzles only, and says what was just `done` and which puzzles `refused` it."""
    return _overview(key)


@blueprint.get("/history")
def history(key: str) -> str:
    """Give a script the line about the user's other versions, without solving anything."""
    return render_template("book/_history.html", shelf=books().shelf(key, known_maker()), is_overview=flag("overview"))


@blueprint.post("/book/options")
def set_options(key: str) -> ResponseReturnValue:
    try:
        new = settings("")
    except PuzzleError as error:
        problem = reported(error)._replace(part="options")
        return _overview(key, problem), problem.status
    return _change_all(key, partial(with_settings, new), done="options")


@blueprint.post("/book/bends")
def allow_bends(key: str) -> ResponseReturnValue:
    return _change_all(key, with_bends, done="options")


@blueprint.post("/book/mend")
def mend_all(key: str) -> ResponseReturnValue:
    return _change_all(key, mended, done="mend")


def _overview(key: str, problem: Problem | None = None) -> str:
    shelf = books().shelf(key, known_maker())
    summaries = puzzles().summaries(shelf.version.key)
    mended_now = set(request.args.get("mended", "").split(","))
    usual, own = book_options(summaries)
    return render_template(
        "book/overview.html",
        shelf=shelf,
        name=puzzles().file_name(key) or "Puzzles",
        summaries=summaries,
        totals=Totals(summaries),
        with_own_options=own,
        is_overview=True,
        only_faulty=flag("faulty"),
        done=request.args.get("done"),
        refused=[number for number in request.args.getlist("refused", int) if number in summaries],
        mended={number: one.mended for number, one in summaries.items() if str(number) in mended_now},
        values=request.form if problem else _usual_options(shelf.version.key, usual),
        problem=problem,
    )


def _usual_options(version: str, numbers: list[int]) -> MultiDict[str, str]:
    """Return the form's values for the options that these puzzles share."""
    if not numbers:
        return MultiDict()
    return MultiDict(option_fields(puzzles().record(key_of(version, numbers[0]))))


def _change_all(key: str, change: Change, done: str) -> ResponseReturnValue:
    shelf = books().shelf(key, known_maker())
    if shelf.is_being_read:  # the puzzles still to come would not have the change
        abort(409, "The book is still being read. Change all its puzzles when that is done.")
    version, changed, refused = change_book(shelf.version.key, change, enrol_maker())
    # Only the account of a mending needs to know which puzzles it changed.
    mended_now = ",".join(map(str, changed)) if done == "mend" else None
    return redirect(url_for(".overview", key=version, done=done, mended=mended_now, refused=refused), 303)
