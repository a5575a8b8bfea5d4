"""The web app. `create_app` is its only public name."""

import mimetypes
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from flask import Flask
from platformdirs import user_data_path

from solver import Direction, limits
from solver.errors import counted
from solver.formats import FORMATS
from webapp import guards
from webapp.puzzles import Puzzles
from webapp.store import DEFAULT_MEGABYTES, Store
from webapp.views import book, delete, edit, errors, result, upload

__all__ = ["create_app"]

REQUEST_BYTES = 2 * limits.FILE_BYTES.most + 2**20  # a puzzle, a word list and the rest of the form


def create_app(
    data_dir: str | PathLike[str] | None = None,
    *,
    keep_days: float | None = None,
    store_mb: int = DEFAULT_MEGABYTES,
    allowed_hosts: Iterable[str] | None = (),
) -> Flask:
    """Return the WSGI app. It answers to loopback names and `allowed_hosts`, or to any name if that is None."""
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(media_type, suffix)  # Windows may call them plain text, which browsers refuse
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=REQUEST_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(Direction=Direction, FORMATS=FORMATS, counted=counted)
    app.jinja_env.filters.update(number="{:,}".format, sentence=errors.sentence)

    store = Store(Path(data_dir or user_data_path("wordsearch", appauthor=False)), store_mb, keep_days)
    store.clear_old()
    app.extensions["puzzles"] = Puzzles(store)
    guards.install(app, allowed_hosts)
    for views in (upload, result, book, edit, delete, errors):
        app.register_blueprint(views.blueprint)
    return app
