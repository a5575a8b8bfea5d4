"""The server under load, on loopback."""

import socket
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil

from tests.benchmarks.measure import english_puzzle, english_words
from tests.drawing import encoded, photographed, picture
from tests.helpers import COMEDY, sized
from tests.server import serving

CLIENTS = 20
MOST_REQUESTS = 500  # for each client


def form(puzzle, words=""):
    """Return the body that a browser sends for these files."""
    files = {"puzzle": puzzle if isinstance(puzzle, bytes) else puzzle.encode(), "words": words.encode()}
    head = '--edge\r\nContent-Disposition: form-data; name="{0}"; filename="{0}"\r\n\r\n'
    return b"".join(head.format(name).encode() + data + b"\r\n" for name, data in files.items() if data) + b"--edge--"


def fetch(url, body=None):
    """Return the status, the final address and the seconds taken."""
    start = time.perf_counter()
    try:
        with urlopen(Request(url, body, {"Content-Type": "multipart/form-data; boundary=edge"}), timeout=300) as reply:
            reply.read()
            return reply.status, reply.url, time.perf_counter() - start
    except HTTPError as error:
        return error.code, url, time.perf_counter() - start


def summary(results):
    return f"{dict(Counter(r[0] for r in results))}, median {statistics.median(r[2] for r in results):.2f} s"


@contextmanager
def watched(folder):
    """Yield a server, and then print the most memory that it and its workers held together."""
    with serving(folder) as server:
        done, peaks = Event(), [0]

        def watch(process):
            while not done.wait(0.2):
                with suppress(psutil.Error):
                    peaks.append(sum(one.memory_info().rss for one in [process, *process.children()]))

        Thread(target=watch, args=[psutil.Process(server.pid)]).start()
        try:
            yield server
        finally:
            done.set()
    print(f"    at most {max(peaks) // 10**6:,} MB")


def ordinary_while(running, server, pause=0):
    """Solve a small puzzle again and again until those requests are done."""
    small, results = form(COMEDY.read_text()), []
    while len(results) < MOST_REQUESTS and not all(request.done() for request in running):
        results.append(fetch(f"{server.url}/puzzles", small))
        time.sleep(pause)
    return results


def a_class_of_photos(server, pool):
    photo = form(encoded(photographed(picture(scale=3), tilt=4)))
    running = [pool.submit(fetch, f"{server.url}/puzzles", photo) for _ in range(30)]
    meanwhile = ordinary_while(running, server, pause=0.5)
    print(f"30 photos at once: {summary([one.result() for one in running])}; text meanwhile: {summary(meanwhile)}")


def big_among_ordinary(server, pool):
    big, ratios, results = form(english_puzzle(2000), english_words()), [], []
    fetch(f"{server.url}/puzzles", big)
    for _ in range(3):
        alone, running = fetch(f"{server.url}/puzzles", big), pool.submit(fetch, f"{server.url}/puzzles", big)
        results += sum(pool.map(ordinary_while, [[running]] * CLIENTS, [server] * CLIENTS), [])  # noqa: RUF017
        assert alone[0] == running.result()[0] == 200
        ratios.append(running.result()[2] / alone[2])
    print(f"2000x2000 among {CLIENTS} clients: {statistics.median(ratios):.1f} times its time alone ({alone[2]:.1f} s)")
    print(f"    the clients: {summary(results)}")


def beside_downloads(server, pool):
    address = fetch(f"{server.url}/puzzles", form(sized(["A" * 300] * 300), "A\nAA"))[1]
    with ExitStack() as stack:
        for _ in range(12):
            unread = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(address).port)))
            unread.sendall(f"GET {urlsplit(address).path}/export/svg HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        running = [pool.submit(fetch, f"{address}/export/csv") for _ in range(12)]
        print(f"Beside 12 unread and 12 running big downloads: {summary(ordinary_while(running, server))}")


def six_at_once(folder, pool):
    with serving(folder) as other:
        path = urlsplit(fetch(f"{other.url}/puzzles", form(sized(["A" * 2500] * 2500), "AA"))[1]).path
    with watched(folder) as server:
        for page in ("/edit", ""):
            print(f"Six of 2500x2500 of A{page}: {summary(list(pool.map(fetch, [server.url + path + page] * 6)))}")


def shared_folder(folder, pool):
    def hand_over(number):
        one, other = servers[number % 2], servers[1 - number % 2]
        status, address, _ = fetch(f"{one.url}/puzzles", form(COMEDY.read_text()))
        return status, fetch(address.replace(one.url, other.url))[0]

    with ExitStack() as stack:
        servers = [stack.enter_context(serving(folder)) for _ in range(2)]
        print(f"200 stored by one process and opened by another: {dict(Counter(pool.map(hand_over, range(200))))}")


def benchmark(folder):
    with ThreadPoolExecutor(32) as pool:
        for load in (big_among_ordinary, beside_downloads, a_class_of_photos):
            with watched(folder) as server:
                load(server, pool)
        six_at_once(folder, pool)
        shared_folder(folder, pool)
