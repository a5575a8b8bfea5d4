"""The HTTP server, set up so that waiting and stalled clients cost the others nothing."""

import logging
import socket
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from webapp import REQUEST_BYTES
from webapp.serving import log
from webapp.serving.workload import ROOM

# A place in a line holds one of these, except that a book is read by a thread of its own.
THREADS = sum(places for name, (places, _) in ROOM.items() if name != "books") + 24
STALL_SECONDS = 30


def serve(apps: dict[socket.socket, WSGIApplication]) -> None:
    """Serve each app on its socket until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no cause for alarm
    logging.getLogger("waitress").addFilter(log.without_address)
    sys.setswitchinterval(0.001)  # a thread that comes back from a read or from NumPy waits less for the interpreter
    first, *others = [_server(app, listener) for listener, app in apps.items()]
    for server in others:
        Thread(target=server.run, daemon=True).start()
    first.run()


def _server(app: WSGIApplication, listener: socket.socket) -> Any:
    """Return a server with threads and connections of its own, so that one socket's clients cannot use up another's."""
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=2 * THREADS,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # the app takes the scheme from them, and nothing else
        recv_bytes=2**20,
        outbuf_high_watermark=2**19,  # an unread download stops being made this soon
        max_request_body_size=4 * REQUEST_BYTES,  # the margin lets the app explain an upload that is somewhat too large
    )
    Thread(target=_drop_stalled_readers, args=[server], daemon=True).start()
    return server


def _drop_stalled_readers(server: Any) -> None:
    """Cut connections whose reply lies unread. Waitress itself never times out a request that is being answered."""
    while True:
        time.sleep(0.5)
        for channel in list(server.active_channels.values()):
            if channel.total_outbufs_len and time.time() - channel.last_activity > STALL_SECONDS:
                with suppress(OSError, AttributeError):  # it may have closed meanwhile
                    channel.socket.shutdown(socket.SHUT_RDWR)
