"""How reading grows with a book's length, and a photo and a book on a busy computer."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

from solver import read_puzzles
from tests.benchmarks.load import fetch, form
from tests.benchmarks.measure import WORDSEARCH, run
from tests.benchmarks.pictures import book
from tests.drawing import HIDDEN, WORDS, draw_sheet, encoded, pdf, photographed, picture
from tests.helpers import hide
from tests.server import serving

GRIDS = [hide(HIDDEN, 15, 15, seed) for seed in range(1000)]
BUSY_PROCESSES = 12
BUSY = "import time\nend = time.monotonic() + 600\nwhile time.monotonic() < end: pass"


def as_text(count):
    return "\n\n".join("\n".join([*map(" ".join, rows), "", *WORDS]) for rows in GRIDS[:count])


def as_pdf(count):
    return pdf(*(partial(draw_sheet, rows=rows) for rows in GRIDS[:count]))


def seconds_to_read(data, count):
    start = time.process_time()
    assert len(read_puzzles(data)) == count
    return time.process_time() - start


def growth():
    for name, make in (("text", as_text), ("PDF", as_pdf)):
        short, long = make(80), make(800)
        read_puzzles(short)
        rounds = [(seconds_to_read(short, 80), seconds_to_read(long, 800)) for _ in range(2)]
        few, many = map(min, zip(*rounds, strict=True))
        print(f"800 puzzles as {name}: {many:.1f} s, {many / few:.1f} times the time of 80")


def the_longest_pdf(folder):
    (folder / "long").write_bytes(as_pdf(1000))
    whole = run([WORDSEARCH, folder / "long", "--puzzle", "all", "--format", "json"], folder / "out")
    assert len(json.loads((folder / "out").read_text())) == 1000
    print(f"A PDF of 1,000 pages, by the command: {whole.seconds:.0f} s, {whole.megabytes:.0f} MB")


def on_a_busy_computer(folder):
    files = {"A photo": encoded(photographed(picture(scale=3), tilt=4)), "The book of 80 puzzles": book()}
    with ExitStack() as stack:
        for _ in range(BUSY_PROCESSES):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY]))
            stack.callback(busy.kill)
        server = stack.enter_context(serving(folder))
        for name, data in files.items():
            status, _, seconds = fetch(f"{server.url}/puzzles", form(data))
            print(f"{name} beside {BUSY_PROCESSES} busy processes: status {status} in {seconds:.0f} s")


def benchmark(folder):
    growth()
    the_longest_pdf(folder)
    on_a_busy_computer(folder)
