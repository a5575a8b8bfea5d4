"""The HTTP server, set up so that waiting and stalled clients cost the others nothing."""

import errno
import logging
import select
import socket
import sys
import time
from contextlib import suppress
from threading import Event
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from solver import limits
from webapp.serving import log
from webapp.serving.workload import ROOM

REQUEST_BYTES = 2 * limits.FILE_BYTES.most + 2**20  # a puzzle, a word list and the rest of the form
# A place in a line holds one of these, except that a book is read by a thread of its own.
THREADS = sum(places for name, (places, _) in ROOM.items() if name != "books") + 24
STALL_SECONDS = 30
_SELECTED = 500  # Windows has no `poll`, and its `select` takes 512 sockets
_FILES_OF_A_CONNECTION = 4  # its socket, the request's body, an upload out of that, and the store
_OTHER_FILES = 64
_LISTENERS = 2  # the computer's and the phones'


class ListenError(Exception):
    """An address or port cannot be used."""


class PortTakenError(ListenError):
    """Something else listens there."""


def bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise PortTakenError(f"port {port} is already in use.") from None
        raise ListenError(f"cannot listen on {host}, port {port}: {error}") from None


class Listener:
    """Serves one socket, with threads and connections of its own, so that its clients cannot use up another's."""

    def __init__(self, app: WSGIApplication, listening: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no cause for alarm
        logging.getLogger("waitress").addFilter(log.without_address)
        sys.setswitchinterval(0.001)  # a thread that comes back from a read or from NumPy waits less for its turn
        self._sockets: dict[int, Any] = {}
        self._closing, self._closed = Event(), Event()
        self._server: Any = create_server(
            app,
            self._sockets,
            sockets=[listening],
            threads=THREADS,
            connection_limit=_most_connections(),
            clear_untrusted_proxy_headers=False,  # the app takes the scheme from them, and nothing else
            recv_bytes=2**20,
            outbuf_high_watermark=2**19,  # an unread download stops being made this soon
            max_request_body_size=4 * REQUEST_BYTES,  # so that the app can explain an upload that is somewhat too large
        )

    def run(self) -> None:
        """Serve until `close`, or Ctrl-C."""
        server = self._server
        try:
            while not self._closing.is_set():
                wasyncore.loop(0.5, use_poll=True, map=self._sockets, count=1)
                self._drop_stalled_readers()
        except KeyboardInterrupt:
            server.task_dispatcher.shutdown()  # replies that are being written get a few seconds
        finally:
            for channel in list(server.active_channels.values()):
                channel.handle_close()
            wasyncore.dispatcher.close(server)  # the socket alone: a thread that is still at work pulls the trigger
            self._closed.set()
        if self._closing.is_set():  # the process goes on
            server.task_dispatcher.shutdown(timeout=float("inf"))
            server.trigger.close()

    def close(self) -> None:
        """From another thread: cut every connection, and free the port."""
        self._closing.set()
        self._closed.wait()

    def _drop_stalled_readers(self) -> None:
        """Cut connections whose reply lies unread. Waitress itself never times out a request that is being answered."""
        stalled_since = time.time() - STALL_SECONDS
        for channel in list(self._server.active_channels.values()):
            if channel.total_outbufs_len and channel.last_activity < stalled_since:
                with suppress(OSError, AttributeError):  # it may have closed meanwhile
                    channel.socket.shutdown(socket.SHUT_RDWR)


def _most_connections() -> int:
    """Return how many one listener may hold at once. Further ones wait until they are accepted."""
    wanted = 2 * THREADS if hasattr(select, "poll") else _SELECTED
    each = _LISTENERS * _FILES_OF_A_CONNECTION
    return min(wanted, (_allow_files(_OTHER_FILES + each * wanted) - _OTHER_FILES) // each)


def _allow_files(wanted: int) -> int:
    """Raise the limit on open files as far as is wanted and allowed, and return it. A Mac starts with 256."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
