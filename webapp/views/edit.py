"""Changes to a puzzle. Each makes a new puzzle at a new address, so Back is undo. The query holds the page's state."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from solver import Options, Puzzle, PuzzleError, Source, edit, limits, making
from solver.dictionary.languages import parse_language
from solver.errors import counted
from solver.model import Picture
from solver.reading import Request, as_source, read_one, typed_word
from webapp.book.books import books
from webapp.forms import check_fields, field, flag, option_fields, page_number, settings
from webapp.puzzles import puzzles
from webapp.result.selection import select
from webapp.result.sizes import size_of
from webapp.result.state import State
from webapp.serving.workload import workload
from webapp.storage.record import Record
from webapp.views.errors import FORM_ERRORS, Problem, refusal, reported
from webapp.views.result import show_new

blueprint = Blueprint("edit", __name__, url_prefix="/puzzles/<key>")
blueprint.before_request(check_fields)


@blueprint.get("/edit")
def form(key: str) -> ResponseReturnValue:
    record = puzzles().record(key)
    if record.puzzle.as_made.recipe:
        return redirect(url_for("make.from_puzzle", key=key, answers=_state().answers or None))
    texts = {name: text for name, text in _texts(record.puzzle).items() if len(text) <= limits.EDITED_CHARACTERS.most}
    values = MultiDict(option_fields(record, books().is_hidden(key)) | texts | {"title": record.title})
    return _form(key, record, _state(), values)


@blueprint.post("/edit")
def save(key: str) -> ResponseReturnValue:
    record, state = puzzles().record(key), replace(_state(), finding=0)
    try:
        new = settings(record.name)
        puzzle = _edited(record, new.options)
        options = replace(new.options, check=record.options.check)  # the form has no field for it
        edited = replace(record.with_puzzle(puzzle), options=options, chosen_noun=new.noun)
        return show_new(key, edited, replace(state, answers=0), hidden=new.hides_answers)
    except FORM_ERRORS as error:
        problem = reported(error)
        return refusal(problem, partial(_form, key, record, state, request.form, problem))


@blueprint.post("/cell")
def correct_cell(key: str) -> ResponseReturnValue:
    record, state = puzzles().record(key), _state()
    grid, origin = record.puzzle.grid, state.origin_for(record.puzzle)
    row, col = (request.form.get(name, -1, int) - origin for name in ("row", "col"))
    if not (0 <= row < grid.rows and 0 <= col < grid.cols):
        last_row, last_col = grid.rows - 1 + origin, grid.cols - 1 + origin
        raise PuzzleError(f"choose a row from {origin} to {last_row:,} and a column from {origin} to {last_col:,}.")
    change = partial(edit.with_cell, row=row, col=col, typed=request.form.get("letter", ""), options=record.options)
    return _show(key, record, change, replace(state, finding=0))


@blueprint.post("/words")
def add_word(key: str) -> ResponseReturnValue:
    record, word = puzzles().record(key), typed_word(request.form.get("word", ""))
    return _show(key, record, partial(edit.with_word, typed=word), _state().selecting(word, q="", page=0))


@blueprint.post("/spelling")
def respell_word(key: str) -> ResponseReturnValue:
    record, spelling = puzzles().record(key), typed_word(request.form.get("spelling", ""))
    word = request.form.get("word", "")
    change = partial(edit.with_spelling, word=word, typed=spelling)
    return _show(key, record, change, _state().selecting(spelling, q=""))


@blueprint.post("/removal")
def remove_word(key: str) -> ResponseReturnValue:
    change = partial(edit.without_word, word=request.form.get("word", ""))
    return _show(key, puzzles().record(key), change, _state().selecting())


@blueprint.post("/piece")
def add_piece(key: str) -> ResponseReturnValue:
    record, word = puzzles().record(key), typed_word(request.form.get("word", ""))
    return _show(key, record, partial(edit.with_piece, text=word), _state().selecting(word, q="", page=0))


@blueprint.post("/possible-words")
def settle_possible_words(key: str) -> ResponseReturnValue:
    change = edit.with_possible_words if flag("are_words") else edit.without_possible_words
    return _show(key, puzzles().record(key), change, replace(_state(), finding=0))


@blueprint.post("/whole-grid")
def confirm_whole_grid(key: str) -> ResponseReturnValue:
    return _show(key, puzzles().record(key), edit.with_whole_grid, _state())


@blueprint.post("/dictionary")
def use_dictionary(key: str) -> ResponseReturnValue:
    return _show(key, puzzles().record(key), edit.without_list, _state().selecting(q="", page=0, missing=0))


@blueprint.post("/flip")
def flip_grid(key: str) -> ResponseReturnValue:
    change = partial(edit.with_direction, right_to_left=flag("right_to_left"))
    return _show(key, puzzles().record(key), change, _state())


@blueprint.post("/bends")
def allow_bends(key: str) -> ResponseReturnValue:
    record = puzzles().record(key)
    options = replace(record.options, bends=True, apart=flag("apart"))
    return show_new(key, replace(record, options=options), replace(_state(), finding=0))


@blueprint.post("/language")
def set_language(key: str) -> ResponseReturnValue:
    record = puzzles().record(key)
    options = replace(record.options, language=parse_language(request.form.get("language", "")))
    return show_new(key, replace(record, options=options), _state().selecting(q="", page=0))


@blueprint.post("/ignored")
def ignore_hit(key: str) -> ResponseReturnValue:
    solved, word = puzzles().get(key), request.form.get("word", "")
    selection = select(solved, State(word=word, hit=request.form.get("hit", "")), solved.misses)
    if not selection or selection.nth is None or word not in solved.repeated:
        raise PuzzleError("only one place of a word that is there twice can be ignored.")
    puzzle = edit.ignoring(solved.record.puzzle, [*solved.solution.ignored, selection.hits[selection.nth]])
    return show_new(key, replace(solved.record, puzzle=puzzle), _state().selecting(word))


@blueprint.post("/all-hits")
def count_all_hits(key: str) -> ResponseReturnValue:
    record = puzzles().record(key)
    return show_new(key, replace(record, puzzle=edit.ignoring(record.puzzle, [])), _state().selecting())


@blueprint.post("/mend")
def mend(key: str) -> ResponseReturnValue:
    """The form may name a word that is `trusted`, though it looks misspelt."""
    record = puzzles().record(key)
    change = partial(making.mend, options=record.options, trusted=request.form.getlist("trusted"))
    return _show(key, record, change, _state().selecting(check=1, q="", page=0, missing=0))


@blueprint.post("/page")
def turn_page(key: str) -> ResponseReturnValue:
    """Read another page of a PDF that was stored page by page, as the store's first format did."""
    record, page = puzzles().record(key), page_number() or 1
    if page == record.puzzle.page:  # reading it again would undo its corrections
        return redirect(url_for("result.show", key=key), 303)
    jpeg = puzzles().picture(key, page)
    if jpeg is None:
        raise PuzzleError(f"there is no page {page}: the file has {counted(record.pages, 'page')}.")
    old = record.puzzle
    keeps_list = old.has_separate_list and old.words
    files = Request(Source(f"Page {page}", jpeg), as_source(json.dumps(old.words)) if keeps_list else None)
    puzzle = read_one(files, workload().reader(files))
    return show_new(key, replace(record, puzzle=puzzle.read_with(picture=Picture(page, puzzle.places))))


def _form(key: str, record: Record, state: State, values: MultiDict[str, str], problem: Problem | None = None) -> str:
    """Return the form, with the pictures to type from."""
    pictures = [url_for("result.picture", key=key, page=record.puzzle.page)] if record.has_grid_picture else []
    if record.puzzle.as_read.list_picture:
        pictures.append(url_for("result.list_picture", key=key))
    page = partial(render_template, "edit.html", key=key, is_book=books().position(key, None).is_book)
    return page(record=record, state=state, values=values, problem=problem, pictures=pictures)


def _state() -> State:
    return State.parse(request.args)


def _show(key: str, record: Record, change: Callable[[Puzzle], Puzzle], state: State) -> ResponseReturnValue:
    puzzle = workload().run(partial(change, record.puzzle), size_of(record.puzzle))
    return show_new(key, record.with_puzzle(puzzle), state=state)


def _texts(puzzle: Puzzle) -> dict[str, str]:
    grid, words = (workload().run(partial(text, puzzle), size_of(puzzle)) for text in (edit.grid_text, edit.words_text))
    return {"puzzle_text": grid, "words_text": words}


def _edited(record: Record, options: Options) -> Puzzle:
    """Return the puzzle with the form's changes. A text that was left alone is not read again."""
    puzzle, before = record.puzzle, _texts(record.puzzle) | {"title": record.title}
    with_grid: Callable[[Puzzle, str], Puzzle] = partial(edit.with_grid, options=options)
    for name, change in [("puzzle_text", with_grid), ("words_text", edit.with_words), ("title", edit.with_title)]:
        if (text := request.form.get(name, before[name]).replace("\r\n", "\n")) != before[name]:
            with field(name.removesuffix("_text")):
                puzzle = workload().run(partial(change, puzzle, text), size_of(puzzle) + len(text))
    return replace(puzzle, added_words=()) if flag("forget_added") else puzzle
