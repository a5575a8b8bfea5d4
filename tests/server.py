"""Starts the real server and a real browser, for the browser tests and the benchmarks."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

from tests.get_browser import installed_browser

MAIN = "import sys; from webapp.serving.server import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", MAIN, "--no-browser"]
# The same server, but the browser may keep the scripts and styles, and need not ask about twenty files for each page.
CACHING = "import flask; flask.Flask.get_send_file_max_age = lambda app, name: 3600; "
CACHING_COMMAND = [sys.executable, "-c", CACHING + MAIN, "--no-browser"]
# The same server, on a computer whose Wi-Fi has a second loopback address.
WIFI = "from webapp.serving import networks as n; n.local_addresses = lambda: {n.IPv4Address('127.0.0.2'): 'wlan0'}; "
WIFI_COMMAND = [sys.executable, "-c", WIFI + CACHING + MAIN, "--no-browser"]


def _has_second_address():
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        return False
    return True


needs_second_address = pytest.mark.skipif(not _has_second_address(), reason="this system has one loopback address")


class Server(NamedTuple):
    url: str
    pid: int


@contextmanager
def serving(data_dir, *args, command=COMMAND):
    """Yield a server on a free port, and then stop it."""
    command = [*command, "--port", "0", "--data-dir", data_dir, *args]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"(http\S+)/", process.stdout.readline())[1], process.pid)
        finally:
            process.terminate()


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_browser(), args=["--disable-gpu", *flags])
