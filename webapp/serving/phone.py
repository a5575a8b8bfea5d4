"""Lets a phone on the local network in, if it has the secret from the QR code."""

import re
import secrets
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from wsgiref.types import StartResponse, WSGIEnvironment

import psutil
import segno
from flask import Flask, request
from werkzeug import Request, Response
from werkzeug.utils import redirect

from webapp.serving import log

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their interfaces.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]br|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|podman|vbox|virtual|vmnet|ipsec|nordlynx|tailscale|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_ADMITTED = "wordsearch.phone"
_REFUSAL = "Scan the QR code that Wordsearch shows on the computer. The code is new at each start.\n"


class NoNetworkError(Exception):
    """No address of this computer looks as if a phone could reach it."""


def local_address() -> IPv4Address:
    """Return this computer's address on the local network, from the list of its interfaces."""
    addresses = _addresses()
    local = [at for at, name in addresses.items() if at.is_private and not (at.is_link_local or _VIRTUAL.search(name))]
    if not local:
        others = ", ".join(f"{at} ({name})" for at, name in addresses.items())
        advice = f" If a phone can reach one of {others}, give it after --phone." if others else ""
        raise NoNetworkError(f"this computer is on no local network. Join the Wi-Fi that the phone is on.{advice}")
    return max(local, key=lambda at: at.packed[0] == 192)  # homes use 192.168, and VPNs mostly 10 or 172


def _addresses() -> dict[IPv4Address, str]:
    """Return the addresses beyond loopback, each with the name of its interface, if that is up."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return {
        IPv4Address(entry.address): name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    }


class Gate:
    """The WSGI app for the local network's socket. Only requests with the secret reach the real one."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app = app
        self._secret = secrets.token_urlsafe(16)
        self._cookie = f"phone-{port}"  # servers on one host share their cookies
        self.url = f"http://{host}:{port}/?key={self._secret}"
        self.code = segno.make_qr(self.url)
        app.context_processor(lambda: {"phone": None if is_admitted() else self})

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = Request(environ, populate_request=False)
        if self._is_secret(asked.args.get("key", "")):
            response = redirect("/", 303)  # takes the secret out of the address bar
            response.set_cookie(self._cookie, self._secret, httponly=True, samesite="Lax")
        elif self._is_secret(asked.cookies.get(self._cookie, "")):
            return self._app(environ | {_ADMITTED: True}, start_response)
        else:
            log.logger.warning("refusal: on the local network: 403 without the secret")
            response = Response(_REFUSAL, 403)
        response.cache_control.no_store = True
        return response(environ, start_response)

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._secret.encode())


def is_admitted() -> bool:
    """Return whether this request came through the gate, and not from the computer's own address."""
    return _ADMITTED in request.environ
