"""Changes to a puzzle. Each makes a new puzzle at a new address, so Back is undo."""

import json
from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from solver import Puzzle, PuzzleError, Source, read_puzzle
from solver.errors import counted, quoted
from solver.reading.edits import edited_grid, edited_words, grid_as_text, with_cell
from solver.reading.lines import as_title
from solver.reading.source import DOUBT_WORDING
from solver.reading.word_list import typed_word
from webapp.forms import field, flag, number, option_fields, with_options
from webapp.puzzles import puzzles
from webapp.record import Record
from webapp.state import State
from webapp.views.errors import FORM_ERRORS, problem_of
from webapp.views.result import show_new
from webapp.workload import BIG_BYTES, claim_slot

blueprint = Blueprint("edit", __name__, url_prefix="/puzzles/<key>")
MOST_CHARACTERS = 2**20  # browsers crawl on a larger text box


@blueprint.get("/edit")
def form(key: str) -> str:
    record = puzzles().get(key).record
    texts = {f"{part}_text": text for part, text in _texts(record.puzzle).items() if len(text) <= MOST_CHARACTERS}
    values = MultiDict([*option_fields(record), *texts.items(), ("title", record.title)])
    return render_template("edit.html", key=key, record=record, values=values)


@blueprint.post("/edit")
def save(key: str) -> ResponseReturnValue:
    record = puzzles().get(key).record
    try:
        if (request.content_length or 0) > BIG_BYTES:
            claim_slot()
        edited = with_options(_edited(record), record.name)
        return show_new(replace(edited, picture=record.picture, pages=record.pages), state=_view())
    except FORM_ERRORS as error:
        problem = problem_of(error)
        page = render_template("edit.html", key=key, record=record, values=request.form, problem=problem)
        return page, problem.status, problem.headers


@blueprint.post("/cell")
def correct_cell(key: str) -> ResponseReturnValue:
    record = puzzles().get(key).record
    puzzle, cell = record.puzzle, ((number("row") or 0) - 1, (number("col") or 0) - 1)
    grid = with_cell(puzzle.grid, *cell, request.form.get("letter", ""))
    note = f"Row {cell[0] + 1}, column {cell[1] + 1} was corrected to {quoted(grid[cell])}."
    notes = (*(old for old in puzzle.notes if DOUBT_WORDING not in old), note)
    corrected = replace(puzzle, grid=grid, notes=notes, doubts=tuple(doubt for doubt in puzzle.doubts if doubt != cell))
    state = replace(_view(), row=cell[0] + 1, col=cell[1] + 1)
    return show_new(replace(record, puzzle=corrected), state=state)


@blueprint.post("/words")
def add_word(key: str) -> ResponseReturnValue:
    record, word = puzzles().get(key).record, typed_word(request.form.get("word", ""))
    puzzle = replace(record.puzzle, added_words=(*record.puzzle.added_words, word))
    return show_new(replace(record, puzzle=puzzle), state=replace(_view(), word=word))


@blueprint.post("/page")
def turn_page(key: str) -> ResponseReturnValue:
    """Read another page of a PDF, from its stored copy."""
    record, page = puzzles().get(key).record, number("page") or 1
    jpeg = puzzles().store.picture(key, page)
    if jpeg is None:
        raise PuzzleError(f"there is no page {page}: the file has {counted(record.pages, 'page')}.")
    claim_slot()
    old = record.puzzle
    separate_list = json.dumps(old.words) if old.default_format == "listing" and old.words else None
    puzzle = read_puzzle(Source(f"Page {page}", jpeg), separate_list)
    return show_new(replace(record, puzzle=replace(puzzle, page=page)))


def _view() -> State:
    return State.parse(request.values).view


def _texts(puzzle: Puzzle) -> dict[str, str]:
    listed = dict.fromkeys(puzzle.words + puzzle.added_words) if puzzle.words else ()
    return {"puzzle": grid_as_text(puzzle.grid), "words": "\n".join(listed)}


def _edited(record: Record) -> Puzzle:
    """Return the puzzle with the form's changes. A text that was left alone is not read again."""
    puzzle, before = record.puzzle, _texts(record.puzzle)
    after = {part: request.form.get(f"{part}_text", text).replace("\r\n", "\n") for part, text in before.items()}
    if after["puzzle"] != before["puzzle"]:
        old, new = puzzle.grid, edited_grid(after["puzzle"])
        doubts = puzzle.doubts if (old.rows, old.cols) == (new.rows, new.cols) else ()
        puzzle = replace(puzzle, grid=new, notes=(), doubts=tuple(cell for cell in doubts if old[cell] == new[cell]))
    if after["words"] != before["words"]:
        with field("words"):
            puzzle = replace(puzzle, words=edited_words(after["words"]), added_words=(), notes=())
    if flag("forget_added"):
        puzzle = replace(puzzle, added_words=())
    title = "".join(filter(str.isprintable, request.form.get("title", record.title)))
    return puzzle if title == record.title else replace(puzzle, title=as_title(title))
