"""Pages of a PDF that are text but for a small picture."""

from reportlab.lib.utils import ImageReader

from solver import read_puzzle
from solver.reading.pictures import recognise
from tests.drawing import ROWS, WORDS, draw_lines, draw_sheet, pdf, picture

GRID = picture(scale=1).crop((50, 92, 430, 442))
LOGO = picture(draw_lines, ["ACME"], size=40, scale=1).crop((50, 36, 180, 76))


def test_a_grid_that_is_a_small_picture_is_read_with_the_pages_own_text():
    def page(canvas):
        draw_lines(canvas, ["River Life", *[""] * 9, *WORDS])
        canvas.drawImage(ImageReader(GRID), 60, 540, 160, 147)
        canvas.drawImage(ImageReader(LOGO), 440, 740, 130, 40)

    puzzle = read_puzzle(pdf(page))
    assert (list(puzzle.grid.lines()), list(puzzle.words), puzzle.title) == (ROWS, WORDS, "River Life")


def test_a_logo_is_looked_at_once_and_rules_never(monkeypatch):
    def ruled(canvas):
        draw_lines(canvas, ["Notes"])
        for line in range(20):
            canvas.rect(60, 200 + 20 * line, 400, 1)

    def prose(canvas):
        draw_lines(canvas, ["How to solve a word search."])
        canvas.drawImage(ImageReader(GRID.resize((4, 4))), 500, 730, 40, 40)

    looks, recognise_grids = [], recognise.recognise_grids
    monkeypatch.setattr(recognise, "recognise_grids", lambda image: looks.append(1) or recognise_grids(image))
    puzzle = read_puzzle(pdf(*[prose] * 11, ruled, draw_sheet))
    assert (puzzle.page, puzzle.as_read.picture.is_recognised, len(looks)) == (13, False, 1)
