"""The `wordsearch-web` command."""

import argparse
import errno
import logging
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Thread
from wsgiref.types import WSGIApplication

from solver.cli.arguments import factor, positive
from webapp import create_app
from webapp.serving.guards import is_loopback
from webapp.serving.listening import serve
from webapp.serving.phone import Gate, NoNetworkError, listed, local_addresses
from webapp.serving.workload import close_workers
from webapp.storage.store import DEFAULT_MEGABYTES, DiskFullError, Store, StoreError


class _ListenError(Exception):
    """An address or port cannot be used."""


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if args.phone and (args.allow_host or not is_loopback(args.host)):
        return _fail(
            "--phone cannot go with --allow-host or a --host beyond loopback, which let others in without the secret. "
            "To choose the phone's address, give it after --phone."
        )
    hosts = args.allow_host if args.allow_host or is_loopback(args.host) else None
    try:
        phone_address, alternatives = _phone_address(args.phone)
        app = create_app(
            args.data_dir,
            keep_days=args.keep_days,
            store_mb=args.store_mb,
            allowed_hosts=hosts,
            scale_caps=args.scale_caps,
        )
        listener = _listen(args.host, args.port)
        port = listener.getsockname()[1]
        phone_listener = _listen(str(phone_address), port) if phone_address else None
    except (DiskFullError, NoNetworkError, _ListenError) as error:
        return _fail(str(error))
    except StoreError as error:
        return _fail(f"{error} Choose another folder with --data-dir.")

    store, address = app.extensions["puzzles"].store, _address(args.host, port)
    print(f"Wordsearch is running at {address}\nPuzzles are kept in {store.path}")
    apps: dict[socket.socket, WSGIApplication] = {listener: app}
    if phone_listener:
        apps[phone_listener] = gate = Gate(app, str(phone_address), port, alternatives)
        _invite_phone(gate)
    app.extensions["workload"].warm_solver()
    Thread(target=_clear_hourly, args=[store], daemon=True).start()
    if not args.no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):  # it may come before the server has begun to listen for it
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, _stop)
        print("Press Ctrl-C to stop.", flush=True)
        serve(apps)
    return 0


def _phone_address(given: IPv4Address | bool | None) -> tuple[IPv4Address | None, str]:
    """Return the address that --phone asks for, and the names of any others that might have been meant."""
    if isinstance(given, IPv4Address):
        return given, ""
    if not given:
        return None, ""
    addresses = local_addresses()
    likeliest = next(iter(addresses))
    del addresses[likeliest]
    return likeliest, listed(addresses)


def _invite_phone(gate: Gate) -> None:
    print(f"On a phone on the same Wi-Fi, scan this code or open {gate.url}")
    gate.code.terminal(compact=sys.stdout.encoding.lower() == "utf-8")  # the compact one needs block characters
    if gate.alternatives:
        print(f"If the phone gets no answer, start again with another address after --phone: {gate.alternatives}.")


def _stop(*_: object) -> None:
    """End the workers first, so that the requests that wait for them are told why."""
    close_workers()
    raise KeyboardInterrupt


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            advice = "Stop what uses it, or choose another with --port."
            raise _ListenError(f"port {port} is already in use. {advice}") from None
        raise _ListenError(f"cannot listen on {host}, port {port}: {error}") from None


def _one_address(text: str) -> IPv4Address:
    with suppress(ValueError):
        if not (address := IPv4Address(text)).is_unspecified:
            return address
    raise argparse.ArgumentTypeError("give one IPv4 address of this computer, such as 192.168.1.20")


def _address(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _clear_hourly(store: Store) -> None:
    while True:
        time.sleep(3600)
        try:
            store.clear_old()
        except StoreError as error:
            _fail(str(error))


def _fail(message: str) -> int:
    print(f"wordsearch-web: {message}", file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordsearch-web", description="Serve the word-search solver.", allow_abbrev=False
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", metavar="H", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=8000, metavar="P", help="the port; 0 takes any free one (default: %(default)s)")
    add("--data-dir", metavar="DIR", help="where puzzles are kept (default: your user data folder)")
    add("--no-browser", action="store_true", help="do not open the browser")
    add(
        "--phone",
        nargs="?",
        const=True,
        type=_one_address,
        metavar="ADDRESS",
        help="also listen on the local network, for a phone that scans the QR code (default: find the address)",
    )
    add("--keep-days", type=positive, metavar="N", help="delete puzzles older than this (default: keep them)")
    add(
        "--store-mb",
        type=positive,
        default=DEFAULT_MEGABYTES,
        metavar="N",
        help="the store's cap (default: %(default)s)",
    )
    add("--scale-caps", type=factor, default=1, metavar="X", help="allow each job X times the usual time and memory")
    add("--allow-host", action="append", default=[], metavar="NAME", help="a public host name to answer to; repeatable")
    return parser
