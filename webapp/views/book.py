"""The pages about all the puzzles of one file."""

from flask import Blueprint, render_template

from webapp.forms import flag
from webapp.serving.maker import known_maker
from webapp.storage.books import books
from webapp.storage.puzzles import puzzles

blueprint = Blueprint("book", __name__, url_prefix="/puzzles/<key>")


@blueprint.get("/overview")
def overview(key: str) -> str:
    shelf, name = books().shelf(key, known_maker()), puzzles().file_name(key) or "Puzzles"
    summaries = {one: puzzles().summary(one) for one in shelf.all_keys()}
    return render_template("book/overview.html", shelf=shelf, name=name, summaries=summaries, is_overview=True)


@blueprint.get("/history")
def history(key: str) -> str:
    """Give a script the line about the user's other versions, without solving anything."""
    return render_template("book/_history.html", shelf=books().shelf(key, known_maker()), is_overview=flag("overview"))
