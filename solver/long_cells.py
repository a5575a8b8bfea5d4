"""Whether several letters in one cell are meant so, and the note on them."""

import re

import numpy as np

from solver.cells import DIGRAPHS, count_cells, is_syllable
from solver.model import Puzzle
from solver.notes import LONG_CELLS, NAMED, Note, some_of


def long_cell_note(puzzle: Puzzle) -> tuple[Note, ...]:
    """Return a note on the cells of several letters. It is a warning that names those that may be mistyped."""
    grid = puzzle.grid
    long = {code: cell for code, cell in enumerate(grid.symbols) if count_cells(cell) > 1}
    long = {code: cell for code, cell in long.items() if not _is_plain_syllable(cell)}
    if not long:
        return ()
    doubtful = [code for code, cell in long.items() if not is_meant_as_one(cell, puzzle)]
    if not doubtful:
        return (Note(f"Each {some_of(list(long.values()))} was read as one cell.", "routine", LONG_CELLS),)
    places = np.argwhere(np.isin(grid.codes, doubtful))
    names = [f"{grid[row, col]} at {puzzle.place(row, col)}" for row, col in places[:NAMED].tolist()]
    text = f"Several letters were read as one cell{puzzle.origin_remark}: {some_of(names, len(places))}."
    return (Note(text, "warning", LONG_CELLS),)


def is_meant_as_one(letters: str, puzzle: Puzzle) -> bool:
    """Return whether the letters are Dutch `IJ`, or another alphabet's pair, such as `CH`, that the list has too."""
    pair = letters.lower()
    return pair in DIGRAPHS and (pair == "ij" or any(pair in word.lower() for word in puzzle.words))


def _is_plain_syllable(cell: str) -> bool:
    """Return whether the cell is surely one syllable. Two bare Thai or Lao consonants may as well be mistyped."""
    return is_syllable(cell) and not re.fullmatch("[ก-ฮກ-ຮ]+", cell)
