"""The server under load, on loopback. Memory is read from /proc, so this needs Linux."""

import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from tests.benchmarks.measure import english_puzzle, english_words
from tests.helpers import COMEDY
from tests.server import serving

CLIENTS = 20
MOST_REQUESTS = 200  # for each client


def form(puzzle, words=""):
    return urlencode({"puzzle_text": puzzle, "words_text": words}).encode()


def fetch(url, body=None):
    """Return the status, the final address and the seconds taken."""
    start = time.perf_counter()
    try:
        with urlopen(url, body, timeout=120) as response:
            response.read()
            return response.status, response.url, time.perf_counter() - start
    except HTTPError as error:
        return error.code, url, time.perf_counter() - start


def ordinary_beside_big(server, pool):
    big, small = form(english_puzzle(3000), english_words()), form(COMEDY.read_text())
    running = pool.submit(fetch, f"{server.url}/puzzles", big)

    def client(_):
        return [fetch(f"{server.url}/puzzles", small) for _ in range(MOST_REQUESTS) if not running.done()]

    results = [result for results in pool.map(client, range(CLIENTS)) for result in results]
    print(
        f"{CLIENTS} clients beside a 3000x3000 upload (status {running.result()[0]}, {running.result()[2]:.0f} s): "
        f"statuses {dict(Counter(r[0] for r in results))}, median {statistics.median(r[2] for r in results):.2f} s"
    )


def memory_over_uploads(server):
    big, sizes = form(english_puzzle(1000), english_words()), []
    for _ in range(50):
        assert fetch(f"{server.url}/puzzles", big)[0] == 200
        sizes.append(int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) // 1000)
    print(f"MB in use after 10, 20, 30, 40 and 50 uploads of 1000x1000: {sizes[9::10]}")


def shared_folder(servers, pool):
    def hand_over(number):
        one, other = servers[number % 2], servers[1 - number % 2]
        status, address, _ = fetch(f"{one.url}/puzzles", form(COMEDY.read_text()))
        return status, fetch(address.replace(one.url, other.url))[0]

    print(f"200 puzzles stored by one process and opened by another: {dict(Counter(pool.map(hand_over, range(200))))}")


def benchmark(folder):
    with serving(folder) as one, serving(folder) as other, ThreadPoolExecutor(CLIENTS + 1) as pool:
        ordinary_beside_big(one, pool)
        memory_over_uploads(other)
        shared_folder([one, other], pool)
