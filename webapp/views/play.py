"""Finding the words yourself: the moves, and the links that hand on a puzzle or a game."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.book.books import books
from webapp.forms import check_fields, is_sent_by_script
from webapp.play.game import clued_words
from webapp.play.moves import Move, outcome_of
from webapp.play.old_marks import old_move
from webapp.play.player import Player
from webapp.puzzles import key_of, puzzles
from webapp.result.state import State
from webapp.serving.links import link_for_others
from webapp.serving.maker import enrol_maker, known_maker
from webapp.storage.store import new_key
from webapp.views.result import play_page, puzzle_address

blueprint = Blueprint("play", __name__, url_prefix="/puzzles/<key>")
blueprint.before_request(check_fields)

_ID_LENGTH = 64


@blueprint.post("/move")
def move(key: str) -> ResponseReturnValue:
    """A script gets the page at once, with the verdict. No address has that, or it would give a word away."""
    player, state = Player(key), replace(State.parse(request.args), answers=0)
    if not known_maker():
        abort(403, "Your marks cannot be kept, because this browser refuses cookies. Allow them for this site.")
    made = Move.parse(request.form).with_words(clued_words(player.solved.record))
    game = player.game(made.selects)
    outcome = outcome_of(made, game)
    if "found" in request.form:
        player.add(*old_move(request.form, game))
    latest = game.played.latest
    seen = max(0, min(request.form.get("seen", latest, int), latest))
    player.add(request.form.get("id", "")[:_ID_LENGTH] or new_key(), outcome.entries, seen)
    if made.selects:
        state = state.selecting(made.selects, "all" if made.show else "")
    else:
        state = state.selecting(row=state.row, col=state.col)
    address = puzzle_address(key, state)
    if not is_sent_by_script():
        return redirect(address, 303)
    return play_page(player, state, outcome), {"Content-Location": address}


@blueprint.post("/hiding")
def hide_answers(key: str) -> ResponseReturnValue:
    """This is stored, so that every way back to the puzzle keeps them hidden."""
    return redirect(puzzle_address(_hidden(key), State(origin=State.parse(request.args).origin)), 303)


@blueprint.post("/send")
def send(key: str) -> ResponseReturnValue:
    return redirect(url_for(".link_for_players", key=_hidden(key), back=key), 303)


@blueprint.get("/send")
def link_for_players(key: str) -> ResponseReturnValue:
    position = books().position(key, known_maker())
    if not position.version.is_hidden:
        return redirect(puzzle_address(key))
    link = link_for_others(puzzle_address(key))
    return render_template("play/send.html", link=link, position=position, back=request.args.get("back") or key)


@blueprint.get("/continue")
def link_for_own_game(key: str) -> str:
    player = Player(key)
    link = link_for_others(url_for(".join", key=key, game=player.game_key()))
    return render_template("play/continue.html", link=link, position=player.position, back=key)


@blueprint.get("/game/<game>")
def join(key: str, game: str) -> ResponseReturnValue:
    if not Player(key).join(game):
        abort(404, "There is no game at this address. Check that the link is whole.")
    return redirect(puzzle_address(key))


def _hidden(key: str) -> str:
    """Return the key of this puzzle in a version that hides its answers, and those of its whole book."""
    position = books().position(key, known_maker())
    if position.version.is_hidden:
        return key
    return key_of(puzzles().store.hide(position.version.key, enrol_maker(), position.number), position.number)
