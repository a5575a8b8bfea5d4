"""The pages about all the puzzles of one file."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, Response, render_template, stream_template
from werkzeug.exceptions import NotFound

from solver import PuzzleError
from solver.formats.lines import batched
from webapp.result.page import ResultPage
from webapp.result.state import State
from webapp.serving import log
from webapp.serving.maker import known_maker
from webapp.serving.workload import workload
from webapp.storage.books import Shelf, books
from webapp.storage.puzzles import puzzles
from webapp.storage.record import DamagedRecordError

blueprint = Blueprint("book", __name__, url_prefix="/puzzles/<key>")


class KeySheet(NamedTuple):
    page: ResultPage | None
    svg: str = ""
    problem: str = ""  # why it cannot be solved


@blueprint.get("/overview")
def overview(key: str) -> str:
    shelf, name = books().shelf(key, known_maker()), _name(key)
    summaries = {one: puzzles().summary(one) for one in shelf.all_keys()}
    return render_template("book/overview.html", shelf=shelf, name=name, summaries=summaries)


@blueprint.get("/keys")
def keys(key: str) -> Response:
    shelf = books().shelf(key, known_maker())
    text = stream_template("book/keys.html", shelf=shelf, name=_name(key), sheets=_sheets(shelf))
    return Response(workload().long_reply(batched(text), shelf, 0), mimetype="text/html")


def _name(key: str) -> str:
    return puzzles().file_name(key) or "Puzzles"


def _sheets(shelf: Shelf) -> Iterator[KeySheet]:
    """Yield the puzzles while the page is sent, so that the whole page is never in memory."""
    for number, key in enumerate(shelf.all_keys(), 1):
        try:
            solved = puzzles().get(key, patient=True)
        except NotFound:  # the book has just been deleted
            return
        except (PuzzleError, DamagedRecordError) as error:
            log.failure(error)
            yield KeySheet(None, problem=str(error))
            continue
        with workload().turn(solved.solution, patient=True):
            page = ResultPage(solved, State(key=1))
            svg = page.figure.draw_key(page.table.rows, f"grid-{number}")
        yield KeySheet(page, svg)
