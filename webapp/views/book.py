"""The pages about all the puzzles of one file."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, render_template

from solver import PuzzleError
from webapp import workload
from webapp.books import Shelf
from webapp.page import ResultPage
from webapp.puzzles import key_of, puzzles, split_key
from webapp.record import DamagedRecordError
from webapp.state import State
from webapp.views.delete import version_at

blueprint = Blueprint("book", __name__, url_prefix="/puzzles/<key>")


class Entry(NamedTuple):
    key: str
    page: ResultPage | None
    problem: str = ""  # why it cannot be solved


@blueprint.get("/overview")
def overview(key: str) -> str:
    shelf = shelf_at(key)
    return render_template("overview.html", shelf=shelf, name=_name(key), entries=_entries(shelf))


@blueprint.get("/keys")
def keys(key: str) -> str:
    shelf = shelf_at(key)
    return render_template("keys.html", shelf=shelf, name=_name(key), entries=_entries(shelf))


@blueprint.app_template_global()
def shelf_at(key: str) -> Shelf:
    return Shelf(version_at(key), split_key(key)[1])


def _name(key: str) -> str:
    return puzzles().record(key).name or "Puzzles"


def _entries(shelf: Shelf) -> Iterator[Entry]:
    """Yield the puzzles one by one, so that their solutions need not all be in memory."""
    for key in (key_of(shelf.version.key, number + 1) for number in range(shelf.version.puzzles)):
        try:
            solved = puzzles().get(key)
        except (PuzzleError, DamagedRecordError) as error:
            yield Entry(key, None, str(error))
            continue
        with workload.turn(solved):
            page = ResultPage(solved, State(key=1))
            _ = page.faults  # the check is part of the turn
        yield Entry(key, page)
