"""Print or save: the page with the choices, and the downloads that cover a whole book."""

from collections.abc import Mapping
from functools import partial

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable

from solver import PuzzleError, limits
from solver.formats import WHOLE_FORMATS
from solver.model import NOT_MADE
from webapp.book.books import BookPosition, books
from webapp.book.summary import Totals
from webapp.forms import browser_printing, flag, printing, printing_fields
from webapp.order import Preview
from webapp.puzzles import gone, puzzles
from webapp.result.exports import Records, decoded, write_preview
from webapp.result.sizes import size_of
from webapp.serving.maker import known_maker
from webapp.serving.workload import workload
from webapp.storage.record import Record
from webapp.views.downloads import as_download, written_pdf, written_whole
from webapp.views.errors import Problem, reported

blueprint = Blueprint("paper", __name__, url_prefix="/puzzles/<key>")


@blueprint.get("/print")
def form(key: str) -> str:
    return _page(key)


@blueprint.get("/print/pdf")
def pdf(key: str) -> ResponseReturnValue:
    """What the form asks for, or the form again with the reason why not."""
    if flag("preview"):  # asked for without a script
        return _page(key, preview=_preview(key))
    position, takes_all, records = _printed(key)
    try:
        chunks = written_pdf(records, printing(), _photos(records) if flag("photo") else {})
    except (PuzzleError, ServiceUnavailable) as error:
        problem = reported(error)
        return _page(key, problem), problem.status, problem.headers
    return as_download(chunks, "pdf", _book_name(records) if takes_all else records[position.number].title)


@blueprint.get("/print/preview")
def preview(key: str) -> Response:
    return jsonify(html=render_template("_preview.html", preview=_preview(key)))


@blueprint.get("/book/<format>")
def book_download(key: str, format: str) -> Response:
    if format not in WHOLE_FORMATS:
        abort(404, f"There is no such format for a whole book. Choose from {', '.join(WHOLE_FORMATS)}.")
    position = books().position(key, known_maker())
    records, unread = _read(_record_ids(position, request.args.get("as_shown", "")))
    stored = next(iter(records.values())).printing
    return as_download(written_whole(records, format, printing(stored), unread), format, _book_name(records))


def _printed(key: str, only_first: bool = False) -> tuple[BookPosition, bool, Records]:
    """Return where the puzzle stands, whether the form asks for all of its book, and the puzzles that it asks for."""
    position = books().position(key, known_maker())
    takes_all, record_ids = position.is_book and flag("all"), _record_ids(position, _as_shown(position))
    if not takes_all:
        return position, False, {position.number: _record(record_ids[position.number])}
    if only_first:
        summaries = puzzles().summaries(record_ids)
        read = [number for number in record_ids if summaries[number].is_read]
        record_ids = {number: record_ids[number] for number in read[:1]}
    return position, True, _read(record_ids)[0]


def _preview(key: str) -> Preview:
    try:
        _, takes_all, records = _printed(key, only_first=True)
        [(number, record)] = records.items()
        photos = _photos(records) if flag("photo") else {}
        job = partial(write_preview, record, printing(), number if takes_all else None, photos.get(number))
        return Preview(workload().draw(job, size_of(record.puzzle), photos.values(), limits.PRINTING))
    except (PuzzleError, ServiceUnavailable) as error:
        return Preview(problem=reported(error).message)


def _page(key: str, problem: Problem | None = None, preview: Preview | None = None) -> str:
    position = books().position(key, known_maker())
    as_shown = _as_shown(position)
    record_ids = _record_ids(position, as_shown)
    summaries = puzzles().summaries(record_ids)
    # A book can be printed from the address of a puzzle that was not read.
    record = (
        _record(record_ids[position.number]) if summaries[position.number].is_read or not position.is_book else None
    )
    shown_ids = puzzles().store.record_ids(position.version.key)
    return render_template(
        "print.html",
        key=key,
        position=position,
        record=record,
        summaries=summaries,
        faulty=Totals(summaries).faulty,
        as_shown=as_shown,
        corrected=[number for number in record_ids if record_ids[number] != shown_ids.get(number)],
        values=_first_choices(record, position.version.is_hidden) | request.args.to_dict(),
        preview=preview or Preview(),
        problem=problem,
    )


def _as_shown(position: BookPosition) -> str:
    """Return what is printed without later corrections: `book`, `puzzle` or nothing.

    A puzzle's own page leads to that puzzle as it showed it, because Back is how a change to it is undone.
    """
    return request.args.get("as_shown", "" if position.is_book and "all" in request.args else "puzzle")


def _record_ids(position: BookPosition, as_shown: str) -> dict[int, str]:
    """Return what is printed. As for a change, that is this version with the user's later corrections."""
    store, version = puzzles().store, position.version.key
    shown = store.record_ids(version)
    if position.number not in shown:
        gone()
    if as_shown == "book":
        return shown
    corrected = shown | store.record_ids(version, corrected_by=known_maker())
    if as_shown == "puzzle":
        corrected[position.number] = shown[position.number]
    return corrected


def _first_choices(record: Record | None, is_hidden: bool) -> dict[str, str]:
    """Return the stored ones, on the browser's paper unless it was made. A form that was sent has its own ticks."""
    made = record.puzzle.as_made if record else NOT_MADE
    choices = browser_printing()
    if record:
        choices = record.printing if made.recipe else record.printing._replace(paper=choices.paper)
        choices = choices._replace(language=record.options.language)
    if is_hidden:
        choices = choices._replace(pages="puzzles")
    if "pages" in request.args:
        choices = choices._replace(large_print=False, no_name=False)
    return printing_fields(choices) | {"all": "1" if made.number or made.version or not record else "0", "photo": "0"}


def _record(record_id: str) -> Record:
    data = puzzles().stored(record_id)
    return workload().run(partial(Record.decode, data), len(data))


def _read(record_ids: Mapping[int, str]) -> tuple[Records, dict[int, str]]:
    """Return the puzzles that could be read, and why the others could not."""
    stored = {number: puzzles().stored(record_id) for number, record_id in record_ids.items()}
    records, unread = workload().run(partial(decoded, stored), sum(map(len, stored.values())))
    return records or abort(422, "None of these puzzles can be read."), unread


def _book_name(records: Records) -> str:
    return next(iter(records.values())).name or "Puzzles"


def _photos(records: Records) -> dict[int, bytes]:
    photos = {number: puzzles().store.picture_of(record) for number, record in records.items() if record.has_photo}
    return {number: jpeg for number, jpeg in photos.items() if jpeg}
