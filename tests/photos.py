"""Stores puzzles as if they had been read from a photo, without the recogniser."""

from PIL import Image

from solver import Options, read_puzzle
from solver.doubts import Doubts
from solver.model import Picture, Places
from solver.reading.request import LIST_PAGE
from tests.drawing import encoded
from webapp.storage.record import Record
from webapp.storage.store import Store, new_key

PITCH = 50
PAPER = (120, 120, 120)


def pictured(text, word_list=None, **doubts):
    """Return the puzzle with these doubts, and with its cells spread evenly over a picture."""
    puzzle = read_puzzle(text, word_list)
    rows, cols = puzzle.grid.rows, puzzle.grid.cols
    cells = tuple((PITCH * (col + 1), PITCH * (row + 1)) for row in range(rows) for col in range(cols))
    picture = Picture(places=Places(PITCH * (cols + 1), PITCH * (rows + 1), cells))
    return puzzle.read_with(picture=picture, doubts=Doubts(**doubts)).shown_with(origin=1)


def stored(folder, *puzzles, hints=False, **options):
    """Return the address of the puzzles, as one upload whose pictures are plain grey."""
    key, jpeg = new_key(), encoded(Image.new("RGB", (300, 300), PAPER))
    records = [Record(puzzle, Options(**options), picture_key=key) for puzzle in puzzles]
    return f"/puzzles/{Store(folder).add(records, {1: jpeg, LIST_PAGE: jpeg}, hidden=hints)}"
