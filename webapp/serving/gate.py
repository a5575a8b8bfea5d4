"""Lets a device on the local network in, if it has the secret from the QR code."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from datetime import timedelta
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug import Request, Response
from werkzeug.utils import redirect

from webapp.serving import log

COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow
_ADMITTED = "wordsearch.phone"
_REFUSAL_HEADERS = {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}


class Gate:
    """The WSGI app for the local network's socket. Only requests with the secret reach the real one."""

    def __init__(self, app: Flask, secret: Callable[[], str]) -> None:
        """`secret` returns the one that holds now. While that is empty, nobody gets in."""
        self._app, self._secret = app, secret
        self._refusal = app.jinja_env.get_template("refused.html").render()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked, secret = Request(environ, populate_request=False), self._secret()
        cookie = f"phone-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"  # servers on one host share their cookies
        if _is_same(secret, asked.args.get("key", "")):
            response = redirect(quote(asked.path), 303)  # takes the secret out of the address bar
            response.set_cookie(cookie, secret, COOKIE_LIFE, httponly=True, samesite="Lax")
        elif _is_same(secret, asked.cookies.get(cookie, "")):
            return self._app(environ | {_ADMITTED: True}, start_response)
        else:
            log.logger.warning("refusal: on the local network: 403 without the secret")
            response = Response(self._refusal, 403, _REFUSAL_HEADERS, mimetype="text/html")
        response.cache_control.no_store = True
        return response(environ, start_response)


def is_admitted() -> bool:
    """Return whether this request came through the gate, and not from the computer's own address."""
    return _ADMITTED in request.environ


def _is_same(secret: str, given: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(), secret.encode())
