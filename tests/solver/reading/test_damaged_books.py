"""One damaged puzzle, or one unreadable page, costs only itself and keeps its number."""

import json
import re
from functools import partial
from textwrap import wrap

import numpy as np
import pytest
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

from solver import PuzzleError, Source, read_puzzle, read_puzzles
from solver.errors import PastCaps, PastLimit
from solver.reading.pdf import pages
from solver.reading.request import Request
from solver.reading.run import read_one, read_whole, readable
from tests.drawing import draw_lines, draw_sheet, pdf, picture
from tests.helpers import BOOK, hide, random_rows, sized

PUZZLES = [(hide(words, 8, 9, len(title)), words) for title, words in BOOK.items()]
LAYOUTS = {
    "the reference layout": lambda book: "".join("\n".join(["8 9", *rows, *words, ""]) for rows, words in book),
    "run together": lambda book: "\n\n".join("\n".join([*rows, "", *words]) for rows, words in book),
    "commas": lambda book: "\n\n".join("\n".join([*map(",".join, rows), "", *words]) for rows, words in book),
    "JSON": lambda book: json.dumps([{"grid": rows, "words": words} for rows, words in book]),
}


def with_slip(number, row=3):
    book = [(list(rows), words) for rows, words in PUZZLES]
    book[number - 1][0][row] = book[number - 1][0][row][1:]
    return book


def numbered(data, run=lambda job: job()):
    return {
        number: list(one.grid.lines()) for number, one in readable(read_whole(Request(Source("", data)), run)).items()
    }


@pytest.mark.parametrize("row", [0, 3, 7])
@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_the_others_keep_their_numbers_and_words(layout, number, row):
    source = Source("book.txt", layout(with_slip(number, row)).encode())
    for chosen, (rows, words) in enumerate(PUZZLES, 1):
        if chosen == number:
            with pytest.raises(PuzzleError, match=r"^book\.txt.* [89] cells"):
                read_one(Request(source, chosen=chosen))
        else:
            puzzle = read_one(Request(source, chosen=chosen))
            assert (list(puzzle.grid.lines()), puzzle.words) == (rows, words)


def test_the_next_puzzle_is_not_passed_off_as_a_damaged_first_one():
    with pytest.raises(PuzzleError, match=r"line 4: .* choose it with --puzzle 2"):
        read_puzzle(LAYOUTS["commas"](with_slip(1)))


def test_a_damaged_grid_is_not_replaced_by_its_answers():
    (rows, words), damaged = PUZZLES[0], with_slip(1)[0]
    masked = [rows[0], *("-" * 8 + row[-1] for row in rows[1:])]
    for answers in (rows, masked):
        with pytest.raises(PuzzleError, match="line 4: this row has 8 cells"):
            read_puzzles(LAYOUTS["commas"]([damaged, (answers, ())]))
    assert len(read_puzzles(LAYOUTS["commas"]([(rows, words), (damaged[0], ())]))) == 1


@pytest.mark.parametrize(
    ("layout", "change"),
    [
        ("run together", lambda rows: [*rows[:4], rows[4][:4], *rows[5:]]),
        ("commas", lambda rows: [row[index % 2 :] for index, row in enumerate(rows)]),
        ("the reference layout", lambda rows: [row[1:] for row in rows]),
    ],
    ids=["half a row", "every other row", "the wrong size"],
)
def test_worse_damage_than_a_slip(layout, change):
    first, (rows, words), last = PUZZLES
    puzzles = read_puzzles(LAYOUTS[layout]([first, (change(rows), words), last]))
    assert [(list(puzzle.grid.lines()), puzzle.words) for puzzle in puzzles] == [first, last]
    assert puzzles[0].notes[-1].startswith("Puzzle 2 could not be read")


def test_words_below_two_numbers_are_no_damaged_grid():
    entries = ("3 5", "HERON", "OTTER", "EEL", "TROUT")
    assert read_puzzle(sized(PUZZLES[0][0]) + "\n".join(entries)).words == entries


def test_a_list_with_spaced_letters_is_no_damaged_grid():
    words = ["K E T T L E", "S I E V E", "L A D L E", "G R A T E R", "W H I S K", "T O A S T E R"]
    first, second = PUZZLES[0], hide(words, 10, 10)
    puzzles = read_puzzles("\n".join([*map(" ".join, first[0]), "", *first[1], "", *map(" ".join, second), "", *words]))
    assert [note for puzzle in puzzles for note in puzzle.notes if "could not be read" in note] == []


def test_a_page_that_will_not_open():
    data = pdf(*(partial(draw_sheet, rows=rows, words=words) for rows, words in PUZZLES), pageCompression=0)
    second = re.search(rb"/Kids \[ \d+ 0 R (\d+ 0 R)", data)
    broken = data[: second.start(1)] + b"null".ljust(len(second[1])) + data[second.end(1) :]
    assert numbered(broken) == {1: PUZZLES[0][0], 3: PUZZLES[2][0]}


def test_many_damaged_puzzles_are_counted():
    (puzzle,) = read_puzzles(sized(["CAT"]) + "cat\n" + "3 3\nQZX\nJK\nVQW\n" * 7)
    assert (len(puzzle.notes), puzzle.notes[-1]) == (5, "Another 3 could not be read.")


def scanned(image):
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, 612, 792)


NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (99, 77), np.uint8))
PROSE = wrap("The river rises in the hills above the town, and runs south through meadows. " * 6, 45)
SCANS = {
    "blurred": (lambda: picture().filter(ImageFilter.GaussianBlur(6)), 3),
    "noise": (lambda: NOISE, 3),
    "blank": (lambda: Image.new("L", (9, 9), "white"), 2),
    "typewritten": (lambda: picture(draw_lines, PROSE, "Courier"), 2),
}


@pytest.mark.parametrize(("make", "last"), SCANS.values(), ids=SCANS)
def test_a_scanned_page_without_a_grid_counts_only_if_it_is_illegible(make, last):
    first, other = (partial(draw_sheet, rows=rows, words=words) for rows, words in PUZZLES[:2])
    assert numbered(pdf(first, scanned(make()), other)) == {1: PUZZLES[0][0], last: PUZZLES[1][0]}


def test_an_unread_first_page_is_passed_over():
    puzzle = read_puzzle(pdf(scanned(SCANS["blurred"][0]()), draw_sheet), "otter")
    assert (puzzle.words, "this is number 2" in puzzle.notes[0]) == (("otter",), True)
    assert puzzle.notes[-1].startswith("Puzzle 1 could not be read: page 1 shows a grid")


def costly_at(costly_pages):
    """Return a runner whose jobs fail if they reach one of these pages."""

    def run(job):
        batch = job()
        if any(job.cursor.page < page <= batch.cursor.page for page in costly_pages):
            raise PastCaps("reading it takes too long.")
        return batch

    return run


@pytest.mark.parametrize("seconds", [float("inf"), float("-inf")], ids=["a fast computer", "a slow one"])
def test_a_page_past_the_caps_is_found_among_the_pages_of_its_job(monkeypatch, seconds):
    monkeypatch.setattr(pages, "JOB_SECONDS", seconds)
    data = pdf(*(partial(draw_sheet, rows=random_rows(6, 6, seed), words=[]) for seed in range(6)))
    assert list(numbered(data, costly_at({2, 4}))) == [1, 3, 5, 6]
    with pytest.raises(PastLimit, match=r"4 pages that exceed the caps; the limit is 3\. The last is page 5"):
        numbered(data, costly_at({2, 3, 4, 5}))
