"""Long books are read whole, and a limit that is reached says so."""

import re
from functools import partial

import pytest
from PIL import Image

from solver import PuzzleError, Source, limits, read_puzzle, read_puzzles
from solver.grid import Grid
from solver.reading.assemble.answers import SeenGrids
from solver.reading.pdf import pages
from solver.reading.pictures import grid as grids
from solver.reading.request import Request
from solver.reading.run import read_opening
from tests.drawing import ROWS, WORDS, draw_lines, draw_sheet, encoded, pdf, picture
from tests.helpers import random_rows


def lower(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))


def spaced(rows):
    return "\n".join(map(" ".join, rows))


def test_more_than_two_thousand_puzzles_are_all_read():
    every = [random_rows(4, 5, seed) for seed in range(2050)]
    assert [list(puzzle.grid.lines()) for puzzle in read_puzzles("\n\n".join(map(spaced, every)))] == every


def test_too_many_grids(monkeypatch):
    lower(monkeypatch, "FREE_GRIDS", 2)
    with pytest.raises(PuzzleError, match="3 grids; the limit is 2"):
        read_puzzles("\n\n".join(spaced(random_rows(4, 5, seed)) for seed in range(3)))


def test_a_shape_that_is_too_large_to_be_drawn_with_spaces(monkeypatch):
    shape = "    A B\n  C D E F\nG H I J K L\n  M N O P"
    assert read_puzzle(shape).grid.cols == 6
    lower(monkeypatch, "SHAPE_CHARACTERS", 20)
    with pytest.raises(PuzzleError, match="44 characters; the limit is 20"):
        read_puzzle(shape)


@pytest.mark.parametrize(
    ("rows", "is_repeat", "is_part"),
    [
        (["cats", "oxen", "when"], True, False),
        (["CATS", "OXEN", "WHEQ"], True, False),
        (["CAT-", "O---", "W---"], True, False),
        (["CAT0", "O000", "W000"], True, False),
        (["CATS", "HERO", "PLUM"], False, False),
        (["XE-", "H-N"], False, True),
        (["XE-", "H-Q"], False, False),
    ],
)
def test_answers_are_known_among_many_grids(rows, is_repeat, is_part):
    seen = SeenGrids()
    for seed in range(50):
        seen.add(Grid(random_rows(3, 4, seed) if seed != 20 else ["CATS", "OXEN", "WHEN"]))
    assert seen.shows_answers(Grid(rows)) == (is_repeat or is_part)


def test_a_slow_computer_reads_each_page_as_a_job_and_gets_the_same_book(monkeypatch):
    sheets = [partial(draw_sheet, rows=random_rows(6, 6, seed), words=[]) for seed in (1, 2, 3, 4, 5, 1)]
    request = Request(Source("", pdf(partial(draw_lines, lines=["A cover"]), *sheets)), keep_pictures=True)

    def read(seconds):
        jobs = []
        monkeypatch.setattr(pages, "JOB_SECONDS", seconds)
        return read_opening(request, lambda job: jobs.append(job) or job()), len(jobs)

    (whole, one), (by_page, many) = read(float("inf")), read(float("-inf"))
    assert (one, many, len(whole.outcomes)) == (2, 7, 5)
    assert (by_page.outcomes, by_page.pictures) == (whole.outcomes, whole.pictures)


def test_a_page_with_too_much_text_costs_only_itself(monkeypatch):
    lower(monkeypatch, "PAGE_CHARACTERS", 500)
    data = pdf(partial(draw_sheet, words=[]), partial(draw_lines, lines=["x" * 30] * 20))
    said = r"[Pp]age 2 has \d+ characters; the limit is 500\."
    for puzzle in (read_puzzle(data), *read_puzzles(data)):
        assert re.fullmatch(f"Puzzle 2 could not be read: {said}", puzzle.notes[-1])
    with pytest.raises(PuzzleError, match=said):
        read_puzzle(data, page=2)


def test_grids_are_parted_however_long_the_lines(monkeypatch):
    every = [random_rows(4, 260, seed) for seed in range(3)]
    text = "\n".join("    ".join(map(" ".join, rows)) for rows in zip(*every, strict=True))
    text += "\n\n" + "".join(rows[0][:9].ljust(2 * 260 + 3) for rows in every)
    assert [list(puzzle.grid.lines()) for puzzle in read_puzzles(text)] == every
    lower(monkeypatch, "GRIDS_ABREAST", 2)
    with pytest.raises(PuzzleError, match="3 grids side by side; the limit is 2"):
        read_puzzles(text)


def test_a_list_of_too_many_pages():
    puzzle = read_puzzle(spaced(ROWS), pdf(*(partial(draw_lines, lines=[word]) for word in WORDS[:6])))
    assert (puzzle.words, puzzle.as_read.doubts.list) == (tuple(WORDS[:5]), True)
    assert "It has 6 pages, and a list is read from the first 5 pages only." in " ".join(puzzle.notes)


@pytest.mark.parametrize("count", [6, 9])
def test_a_picture_with_too_many_grids(count):
    page = Image.new("RGB", (1500, 1500), "white")
    for number in range(count):
        grid = picture(draw_sheet, random_rows(7, 7, number), [], scale=1.5).crop((70, 130, 430, 490))
        page.paste(grid, (60 + 480 * (number % 3), 60 + 480 * (number // 3)))
    puzzles = read_puzzles(encoded(page))
    noted = ["Only 6 grids are read from one picture" in " ".join(puzzle.notes) for puzzle in puzzles]
    assert noted == [count > 6] * 6


def test_a_pictured_grid_with_too_many_cells(monkeypatch):
    lower(monkeypatch, "PICTURE_CELLS", 50)
    monkeypatch.setattr(grids, "read_ragged", lambda *_: None)
    with pytest.raises(PuzzleError, match=r"grid or pattern of at least \d+ cells; the limit is 50"):
        read_puzzle(encoded(picture(scale=1)))
