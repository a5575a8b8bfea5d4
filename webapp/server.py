"""The `wordsearch-web` command."""

import argparse
import errno
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Sequence
from threading import Thread

from solver.cli import positive
from webapp import create_app
from webapp.guards import is_loopback
from webapp.listening import serve
from webapp.store import DEFAULT_MEGABYTES, Store, StoreError


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    hosts = args.allow_host if args.allow_host or is_loopback(args.host) else None
    try:
        app = create_app(args.data_dir, keep_days=args.keep_days, store_mb=args.store_mb, allowed_hosts=hosts)
        store = app.extensions["puzzles"].store
        family = socket.AF_INET6 if ":" in args.host else socket.AF_INET
        listener = socket.create_server((args.host, args.port), family=family)
    except StoreError as error:
        return _fail(f"{error} Choose another folder with --data-dir.")
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            return _fail(f"port {args.port} is already in use. Stop what uses it, or choose another with --port.")
        return _fail(f"cannot listen on {args.host}, port {args.port}: {error}")

    address = _address(args.host, listener.getsockname()[1])
    print(f"Wordsearch is running at {address}\nPuzzles are kept in {store.path}\nPress Ctrl-C to stop.", flush=True)
    Thread(target=_clear_hourly, args=[store], daemon=True).start()
    if not args.no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # ends as tidily as Ctrl-C does
    serve(app, listener)
    return 0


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
    add("--keep-days", type=positive, metavar="N", help="delete puzzles older than this (default: keep them)")
    add(
        "--store-mb",
        type=positive,
        default=DEFAULT_MEGABYTES,
        metavar="N",
        help="the store's cap (default: %(default)s)",
    )
    add("--allow-host", action="append", default=[], metavar="NAME", help="a public host name to answer to; repeatable")
    return parser
