"""The Make page: words in, and a PDF or a stored puzzle out. Nothing is stored until it is asked for."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import NotFound

from solver import PuzzleError, Source, limits
from solver.errors import counted
from solver.options import parse_options
from solver.reading import Request, given_title, read_whole, readable, typed_source
from solver.recipe import DEFAULT_SEED, recipe_in
from webapp.book.books import books
from webapp.forms import browser_printing, check_fields, example_words, flag, given_file, printing, printing_fields
from webapp.order import Order, Preview, fields_of, lists_of
from webapp.puzzles import key_of, puzzles, split_key
from webapp.serving.maker import enrol_maker
from webapp.serving.workload import workload
from webapp.storage.record import Record
from webapp.storage.store import ParentDeletedError
from webapp.views.downloads import as_download
from webapp.views.errors import FORM_ERRORS, Problem, reported
from webapp.views.result import show_new
from webapp.wording import sentence, without_flags

_SEEDS = 10**9
_NOTES = 5

blueprint = Blueprint("make", __name__)
blueprint.before_request(check_fields)


@blueprint.get("/make")
def form() -> str:
    workload().warm_typesetter()
    example = {"title": "At the beach", "words_text": example_words()} if flag("example") else {}
    return _page(_blank() | example)


@blueprint.get("/puzzles/<key>/make")
def from_puzzle(key: str) -> ResponseReturnValue:
    """The form with a puzzle's words. A made one also has its options, and keeps its grid as far as it can."""
    if books().is_hidden(key) and not flag("answers"):  # the form has its message, and the words of its clues
        return redirect(url_for("result.show", key=key))
    records = _edited(key)
    first, values = records[0], _blank() | {"edits": key}
    if first.puzzle.as_made.recipe:
        values = (
            printing_fields(first.printing) | dict(first.puzzle.as_made.recipe) | {"edits": key, "title": first.name}
        )
    if lists := lists_of([record.puzzle for record in records], first.name):
        values = {"language": first.options.language} | values | fields_of(lists)
    return _page(values)


@blueprint.post("/make")
def submit() -> ResponseReturnValue:
    """Do what the button asks. A file only fills in the fields, so that what was guessed is seen first."""
    values, action = _values(), request.form.get("do", "")
    try:
        if source := given_file("words") or _list_from_solve_page():
            fields, notes = _read(source)
            typed = {name: values[name] for name in ("title", "instruction") if values.get(name)}
            typed["words_text"] = f"{values.get('words_text', '').strip()}\n{fields['words_text']}".strip()
            return _page(_blank() | values | fields | typed, notes=[*notes, "Check the words, and then download."])
        if action == "pdf":
            order = _order(values)
            pdf, name = workload().draw(order.pdf, len(order.text), (), limits.PRINTING)
            return as_download(workload().finished_download(pdf), "pdf", name)
        if action == "open":
            return _stored(_order(values), values.get("edits", ""))
    except FORM_ERRORS as error:
        problem = reported(error)
        return _page(_blank() | values, problem), problem.status, problem.headers
    return _page(_blank() | values | ({"seed": str(random.randrange(_SEEDS))} if action == "shuffle" else {}))


@blueprint.post("/make/preview")
def preview() -> ResponseReturnValue:
    shown = _preview(_values())
    html = render_template("_preview.html", preview=shown)
    return jsonify(html=html, lists=shown.lists, problem=shown.problem and sentence(shown.problem))


@blueprint.post("/make/fields")
def fields() -> ResponseReturnValue:
    """What a chosen file or a paste says, for a script to fill in."""
    try:
        filled, notes = _read(given_file("words") or typed_source("", request.form.get("pasted", "")))
    except FORM_ERRORS as error:
        problem = reported(error)
        return jsonify(message=without_flags(problem.message)), problem.status, problem.headers
    return jsonify(fields=filled, notes=notes)


def _blank() -> dict[str, str]:
    return printing_fields(browser_printing()) | {"make": "medium", "seed": str(DEFAULT_SEED)}


def _values() -> dict[str, str]:
    """Return the form's fields. What the Solve page sent beside a list is not for this one."""
    if "make" not in request.form:
        return {}
    return request.form.to_dict() | {"directions": ",".join(request.form.getlist("directions"))}


def _list_from_solve_page() -> Source | None:
    if "make" in request.form:
        return None
    typed = request.form.get("puzzle_text", "").strip() or request.form.get("words_text", "").strip()
    return given_file("puzzle") or (typed_source("", typed) if typed else None)


def _read(source: Source) -> tuple[dict[str, str], list[str]]:
    """Return the fields that hold a file's lists, and the notes on how it was read."""
    files = Request(source, may_be_list=True)
    whole = read_whole(files, workload().reader(files))
    lists = whole.lists or lists_of(list(readable(whole).values()))
    if not lists:
        raise PuzzleError("this is a puzzle with no word list.")
    limits.MADE_TEXT.check(sum(len(word) + 1 for listed in lists for word in listed.words), "the lists have")
    notes = list(dict.fromkeys(without_flags(note.text) for listed in lists for note in listed.notes))
    more = [f"And {counted(len(notes) - _NOTES, 'more note')}. Check the words below."] if len(notes) > _NOTES else []
    return fields_of(lists), notes[:_NOTES] + more


def _order(values: dict[str, str]) -> Order:
    texts = {name: text for name, text in values.items() if text}
    recipe, text = recipe_in({"make": "medium"} | texts), texts.get("words_text", "")
    limits.MADE_TEXT.check(len(text), "the lists have")
    earlier = list[Record]()
    with suppress(NotFound):  # it has been deleted since
        earlier = _edited(texts["edits"]) if "edits" in texts else []
    options = parse_options({name: texts[name] for name in ("language", "directions") if name in texts})
    made = [record.puzzle for record in earlier if record.puzzle.as_made.recipe]
    title, choices = given_title(texts.get("title", "")), printing(fields=texts)._replace(language="")
    return Order(text, title, flag("as_one"), recipe, options, choices, made)


def _edited(key: str) -> list[Record]:
    """Return the puzzle at this key, or all of the booklet that it was made in."""
    record, version = puzzles().record(key), split_key(key)[0]
    if not (record.puzzle.as_made.number or record.puzzle.as_made.version):
        return [record]
    return [puzzles().record(key_of(version, number)) for number in puzzles().store.record_ids(version)]


def _stored(order: Order, edited: str) -> ResponseReturnValue:
    """As many puzzles as they come from are a change of those, which Back undoes. Anything else is new."""
    records = workload().run(order.records, len(order.text))
    with suppress(NotFound, ParentDeletedError):
        olds = _edited(edited) if edited else []
        if len(records) == len(olds):
            changed = [_as_edit_of(old, new) for old, new in zip(olds, records, strict=True)]
            if len(changed) == 1:
                return show_new(edited, replace(changed[0], name=olds[0].name))
            (version, number), store, maker = split_key(edited), puzzles().store, enrol_maker()
            ids = store.record_ids(version, corrected_by=maker).values()
            key, _ = store.replace_many(version, maker, dict(zip(ids, changed, strict=True)))
            return redirect(url_for("result.show", key=key_of(key, number)), 303)
    return redirect(url_for("result.show", key=puzzles().add(records, {}, 1, enrol_maker())), 303)


def _as_edit_of(old: Record, new: Record) -> Record:
    return replace(new, respelt=old.with_puzzle(new.puzzle).respelt)


def _preview(values: dict[str, str]) -> Preview:
    if not values.get("words_text", "").strip():
        return Preview()
    try:
        order = _order(values)
        return workload().draw(order.preview, len(order.text), (), limits.PRINTING)
    except FORM_ERRORS as error:
        return Preview(problem=reported(error).message)


def _page(values: dict[str, str], problem: Problem | None = None, notes: list[str] | None = None) -> str:
    page = partial(render_template, "make.html", values=MultiDict(values), problem=problem, notes=notes)
    return page(preview=Preview() if problem and problem.status != 400 else _preview(values))
