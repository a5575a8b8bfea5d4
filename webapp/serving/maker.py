"""Tells which versions one browser made, by a cookie. The store holds only the cookie's hash."""

import hashlib
import secrets
from datetime import timedelta

from flask import Response, after_this_request, request

COOKIE = "wordsearch_maker"
_LIFE = timedelta(days=400)  # the most that browsers allow


def known_maker() -> str | None:
    """Return this browser's mark, if it has ever stored something."""
    secret = request.cookies.get(COOKIE)
    return _hashed(secret) if secret else None


def enrol_maker() -> str:
    """Return this browser's mark, and have the response set or renew its cookie."""
    secret = request.cookies.get(COOKIE) or secrets.token_urlsafe(16)

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(COOKIE, secret, _LIFE, secure=request.is_secure, httponly=True, samesite="Lax")
        return response

    return _hashed(secret)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
