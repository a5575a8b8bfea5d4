"""Tells which versions one browser made and which games it plays, by a cookie. The store holds only its hash."""

import hashlib
import secrets

from flask import Response, after_this_request, g, request

from webapp.serving.gate import COOKIE_LIFE, is_admitted
from webapp.serving.phones import own_phones
from webapp.storage.store import Version

COOKIE = "wordsearch_maker"
_DIRECT = "direct."  # starts the cookie and the mark of a browser that did not come through the phones' gate


def known_maker() -> str | None:
    """Return this browser's mark, if it has ever stored or played something."""
    secret = request.cookies.get(COOKIE)
    return _hashed(secret) if secret else None


def enrol_maker() -> str:
    """Return this browser's mark, and have the response set or renew its cookie."""
    if "maker_secret" not in g:
        g.maker_secret = request.cookies.get(COOKIE) or ("" if is_admitted() else _DIRECT) + secrets.token_urlsafe(16)
        after_this_request(_set_cookie)
    return _hashed(g.maker_secret)


def may_delete(version: Version) -> bool:
    """Return whether this browser made the version, or nobody is known to have. A computer answers for its phones."""
    if version.maker is None or version.maker == known_maker():
        return True
    phones = own_phones()
    return bool(phones and phones.was_ever_paired) and not version.maker.startswith(_DIRECT)


def _set_cookie(response: Response) -> Response:
    response.set_cookie(COOKIE, g.maker_secret, COOKIE_LIFE, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


def _hashed(secret: str) -> str:
    return (_DIRECT if secret.startswith(_DIRECT) else "") + hashlib.sha256(secret.encode()).hexdigest()
