"""Pages that are half solved, with a pen."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from solver import read_puzzle, read_puzzles
from tests.drawing import HIDDEN, ROWS, draw_sheet, encoded, picture
from tests.helpers import random_rows
from tests.spoilt import inked, pen, photo, verdict

LEFT, TOP, PITCH = 150, 234, 60  # of the first letter's middle, on a sheet drawn at scale 2


def middle(row, col):
    return complex(LEFT + PITCH * col, TOP + PITCH * row)


def read(image):
    return read_puzzle(encoded(image, quality=90), "\n".join(HIDDEN))


@pytest.mark.parametrize("seed", range(8))
def test_ringed_and_struck_words(seed):
    assert verdict(photo("pen", seed)) == "right"


@pytest.mark.parametrize("seed", range(4))
def test_a_list_that_is_struck_out_or_ticked(seed):
    assert verdict(photo("ticked", seed)) == "right"


@pytest.mark.parametrize("seed", range(3))
def test_under_far_more_marks_nothing_is_wrong_in_silence(seed):
    assert verdict(pen(random.Random(seed), runs=30)) in ("right", "doubted")


def test_a_grid_is_found_although_no_three_rows_are_clear():
    strokes = [[middle(row, -0.4), middle(row, 11.4)] for row in range(0, 11, 3)]
    assert list(read(inked(picture(scale=2), (35, 35, 40), 3, strokes)).grid.lines()) == ROWS


def test_a_letter_that_is_scribbled_out_is_a_doubt_that_offers_a_retake():
    scribble = middle(3, 2) + np.random.default_rng(0).uniform(-22, 22, (70, 2)) @ [1, 1j]
    ImageDraw.Draw(image := picture(scale=2)).line([(point.real, point.imag) for point in scribble], "black", 6)
    doubts = read(image).as_read.doubts
    assert (doubts.cells, doubts.grid) == (((3, 2),), ("middle",))


def test_every_cell_under_a_covered_corner_is_a_doubt():
    image = picture(scale=2)
    ImageDraw.Draw(image).rectangle([0, 0, LEFT + 4.5 * PITCH, TOP + 3.5 * PITCH], (230, 200, 40))
    puzzle = read_puzzle(encoded(image), "otter")
    assert (puzzle.grid.rows, puzzle.grid.cols, puzzle.as_read.doubts.grid) == (11, 12, ("middle",))
    assert set(puzzle.as_read.doubts.cells) == set(np.ndindex(4, 5))


def test_a_picture_in_the_middle_of_a_grid_covers_nothing():
    image = picture(scale=2)
    ImageDraw.Draw(image).rectangle(
        [LEFT + 3.6 * PITCH, TOP + 2.6 * PITCH, LEFT + 7.4 * PITCH, TOP + 7.4 * PITCH], "teal"
    )
    assert read_puzzle(encoded(image), "otter").as_read.doubts.grid == ()


def test_a_thumb_in_the_middle_of_an_edge_is_no_design():
    image = picture(scale=2)
    ImageDraw.Draw(image).ellipse([LEFT + 4.4 * PITCH, TOP + 8.3 * PITCH, LEFT + 6.6 * PITCH, TOP + 14 * PITCH], "tan")
    assert read_puzzle(encoded(image), "otter").as_read.doubts.grid == ("middle",)


def test_a_marked_grid_beside_a_clean_one():
    strokes = [[middle(row, -0.4), middle(row, 11.4)] for row in range(0, 11, 3)]
    pages = np.hstack([picture(draw_sheet, random_rows(11, 12), scale=2), inked(picture(scale=2), "black", 3, strokes)])
    assert [list(puzzle.grid.lines()) for puzzle in read_puzzles(encoded(Image.fromarray(pages)))][1:] == [ROWS]
