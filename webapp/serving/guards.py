"""Keeps other web sites from using or framing the app, and tells a proxy's requests from the computer's own."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from webapp.serving.gate import is_admitted

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # a puzzle's address is its only key
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def is_loopback(name: str) -> bool:
    try:
        return name.lower() == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def is_relayed(port: int) -> bool:
    """Return whether the request shows a sign of a proxy: its headers, another address, or nginx's HTTP/1.0."""
    addresses = [request.host_url, *filter(None, map(request.headers.get, ("Origin", "Referer")))]
    return (
        any(name in request.headers for name in _PROXY_HEADERS)
        or request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0"
        or not all(_is_own(address, port) for address in addresses)
    )


def install(app: Flask, allowed_hosts: Iterable[str] | None) -> None:
    allowed = {name.lower() for name in allowed_hosts or ()}

    # Werkzeug's TRUSTED_HOSTS cannot match [::1], so the check is made here.
    @app.before_request
    def check_host() -> None:
        if request.endpoint == "health.healthz":  # a monitor asks by whatever address it has
            return
        name = _without_port(request.host)
        if allowed_hosts is not None and name not in allowed and not is_loopback(name) and not is_admitted():
            abort(400, "This server does not answer to that host name. Whoever runs it can add the name.")

    @app.before_request
    def refuse_cross_site_posts() -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS") and _is_cross_site(allowed):
            abort(403, "This form was sent from another web site, so it was refused.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response


def _is_cross_site(allowed: set[str]) -> bool:
    """Programs send neither header, and older browsers only Origin."""
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    origin = request.headers.get("Origin")
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return False
    host = origin.partition("://")[2].lower()
    return host != request.host.lower() and _without_port(host) not in allowed


def _is_own(url: str, port: int) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        return is_loopback(parts.hostname or "") and (parts.port or 80) == port
    return False


def _without_port(host: str) -> str:
    return (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower()
