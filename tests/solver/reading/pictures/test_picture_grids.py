"""Grids as games, worksheets and cameras spoil them."""

import random
import string

import numpy as np
import pytest
from PIL import Image, ImageDraw

from solver.reading.pictures.grid import recognise_grids
from solver.reading.pictures.grid.letters import SURE
from tests.drawing import ROWS, photographed, picture
from tests.helpers import random_rows

PITCH, SCALE = 30, 1.6
HEIGHT, WIDTH = len(ROWS), len(ROWS[0])


def place(row, col):
    return 120 + PITCH * col, 640 - PITCH * row


def write(canvas, text, row, col, font="Helvetica", size=17):
    x, y = place(row, col)
    canvas.setFont(font, size)
    canvas.drawCentredString(x, y - 0.36 * size, text)


def drawn(rows=ROWS, *, under=None, light=(), **type):
    """Draw `under`, and then the letters, of which those in the `light` cells are white."""

    def draw(canvas):
        if under:
            under(canvas)
        for r, row in enumerate(rows):
            for c, letter in enumerate(row):
                canvas.setFillColor("white" if (r, c) in light else "black")
                write(canvas, letter, r, c, **type)

    return picture(draw, scale=SCALE)


def rows_of(recognised):
    return ["".join(row) for row in recognised.letters.cells]


def read(image):
    """Return the rows and the doubtful cells."""
    [recognised] = recognise_grids(np.asarray(image))
    return rows_of(recognised), set(map(tuple, np.argwhere(recognised.letters.confidence < SURE).tolist()))


MARKED = {
    "the first column": {(r, 0) for r in range(HEIGHT)},
    "a run and a single cell": {(3, c) for c in range(2, 9)} | {(7, 7)},
    "two cells in five": {(r, c) for r in range(HEIGHT) for c in range(WIDTH) if (2 * r + c * c + r * c) % 5 < 2},
}


@pytest.mark.parametrize("cells", MARKED.values(), ids=MARKED)
def test_cells_that_are_light_on_dark(cells):
    def fill(canvas):
        canvas.setFillColor("darkred")
        for x, y in (place(*cell) for cell in cells):
            canvas.rect(x - 14, y - 14, 28, 28, stroke=0, fill=1)

    assert read(drawn(under=fill, light=cells)) == (ROWS, set())


@pytest.mark.parametrize(("colour", "is_light"), [("royalblue", True), ("orange", False)])
def test_words_in_capsules(colour, is_light):
    def capsules(canvas):
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(24)
        canvas.setLineCap(1)
        canvas.line(*place(0, 0), *place(0, 6))
        canvas.line(*place(2, 2), *place(8, 8))

    cells = {(0, c) for c in range(7)} | {(n, n) for n in range(2, 9)}
    assert read(drawn(under=capsules, light=cells if is_light else ())) == (ROWS, set())


def headings(canvas):
    for c in range(WIDTH):
        write(canvas, string.ascii_uppercase[c], -1, c)
    for r in range(HEIGHT):
        write(canvas, str(r + 1), r, -1)


def spaced_title(canvas):
    for c, letter in enumerate("RIVER ANIMAL"):
        write(canvas, letter, -1, c)


def ornaments(canvas):
    choose = random.Random(1).choice
    for r in range(-1, HEIGHT + 1):
        for c in range(-1, WIDTH + 1) if r in (-1, HEIGHT) else (-1, WIDTH):
            write(canvas, choose("★✿❀❄♥"), r, c, "ZapfDingbats")


def close_title(canvas):
    write(canvas, "ANIMALS OF THE OPEN RIVER", -1, 5.5, "Courier", 24)


@pytest.mark.parametrize("margin", [headings, spaced_title, close_title, ornaments])
def test_what_lines_up_around_the_grid_is_left_out(margin):
    [recognised] = recognise_grids(np.asarray(drawn(under=margin)))
    assert rows_of(recognised) == ROWS
    x, y = place(0, 0)
    assert recognised.centres[0, 0] == pytest.approx([x * SCALE, (792 - y) * SCALE], abs=4)


@pytest.mark.parametrize("alphabet", ["FOX", "ACGT", "CAAAAT"])
def test_a_puzzle_of_few_letters(alphabet):
    choices = random.Random(alphabet).choices
    rows = ["".join(choices(alphabet, k=8)) for _ in range(7)]
    assert read(drawn(rows)) == (rows, set())


def test_thin_serif_letters_in_a_photo():
    assert read(photographed(drawn(font="Times-Roman", size=14), tilt=3)) == (ROWS, set())


@pytest.mark.parametrize("font", ["Helvetica", "Times-Roman"])
def test_a_known_pair_is_read_and_another_is_a_doubt(font):
    rows = [list(row) for row in ROWS]
    rows[2][3], rows[5][5], rows[7][0], rows[9][9] = "CH", "IJ", "LL", "NG"
    [recognised] = recognise_grids(np.asarray(drawn(rows, font=font, size=15)))
    assert [recognised.letters.cells[cell] for cell in ((2, 3), (5, 5), (7, 0))] == ["CH", "IJ", "LL"]
    assert recognised.letters.confidence[9, 9] < SURE


def test_a_pattern_of_boxes_is_no_grid():
    image = Image.new("RGB", (2000, 2000), "white")
    pen = ImageDraw.Draw(image)
    for x in range(0, 2000, 18):
        for y in range(0, 2000, 18):
            pen.rectangle([x, y, x + 10, y + 10], outline="black", width=2)
    assert recognise_grids(np.asarray(image)) == []


def test_two_pages_give_two_grids_from_the_left():
    small = random_rows(8, 8)
    image = np.hstack([drawn(small), drawn()])
    assert [rows_of(recognised) for recognised in recognise_grids(image)] == [small, ROWS]


@pytest.mark.parametrize("widths", [range(2, 13), [5] * 6 + [12] * 5], ids=["a right triangle", "an L"])
def test_a_shape_that_is_flush_on_the_left_is_no_text(widths):
    rows = [row[:width].ljust(WIDTH) for row, width in zip(ROWS, widths, strict=True)]
    assert read(drawn(rows)) == (rows, set())
