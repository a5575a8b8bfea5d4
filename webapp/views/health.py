"""What a host's monitor asks."""

from flask import Blueprint, Response

from webapp.puzzles import puzzles
from webapp.serving import log
from webapp.storage.store import StoreError

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    """Answer 200 while the store can be read. This waits in no line."""
    try:
        puzzles().store.has("")
    except StoreError as error:
        log.failure(error)
        return Response(f"{error}\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")
