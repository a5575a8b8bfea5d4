"""The upload page, and the API that takes the same fields."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import NotFound, RequestEntityTooLarge

from solver import PuzzleError, edit, export
from solver.formats import WHOLE_FORMATS, check_joinable, format_named, joined
from solver.formats.faults import unread_reasons
from solver.making import made_from
from solver.reading import Batch, Request, chosen_puzzles, read_opening, read_whole
from webapp.book.books import books, mended_if_asked
from webapp.forms import Kept, Upload, flag, option_fields, printing
from webapp.json_body import take_json_as_form
from webapp.puzzles import puzzles
from webapp.result.exports import solve_for_export, weigh_for_export
from webapp.result.sizes import size_of
from webapp.retake import retaken
from webapp.serving.maker import enrol_maker
from webapp.serving.workload import workload
from webapp.storage.record import Record
from webapp.views.downloads import written_whole
from webapp.views.errors import FORM_ERRORS, Problem, refusal, reported

blueprint = Blueprint("upload", __name__)


@blueprint.get("/")
def form() -> str:
    return _page(MultiDict(), {})


@blueprint.get("/puzzles")
def back_to_form() -> ResponseReturnValue:
    """The form shows at this address after an error, so people reload and bookmark it."""
    return redirect(url_for(".form"))


@blueprint.get("/puzzles/<key>/retake")
def retake(key: str) -> str:
    """The form for a new photo of this puzzle, with its options.

    A separate list is kept. One from the same photo may be cut off too, so it is kept only on request.
    """
    record = puzzles().record(key)
    puzzle, words = record.puzzle, ""
    if puzzle.has_separate_list or flag("keep_words"):
        words = workload().run(partial(edit.words_text, puzzle), size_of(puzzle))
    values = MultiDict(option_fields(record, books().is_hidden(key)) | {"retakes": key})
    return render_template("retake.html", values=values, kept={"words": Kept(words)}, key=key, puzzle=puzzle)


@blueprint.post("/puzzles")
def create() -> ResponseReturnValue:
    try:
        upload = Upload()
    except RequestEntityTooLarge as error:
        return _refusal(error, None)
    try:
        files = upload.to_read(keep_pictures=True)
        if upload.is_for_making:
            return redirect(url_for("result.show", key=_add_made(upload, files)), 303)
        opening = read_opening(files, workload().reader(files))
        if old_key := request.form.get("retakes"):
            with suppress(NotFound):  # it has been deleted since
                opening = retaken(opening, old_key)
        key = books().add(files, opening, upload.settings(opening.cursor), enrol_maker())
    except FORM_ERRORS as error:
        return _refusal(error, upload)
    check = 1 if upload.example and upload.example.opens_check else None
    return redirect(url_for("result.show", key=key, check=check), 303)


@blueprint.post("/api/solve")
def solve() -> Response:
    if request.is_json:
        take_json_as_form()
    name = request.values.get("format", "json")
    media_type, upload = format_named(name).media_type, Upload()
    files = upload.to_read(keep_pictures=False)
    takes_all = bool(request.values.get("puzzle")) and not files.chosen
    if takes_all:
        check_joinable(name)
    batch = (read_whole if takes_all else read_opening)(files, workload().reader(files))
    records = _records(upload, files, batch, takes_all, name)
    if name in WHOLE_FORMATS:
        unread = unread_reasons(batch.outcomes) if takes_all else {}
        return Response(written_whole(records, name, printing(), unread), mimetype=media_type)
    if takes_all:
        return Response(_export_all(list(records.values()), name), mimetype=media_type)
    (record,) = records.values()
    solution = workload().run(partial(solve_for_export, record, name), size_of(record.puzzle))
    return Response(workload().download(export(solution, name, noun=record.noun), solution), mimetype=media_type)


@blueprint.post("/warm")
def warm() -> ResponseReturnValue:
    """Load the recogniser while the user is still choosing a picture."""
    workload().warm_recogniser()
    return "", 204


@blueprint.get("/line/<ticket>")
def place_in_line(ticket: str) -> Response:
    """Tell the page whether its upload, which it sent with this ticket, is waiting or being worked on."""
    return jsonify(ahead=workload().ahead_of(ticket))


def _records(upload: Upload, files: Request, batch: Batch, takes_all: bool, format: str | None) -> dict[int, Record]:
    """Return by number the puzzles that were read, or else mended or new ones."""
    settings = upload.settings(batch.cursor)
    if settings.recipe:
        job = partial(made_from, files, batch, settings.recipe, settings.options, takes_all, format)
        found = workload().run(job, files.size)
    else:
        found = chosen_puzzles(files, batch, takes_all)
    several = takes_all and len(batch.outcomes) > 1
    return {n: settings.record(mended_if_asked(puzzle, settings, workload(), several)) for n, puzzle in found.items()}


def _add_made(upload: Upload, files: Request) -> str:
    """Store new grids for all the file's lists, and return the key of the chosen one."""
    whole = read_whole(files, workload().reader(files))
    records = list(_records(upload, files, whole, takes_all=True, format=None).values())
    numbers = [record.puzzle.as_made.number or 1 for record in records]
    if files.chosen and files.chosen not in numbers:
        raise PuzzleError(f"there is no puzzle {files.chosen} in the file.")
    shown = numbers.index(files.chosen) + 1 if files.chosen else 1
    return puzzles().add(records, {}, shown, enrol_maker(), hidden=flag("hints"))


def _export_all(records: list[Record], name: str) -> Iterator[bytes]:
    """Return the exports of all, with one solution in memory at a time.

    Where they are sent one by one, each is solved twice, because a refusal must come before the first byte.
    """
    load = workload()  # the chunks are made when the request is over
    largest = max(load.run(partial(weigh_for_export, record, name), size_of(record.puzzle)) for record in records)

    def export_one(record: Record) -> Iterator[bytes]:
        solution = load.run(partial(solve_for_export, record, name), size_of(record.puzzle), wait_if_full=True)
        yield from load.in_turns(export(solution, name, noun=record.noun), solution)

    return load.long_reply(joined(map(export_one, records), name), records, largest)


def _page(values: MultiDict[str, str], kept: dict[str, Kept], problem: Problem | None = None) -> str:
    return render_template("upload.html", values=values, kept=kept, problem=problem)


def _refusal(error: Exception, upload: Upload | None) -> ResponseReturnValue:
    problem = reported(error)
    if not upload:
        return refusal(problem, partial(_page, MultiDict(), {}, problem), file_text="")
    text = upload.file_text(problem.part, error).text
    return refusal(problem, lambda: _page(request.form, upload.kept(error), problem), text)
