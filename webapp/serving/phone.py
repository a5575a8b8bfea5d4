"""Lets a phone on the local network in, if it has the secret from the QR code."""

import re
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

import psutil
import segno
from flask import Flask, current_app, request
from werkzeug import Request, Response
from werkzeug.utils import redirect

from webapp.serving import log

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their interfaces.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]br|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|podman|vbox|virtual|vmnet|ipsec|nordlynx|tailscale|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# On Windows such an adapter may have a plain name, and only its address gives it away.
_VIRTUAL_NETWORKS = [
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.99.0/24"),  # Docker Machine
    IPv4Network("192.168.122.0/24"),  # libvirt
    IPv4Network("192.168.137.0/24"),  # Windows's shared connection
    IPv4Network("172.17.0.0/16"),  # Docker
    IPv4Network("10.37.129.0/24"),  # Parallels
    IPv4Network("10.211.55.0/24"),  # Parallels
]
_ADMITTED = "wordsearch.phone"
_REFUSAL_HEADERS = {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}


class NoNetworkError(Exception):
    """No address of this computer looks as if a phone could reach it."""


class _Likelihood(NamedTuple):
    """The signs that a phone can reach an address, the strongest first."""

    has_default_route: bool
    looks_physical: bool
    looks_like_home: bool


def local_addresses() -> dict[IPv4Address, str]:
    """Return this computer's addresses on local networks, the likeliest first, each with its interface's name."""
    addresses = _addresses()
    local = [at for at, name in addresses.items() if at.is_private and not (at.is_link_local or _VIRTUAL.search(name))]
    if not local:
        advice = f" If a phone can reach one of {listed(addresses)}, give it after --phone." if addresses else ""
        raise NoNetworkError(f"this computer is on no local network. Join the Wi-Fi that the phone is on.{advice}")
    routed = _default_route_fields()

    def likelihood(address: IPv4Address) -> _Likelihood:
        return _Likelihood(
            has_default_route=addresses[address] in routed or str(address) in routed,
            looks_physical=not any(address in network for network in _VIRTUAL_NETWORKS),
            looks_like_home=address.packed[0] == 192,  # VPNs mostly use 10 or 172
        )

    return {address: addresses[address] for address in sorted(local, key=likelihood, reverse=True)}


def listed(addresses: dict[IPv4Address, str]) -> str:
    return ", ".join(f"{address} ({name})" for address, name in addresses.items())


def _default_route_fields() -> set[str]:
    """Return the fields of the default routes. They hold an interface's name, or on Windows its address."""
    routes = [line.split() for line in _routing_table().splitlines()]
    return {field for route in routes if _is_default(route) for field in route}


def _is_default(route: list[str]) -> bool:
    on_linux = route[1:2] == route[7:8] == ["00000000"]  # the destination and the mask
    return on_linux or route[:1] == ["default"] or route[:2] == ["0.0.0.0", "0.0.0.0"]


def _routing_table() -> str:
    """Return the system's table as text, or nothing if it cannot be had. No packet is sent for this."""
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        return subprocess.run(["netstat", "-rn"], capture_output=True, text=True, errors="replace", timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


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

    def __init__(self, app: Flask, host: str, port: int, alternatives: str = "") -> None:
        """`alternatives` names the computer's other addresses, in case the phone cannot reach this one."""
        self._app, self.alternatives = app, alternatives
        self._refusal = app.jinja_env.get_template("refused.html").render()
        self._secret = secrets.token_urlsafe(16)
        self._cookie = f"phone-{port}"  # servers on one host share their cookies
        self._origin = f"http://{host}:{port}"
        self.url = self.url_of("/")
        self.code = segno.make_qr(self.url)
        app.extensions["gate"] = self
        app.context_processor(lambda: {"phone": own_gate()})

    def url_of(self, path: str) -> str:
        return f"{self._origin}{path}?key={self._secret}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = Request(environ, populate_request=False)
        if self._is_secret(asked.args.get("key", "")):
            response = redirect(quote(asked.path), 303)  # takes the secret out of the address bar
            response.set_cookie(self._cookie, self._secret, httponly=True, samesite="Lax")
        elif self._is_secret(asked.cookies.get(self._cookie, "")):
            return self._app(environ | {_ADMITTED: True}, start_response)
        else:
            log.logger.warning("refusal: on the local network: 403 without the secret")
            response = Response(self._refusal, 403, _REFUSAL_HEADERS, mimetype="text/html")
        response.cache_control.no_store = True
        return response(environ, start_response)

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._secret.encode())


def is_admitted() -> bool:
    """Return whether this request came through the gate, and not from the computer's own address."""
    return _ADMITTED in request.environ


def own_gate() -> Gate | None:
    """Return the gate, if there is one and this request comes from the computer itself."""
    gate: Gate | None = current_app.extensions.get("gate")
    return None if is_admitted() else gate
