"""Deleting a puzzle, and keeping browsers from showing it afterwards."""

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.forms import flag
from webapp.puzzles import puzzles, split_key
from webapp.serving.maker import known_maker, may_delete
from webapp.storage.store import new_key

blueprint = Blueprint("delete", __name__, url_prefix="/puzzles/<key>")


@blueprint.post("/delete")
def delete(key: str) -> ResponseReturnValue:
    version = puzzles().store.version(split_key(key)[0], known_maker())
    if version and not may_delete(version):
        abort(403, "Only the browser that made this puzzle can delete it.")
    count = 0
    if version:
        puzzles().delete(key, earlier_by=known_maker() if flag("earlier") else None)
        count = 1 + version.earlier if flag("earlier") else 1
    response = redirect(url_for("upload.form", deleted=count, family=request.form.get("family")), 303)
    # Chromium keeps even no-store pages for Back, until a cookie changes.
    response.set_cookie("wordsearch_deletion", new_key(), secure=request.is_secure, httponly=True, samesite="Lax")
    return response


@blueprint.get("/stored")
def stored(key: str) -> ResponseReturnValue:
    """Tell a script whether the puzzle is still there, without solving it."""
    return {"stored": puzzles().store.has(split_key(key)[0])}


@blueprint.after_app_request
def forbid_copies(response: Response) -> Response:
    """Back shows a cached page or picture without asking, so nothing of a puzzle may be cached.

    A refused form is the exception: Back cannot ask for it again, and would show an error in place of what was typed.
    """
    if "key" not in (request.view_args or {}):
        return response
    if request.method != "POST" or response.status_code < 400:
        response.headers["Cache-Control"] = "no-store"
    elif known_maker():  # anyone else is about to get a cookie, with the form that is accepted
        response.vary.add("Cookie")  # so the copy is not shown after a deletion
    return response
