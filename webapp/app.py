"""Puts the web app together."""

import mimetypes
from collections.abc import Iterable
from os import PathLike
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from solver import Direction, limits
from solver.dictionary.languages import LANGUAGES
from solver.doubts import missing_parts
from solver.errors import counted
from solver.formats import FORMATS
from solver.formats.drawing import short_way
from solver.recipe import SHAPES
from webapp.book.books import Books
from webapp.forms import browser_language, has_option_set
from webapp.puzzles import Puzzles
from webapp.serving import guards, log
from webapp.serving.listening import REQUEST_BYTES
from webapp.serving.maker import may_delete
from webapp.serving.workload import Workload
from webapp.storage.store import DEFAULT_MEGABYTES, Store
from webapp.views import BLUEPRINTS
from webapp.wording import course, sentence, without_flags


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask's own line would hold the puzzle's address."""
        log.crash(exc_info[1])


def create_app(
    data_dir: str | PathLike[str] | None = None,
    *,
    keep_days: float | None = None,
    store_mb: int = DEFAULT_MEGABYTES,
    allowed_hosts: Iterable[str] | None = (),
    scale_caps: float = 1,
) -> Flask:
    """Return the WSGI app. It answers to loopback names and `allowed_hosts`, or to any name if that is None."""
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(media_type, suffix)  # Windows may call them plain text, which browsers refuse
    app = _App("webapp")
    # Only the scheme is taken from a proxy. A client that lies about it changes nothing but its own cookies.
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=0, x_proto=1)  # type: ignore[method-assign]
    app.config.update(MAX_CONTENT_LENGTH=REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=REQUEST_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        Direction=Direction, FORMATS=FORMATS, LANGUAGES=LANGUAGES, SHAPES=SHAPES, limits=limits
    )
    app.jinja_env.globals.update(counted=counted, browser_language=browser_language, has_option_set=has_option_set)
    app.jinja_env.globals.update(may_delete=may_delete)
    app.jinja_env.filters.update(number="{:,}".format, sentence=sentence, missing_parts=missing_parts, way=short_way)
    app.jinja_env.filters.update(course=course, without_flags=without_flags)

    store = Store(data_dir, store_mb, keep_days)
    store.clear_old()
    workload = Workload(scale_caps)
    puzzles = Puzzles(store, workload)
    app.extensions.update(workload=workload, puzzles=puzzles, books=Books(puzzles, workload))
    guards.install(app, allowed_hosts)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
