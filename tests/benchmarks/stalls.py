"""Small files that are costly to solve: what they cost the server's own process, and its other users."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice, product
from pathlib import Path

import psutil

from tests.benchmarks.load import fetch, form
from tests.helpers import COMEDY, sized
from tests.server import serving

PAGES = ["?sort=-col&page=9999", "/print", "?check=1&finding=1", "/overview"]


def alike(letter, count):
    """Return different entries that all spell this one letter."""
    return "\n".join(letter + "".join(marks) for marks in islice(product("-.'!?_+*", repeat=5), count))


def inputs():
    yield "A word with 4,096 spellings", sized(["ABC", "DEF"]) + "ä" * 12 + "b" * 980
    yield "The same, in a row that could hold it", sized(["B" * 1000]) + "ä" * 12 + "b" * 980
    yield "800 words spelled alike", sized(["AAA"] * 3) + alike("a", 800)
    yield "A word of 9,991 characters; 2,888 hits", sized(["A" * 19] * 19) + "A" + "—" * 9990
    yield "44 words with two spellings; 22 million hits", sized(["A" * 250] * 250) + alike("ä", 44)


def costs(server, pool, url, body=None):
    """Return a request's address, its processor time in the server, and the longest that others took meanwhile."""
    process, small = psutil.Process(server.pid), form(COMEDY.read_text())
    other = fetch(f"{server.url}/puzzles", small)[1]
    before, running, waits = sum(process.cpu_times()[:2]), pool.submit(fetch, url, body), [(0, 0)]
    while not running.done():
        waits.append((fetch(other)[2], fetch(f"{server.url}/puzzles", small)[2]))
        wait([running], 2)
    status, address, _ = running.result()
    assert status == 200
    return address, (sum(process.cpu_times()[:2]) - before, *map(max, zip(*waits, strict=True)))


def report(name, server, measured):
    seconds, page, upload = map(max, zip(*measured, strict=True))
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) * 1024 / 1e6
    print(f"| {name} | {seconds:.1f} s | {peak:.0f} MB | {page:.2f} s | {upload:.2f} s |")


def crowd(server, pool):
    slow, small = form(sized(["B" * 400]) + "ä" * 12 + "b" * 380), form(COMEDY.read_text())
    fetch(f"{server.url}/puzzles", small)
    running, waits = [pool.submit(fetch, f"{server.url}/puzzles", slow) for _ in range(12)], []
    while not all(one.done() for one in running):
        waits.append(fetch(f"{server.url}/puzzles", small)[2])
        wait(running, 0.5)
    print(f"Beside 12 slow uploads at once, an ordinary one takes at most {max(waits):.1f} s")


def benchmark(folder):
    print("| Input | Processor time | Memory | Another's page | Another's upload |")
    with ThreadPoolExecutor(12) as pool:
        for name, text in inputs():
            with serving(folder) as server:
                address, upload = costs(server, pool, f"{server.url}/puzzles", form(text))
                report(name, server, [upload, *(costs(server, pool, address + page)[1] for page in PAGES)])
        book = form((sized(["A" * 200] * 200) + "A\nAA\n") * 28)
        with serving(folder) as server:
            every = costs(server, pool, f"{server.url}/api/solve?puzzle=all&format=listing", book)[1]
            report("`puzzle=all` for 28 grids of `A`: 1.1 MB, and 18 million hits", server, [every])
        with serving(folder) as server:
            crowd(server, pool)
