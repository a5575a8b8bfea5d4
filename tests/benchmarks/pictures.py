"""A drawn 15x15 worksheet with nine words, as a screenshot, a 12-megapixel photo and a PDF."""

import json
import statistics
import time
from functools import partial

from solver import read_puzzle
from tests.benchmarks.measure import WORDSEARCH, run
from tests.drawing import HIDDEN, WORDS, draw_lines, draw_sheet, encoded, pdf, photographed, picture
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
    seconds = {}
    for name, data in files.items():
        times = []
        for _ in range(5):
            start = time.perf_counter()
            puzzle = read_puzzle(data)
            times.append(time.perf_counter() - start)
        assert (list(puzzle.grid.lines()), set(puzzle.words)) == (rows, set(WORDS))
        (folder / "input").write_bytes(data)
        cold = run([WORDSEARCH, folder / "input"], folder / "out")
        print(f"| {name} | {statistics.median(times):.2f} s | {cold.seconds:.1f} s | {cold.megabytes:.0f} MB |")
        seconds[name] = cold.seconds
    (folder / "book").write_bytes(book())
    whole = run([WORDSEARCH, folder / "book", "--puzzle", "all", "--format", "json"], folder / "out")
    assert [result["not_found"] for result in json.loads((folder / "out").read_text())] == [["WALRUS"]] * 80
    ratio = whole.seconds / seconds["12-megapixel photo"]
    print(f"80 puzzles in 105 pages: {whole.seconds:.1f} s, {ratio:.1f} times the photo, {whole.megabytes:.0f} MB")


def book():
    """Return five pages of prose, 80 puzzles, and their grids again four to a page."""
    grids = [hide(HIDDEN, 16, 16, seed) for seed in range(80)]

    def answers(start, canvas):
        canvas.scale(0.5, 0.5)
        for index, rows in enumerate(grids[start : start + 4]):
            canvas.saveState()
            canvas.translate(612 * (index % 2), 792 * (1 - index // 2))
            draw_sheet(canvas, rows, [])
            canvas.restoreState()

    prose = [partial(draw_lines, lines=["Eighty puzzles about the river."])] * 5
    return pdf(
        *prose, *(partial(draw_sheet, rows=rows) for rows in grids), *(partial(answers, n) for n in range(0, 80, 4))
    )
