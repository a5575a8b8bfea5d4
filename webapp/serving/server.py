"""The `wordsearch-web` command."""

import argparse
import io
import logging
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address
from threading import Thread

from flask import Flask

from solver.cli.arguments import factor, positive
from webapp.app import create_app
from webapp.serving import networks
from webapp.serving.guards import is_loopback
from webapp.serving.links import Link
from webapp.serving.listening import Listener, ListenError, PortTakenError, bound
from webapp.serving.phones import NoNetworkError, Phones
from webapp.serving.workload import close_workers
from webapp.storage.claims import Claims
from webapp.storage.store import DEFAULT_MEGABYTES, DiskFullError, Store, StoreError, data_folder

PORTS = range(8000, 8010)
_SETTINGS = ("phone", "keep_days", "store_mb", "scale_caps", "allow_host")  # a running server cannot take these on


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a file or a pipe, Windows' code page may lack a folder's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    if args.phone and not _is_for_one_computer(args):
        return _fail(
            "--phone cannot go with --allow-host or a --host beyond loopback, which let others in without the secret. "
            "To choose the phone's address, give it after --phone."
        )
    try:
        return _start(args)
    except NoNetworkError as error:
        others = networks.listed(networks.all_addresses())
        return _fail(f"{error} If a phone can reach one of {others}, give it after --phone." if others else str(error))
    except PortTakenError as error:
        return _fail(f"{error} Stop what uses it, or choose another with --port.")
    except (DiskFullError, ListenError) as error:
        return _fail(str(error))
    except StoreError as error:
        return _fail(f"{error} Choose another folder with --data-dir.")


def _start(args: argparse.Namespace) -> int:
    """The store is opened last, because that may upgrade it and clear old puzzles."""
    claims, ports = Claims(data_folder(args.data_dir), "serving"), _ports(args)
    with ExitStack() as stack:
        with claims.in_turn():
            running = [port for port in ports if claims.is_held(_claim(args.host, port))]
            if not running:
                listening = stack.enter_context(_first_free(args.host, ports))
                with suppress(StoreError):  # a folder that cannot be written is served all the same
                    stack.enter_context(claims.held(_claim(args.host, listening.getsockname()[1])))
        if running:
            return _open_running(_address(args.host, running[0]), args)
        _serve(_app(args), listening, args)
    return 0


def _app(args: argparse.Namespace) -> Flask:
    hosts = args.allow_host if args.allow_host or is_loopback(args.host) else None
    return create_app(
        args.data_dir, keep_days=args.keep_days, store_mb=args.store_mb, allowed_hosts=hosts, scale_caps=args.scale_caps
    )


def _is_for_one_computer(args: argparse.Namespace) -> bool:
    return is_loopback(args.host) and not args.allow_host


def _ports(args: argparse.Namespace) -> Sequence[int]:
    """Return those to try. Any will do for a browser that is opened here, but a script or a proxy expects the first."""
    if args.port is not None:
        return [args.port]
    return PORTS if _is_for_one_computer(args) and not args.no_browser else PORTS[:1]


def _first_free(host: str, ports: Sequence[int]) -> socket.socket:
    for port in ports[:-1]:
        with suppress(ListenError):
            return bound(host, port)
    return bound(host, ports[-1])


def _claim(host: str, port: int) -> str:
    return f"{host.replace(':', '-')}-{port}"


def _open_running(address: str, args: argparse.Namespace) -> int:
    usual = _parser().parse_args([])
    if flags := [f"--{name.replace('_', '-')}" for name in _SETTINGS if getattr(args, name) != getattr(usual, name)]:
        return _fail(f"Wordsearch is already running at {address}. Stop it first, to start it with {', '.join(flags)}.")
    print(f"Wordsearch is already running at {address}")
    if not args.no_browser:
        webbrowser.open(address)
    return 0


def _serve(app: Flask, listening: socket.socket, args: argparse.Namespace) -> None:
    store, port = app.extensions["puzzles"].store, listening.getsockname()[1]
    phones = _phones(app, port, args.phone) if _is_for_one_computer(args) else None
    address = _address(args.host, port)
    print(f"Wordsearch is running at {address}\nPuzzles are kept in {store.path}")
    if phones and args.phone:
        _show_code(phones)
    elif phones and phones.home:
        print('Your phones can use it too, until you choose "Forget phones" on that page.')
    app.extensions["workload"].warm_solver()
    Thread(target=_clear_hourly, args=[store], daemon=True).start()
    if not args.no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):  # it may come before the server has begun to listen for it
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, _stop)
        print("Keep this window open while you use it. To stop, close it or press Ctrl-C.", flush=True)
        Listener(app, listening).run()


def _phones(app: Flask, port: int, flag: IPv4Address | bool | None) -> Phones:
    phones = Phones(app, port, flag if isinstance(flag, IPv4Address) else None)
    if flag:
        phones.invite(lasting=False)
    phones.keep_up()
    Thread(target=phones.watch, daemon=True).start()
    return phones


def _show_code(phones: Phones) -> None:
    link = Link(phones.url_of("/") or "", "same network")
    print(f"On a phone on the same Wi-Fi, scan this code or open {link.url}")
    link.code.terminal(compact=sys.stdout.encoding.lower() == "utf-8")  # the compact one needs block characters
    if others := networks.listed(phones.alternatives()):
        print(f"If the phone gets no answer, try another address, on the page or after --phone: {others}.")


def _stop(*_: object) -> None:
    """End the workers first, so that the requests that wait for them are told why."""
    close_workers()
    raise KeyboardInterrupt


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
    add("--port", type=int, metavar="P", help=f"the port; 0 takes any free one (default: {PORTS[0]})")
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
