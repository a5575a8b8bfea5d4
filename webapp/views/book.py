"""The overview of a file's puzzles, and the changes that are made to them all."""

from collections.abc import Container, Iterable
from functools import partial
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.book.books import BookPosition, books
from webapp.book.changes import Change, ChangeOutcome, change_book, mended, with_bends, with_settings
from webapp.book.summary import Totals, book_options
from webapp.forms import check_fields, flag, option_fields, settings
from webapp.play.player import Player
from webapp.puzzles import key_of, puzzles
from webapp.serving.maker import enrol_maker, known_maker
from webapp.views.errors import FORM_ERRORS, Problem, refusal, reported

blueprint = Blueprint("book", __name__, url_prefix="/puzzles/<key>")
blueprint.before_request(check_fields)


@blueprint.get("/overview")
def overview(key: str) -> str:
    """The query may ask for the `faulty` puzzles only, and says what was just `done`, with its `ChangeOutcome`.

    A hidden book's faults say where words are, so they are shown only with `answers`.
    """
    return _overview(key)


@blueprint.get("/history")
def history(key: str) -> str:
    """Give a script the line about the user's other versions, without solving anything."""
    return render_template("book/_history.html", position=books().position(key, known_maker()))


@blueprint.post("/book/options")
def set_options(key: str) -> ResponseReturnValue:
    try:
        return _change_all(key, partial(with_settings, settings("")), done="options")
    except FORM_ERRORS as error:
        problem = reported(error)._replace(part="options")
        return refusal(problem, partial(_overview, key, problem))


@blueprint.post("/book/bends")
def allow_bends(key: str) -> ResponseReturnValue:
    return _change_all(key, with_bends, done="options")


@blueprint.post("/book/mend")
def mend_all(key: str) -> ResponseReturnValue:
    offer = _offer(books().position(key, known_maker()))
    return _change_all(key, mended, done="mend", only=offer.mendable)


def _overview(key: str, problem: Problem | None = None) -> str:
    position = books().position(key, known_maker())
    summaries = puzzles().summaries(puzzles().store.record_ids(position.version.key))
    totals, outcome = Totals(summaries), ChangeOutcome(*(_numbers(name, summaries) for name in ChangeOutcome._fields))
    usual, own = book_options(summaries)
    answers = 1 if position.version.is_hidden and flag("answers") else None
    is_played = position.version.is_hidden and not answers
    return render_template(
        "book/overview.html",
        position=position,
        name=puzzles().file_name(key) or "Puzzles",
        summaries=summaries,
        totals=totals,
        offer=_offer(position) if position.version.history.corrected else totals,
        with_own_options=own,
        is_overview=True,
        is_played=is_played,
        answers=answers,
        found=Player(key).found_counts({n: one.grid_name for n, one in summaries.items()}) if is_played else {},
        only_faulty=flag("faulty") and not is_played,
        done=request.args.get("done"),
        outcome=outcome,
        mended_cells=sum(summaries[number].mended for number in outcome.changed),
        values=request.form if problem else _usual_options(position.version.key, usual),
        problem=problem,
    )


def _offer(position: BookPosition) -> Totals:
    """Return the totals of what a change to the whole book would be made to."""
    return Totals(puzzles().summaries(puzzles().store.record_ids(position.version.key, corrected_by=known_maker())))


def _numbers(name: str, known: Iterable[int]) -> list[int]:
    given = set(request.args.get(name, "").split(","))
    return [number for number in known if str(number) in given]


def _usual_options(version: str, numbers: list[int]) -> MultiDict[str, str]:
    """Return the form's values for the options that these puzzles share."""
    if not numbers:
        return MultiDict()
    return MultiDict(option_fields(puzzles().record(key_of(version, numbers[0]))))


def _change_all(key: str, change: Change, done: str, only: Container[int] | None = None) -> ResponseReturnValue:
    position = books().position(key, known_maker())
    if position.is_being_read:  # the puzzles still to come would not have the change
        abort(409, "The book is still being read. Change all its puzzles when that is done.")
    version, outcome = change_book(position.version.key, change, enrol_maker(), only)
    if done != "mend":  # only the account of a mending names every puzzle
        outcome = outcome._replace(changed=[], unchanged=[])
    lists: dict[str, Any] = {name: ",".join(map(str, some)) for name, some in outcome._asdict().items() if some}
    return redirect(url_for(".overview", key=version, done=done, answers=request.args.get("answers"), **lists), 303)
