"""A drawn 15x15 worksheet with nine words, as a screenshot, a 12-megapixel photo and a PDF."""

import statistics
import time

from solver import read_puzzle
from tests.benchmarks.measure import WORDSEARCH, run
from tests.drawing import HIDDEN, WORDS, draw_sheet, encoded, pdf, photographed, picture
from tests.helpers import hide


def benchmark(folder):
    rows = hide(HIDDEN, 15, 15)
    photo = photographed(picture(draw_sheet, rows, scale=4.5), tilt=5, lean=0.06, curl=0.01, blur=2).resize(
        (3000, 4000)
    )
    files = {
        "screenshot": encoded(picture(draw_sheet, rows), "PNG"),
        "12-megapixel photo": encoded(photo, quality=92),
        "PDF": pdf(lambda canvas: draw_sheet(canvas, rows)),
    }
    read_puzzle(files["screenshot"])
    print("| Input | Once warm | Whole command | Memory |")
    for name, data in files.items():
        times = []
        for _ in range(5):
            start = time.perf_counter()
            puzzle = read_puzzle(data)
            times.append(time.perf_counter() - start)
        assert (list(puzzle.grid.lines()), set(puzzle.words)) == (rows, set(WORDS))
        (folder / "input").write_bytes(data)
        cold = run([WORDSEARCH, folder / "input"], folder / "out")
        print(f"| {name} | {statistics.median(times):.1f} s | {cold.seconds:.1f} s | {cold.megabytes:.0f} MB |")
