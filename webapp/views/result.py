"""A puzzle's own address: its page, downloads and picture."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from solver import export, limits
from solver.doubts import missing_parts
from solver.formats import FORMATS
from solver.formats.drawing import Highlight
from solver.reading import LIST_PAGE
from solver.search import NearMisses
from webapp.forms import noun, printing
from webapp.play.moves import Outcome
from webapp.play.old_marks import has_old_marks, old_move, remembered_as
from webapp.play.page import PlayPage
from webapp.play.player import Player
from webapp.puzzles import key_of, puzzles, split_key
from webapp.result.page import ResultPage
from webapp.result.sizes import size_of
from webapp.result.state import State
from webapp.serving.maker import enrol_maker
from webapp.serving.workload import workload
from webapp.storage.record import Record, UnreadPuzzleError
from webapp.storage.store import StoreError
from webapp.views.downloads import as_download, attached, byte_order_mark, written_whole

blueprint = Blueprint("result", __name__, url_prefix="/puzzles/<key>")


def puzzle_address(key: str, state: State | None = None) -> str:
    return url_for("result.show", key=key) + (state.link().rstrip("?") if state else "")


def show_new(key: str, record: Record, state: State | None = None, hidden: bool | None = None) -> ResponseReturnValue:
    """Store the record as a change of the puzzle at this key, and send the browser to its new address."""
    return redirect(puzzle_address(puzzles().change(key, record, enrol_maker(), hidden), state), 303)


@blueprint.get("")
def show(key: str) -> ResponseReturnValue:
    player, state = Player(key), State.parse(request.args)
    try:
        solved = player.solved
    except UnreadPuzzleError as error:
        return _page("book/unread.html", player, state, problem=error.cause)
    if has_old_marks(request.args):
        with suppress(StoreError):  # the puzzle opens all the same, and the address keeps them
            player.add(*old_move(request.args, player.game()))
            return redirect(puzzle_address(key, state))
    is_played = player.position.version.is_hidden
    if is_played and not state.answers:
        return play_page(player, state)
    record, is_missing = solved.record, state.word in solved.solution.not_found
    misses = player.misses(state.word)
    check = puzzles().check(key, record) if state.check or record.options.check else None
    meant = puzzles().meant_by(key, record, state.word) if is_missing else None
    page = partial(ResultPage, solved, state, _picture_address(player), misses, check, meant)
    return _drawn("result/result.html", player, page, game=player.game() if is_played else None)


def play_page(player: Player, state: State, outcome: Outcome | None = None) -> str:
    game, position = player.game(state.word), player.position
    page = partial(PlayPage, game, state, _picture_address(player), outcome)
    old_name = remembered_as(position.version.family, position.number, player.solved.record.puzzle)
    return _drawn("play/play.html", player, page, game=game, old_name=old_name)


@blueprint.get("/export/<name>")
def download(key: str, name: str) -> Response:
    if name not in FORMATS:
        abort(404, f"There is no such format. Choose from {', '.join(FORMATS)}.")
    if FORMATS[name].is_whole_job:
        record = puzzles().record(key)
        chunks = written_whole(_versions(key, record, name), name, printing(record.printing), unread={})
        return as_download(chunks, name, record.title)
    solved = puzzles().get(key)
    solution = solved.solution
    if FORMATS[name].has_near_misses:
        misses = puzzles().misses(key, solved, solution.not_found)
        solution = solution.with_near_misses(NearMisses(tuple(misses.wanted), misses.cut_short))
    chunks = chain([byte_order_mark()], export(solution, name, noun=noun(solved.record.noun)))
    return as_download(workload().download(chunks, solved.solution), name, solved.record.title)


@blueprint.get("/picture/<int(min=1, max=9999):page>")
def picture(key: str, page: int) -> Response:
    return Response(puzzles().picture(key, page) or abort(404), mimetype="image/jpeg")


@blueprint.get("/list-picture")
def list_picture(key: str) -> Response:
    return picture(key, LIST_PAGE)


@blueprint.get("/marked-picture")
def marked_picture(key: str) -> Response:
    """The picture with the highlights of all the table's rows, or else of those on its page."""
    from solver.formats.marked_photo import marked_photo  # its libraries may be missing

    solved = puzzles().get(key)
    with workload().turn(solved.solution):
        page = ResultPage(solved, State.parse(request.args))
        hits = page.table.marked_hits()
    if not (page.figure.view and (jpeg := puzzles().picture(key, page.puzzle.page))):
        abort(404, "This puzzle has no picture to mark.")
    highlights = [Highlight(hit, solved.colour(hit.word)) for hit in hits]
    labels = page.figure.view.labels(page.puzzle)
    job = partial(
        marked_photo, jpeg, page.figure.view, highlights, labels, warning=missing_parts(page.puzzle.as_read.doubts.grid)
    )
    marked = workload().draw(job, size_of(page.puzzle), [jpeg], limits.SEARCHING)
    return attached(Response(marked, mimetype="image/jpeg"), page.record.title, "answers.jpg")


def _drawn(template: str, player: Player, make_page: Callable[[], ResultPage | PlayPage], **values: object) -> str:
    with workload().turn(player.solved.solution):
        page = make_page()
        message, letters = page.made_message, page.message_letters
    if letters and not message:
        message = puzzles().spaced(player.key, letters, page.record.options.language)
    with workload().turn(player.solved.solution):
        return _page(template, player, page.state, page=page, message=message, **values)


def _page(template: str, player: Player, state: State, **values: object) -> str:
    return render_template(template, key=player.key, position=player.position, carried=state.carried(), **values)


def _picture_address(player: Player) -> str:
    return url_for("result.picture", key=player.key, page=player.solved.record.puzzle.page)


def _versions(key: str, record: Record, format: str) -> dict[int, Record]:
    """Return the puzzle by its number; and for a PDF, as in the command, the other versions of its list."""
    (version, number), made = split_key(key), record.puzzle.as_made
    if format != "pdf" or not made.version:
        return {number: record}
    first = number - (ord(made.version) - ord("A"))
    return {n: puzzles().record(key_of(version, n)) for n in range(first, first + int(dict(made.recipe)["versions"]))}
