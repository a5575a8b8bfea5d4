"""Print or save: the page with the choices, and the downloads that cover a whole book."""

from functools import partial

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable

from solver import PuzzleError
from solver.formats import WHOLE_FORMATS
from solver.paper.choices import Printing
from webapp.forms import flag, printing
from webapp.result.exports import Records, readable_records, warnings_on_sheets
from webapp.result.sizes import size_of
from webapp.serving.maker import known_maker
from webapp.serving.workload import workload
from webapp.storage.books import Shelf, books
from webapp.storage.puzzles import gone, key_of, puzzles
from webapp.storage.record import Record
from webapp.views.downloads import as_download, written_whole
from webapp.views.errors import Problem, reported

blueprint = Blueprint("paper", __name__, url_prefix="/puzzles/<key>")
_LETTER_REGIONS = ("US", "CA")


@blueprint.get("/print")
def form(key: str) -> str:
    return _page(key)


@blueprint.get("/print/pdf")
def pdf(key: str) -> ResponseReturnValue:
    """What the form asks for, or the form again with the reason why not."""
    shelf = books().shelf(key, known_maker())
    takes_all = shelf.is_book and flag("all")
    records = _all_records(shelf) if takes_all else {shelf.number: puzzles().record(key)}
    try:
        chunks = written_whole(records, "pdf", printing(), _photos(shelf, records) if flag("photo") else None)
    except (PuzzleError, ServiceUnavailable) as error:
        problem = reported(error)
        return _page(key, problem), problem.status, problem.headers
    return as_download(chunks, "pdf", _book_name(records) if takes_all else records[shelf.number].title)


@blueprint.get("/book/<format>")
def book_download(key: str, format: str) -> Response:
    if format not in WHOLE_FORMATS:
        abort(404, f"There is no such format for a whole book. Choose from {', '.join(WHOLE_FORMATS)}.")
    records = _all_records(books().shelf(key, known_maker()))
    stored = next(iter(records.values())).printing
    return as_download(written_whole(records, format, printing(stored)), format, _book_name(records))


def _page(key: str, problem: Problem | None = None) -> str:
    shelf = books().shelf(key, known_maker())
    records = _all_records(shelf) if shelf.is_book else {shelf.number: puzzles().record(key)}
    record = records.get(shelf.number)  # a book can be printed from the address of a puzzle that was not read
    try:
        size = sum(size_of(one.puzzle) for one in records.values())
        warnings = workload().run(partial(warnings_on_sheets, records), size)
    except PuzzleError as error:
        warnings, problem = {}, problem or reported(error)
    return render_template(
        "print.html",
        key=key,
        shelf=shelf,
        record=record,
        readable=records.keys(),
        has_photo=any(map(_has_photo, records.values())),
        values=_first_choices(record) | request.args.to_dict(),
        warnings=warnings,
        problem=problem,
    )


def _first_choices(record: Record | None) -> dict[str, str]:
    language = request.accept_languages.best or ""
    choices = Printing(
        pages="puzzles" if record and record.hints else "both",
        paper="letter" if language.replace("_", "-").upper().partition("-")[2] in _LETTER_REGIONS else "a4",
    )
    flags = {"all": "0" if record else "1", "photo": "0"}
    return {name: str(value) for name, value in choices._asdict().items()} | flags


def _all_records(shelf: Shelf) -> Records:
    """Return the book's puzzles that could be read, as far as it has been."""
    numbers = range(1, shelf.version.puzzles + 1)
    stored = {number: puzzles().store.record(shelf.version.key, number) or gone() for number in numbers}
    records = workload().run(partial(readable_records, stored), sum(map(len, stored.values())))
    return records or abort(422, "None of these puzzles can be read.")


def _book_name(records: Records) -> str:
    return next(iter(records.values())).name or "Puzzles"


def _has_photo(record: Record) -> bool:
    return record.has_grid_picture and bool(record.puzzle.places)


def _photos(shelf: Shelf, records: Records) -> dict[int, bytes]:
    pages = {number: record.puzzle.page for number, record in records.items() if _has_photo(record)}
    photos = {number: puzzles().picture(key_of(shelf.version.key, number), page) for number, page in pages.items()}
    return {number: jpeg for number, jpeg in photos.items() if jpeg}
