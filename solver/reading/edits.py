"""Reads corrections to a puzzle that is already read. Nothing here is guessed: a line is a row or a word."""

from solver.cells import CONTROL, EMPTY, each_cell, is_cell
from solver.errors import PuzzleError, quoted
from solver.model import Grid
from solver.reading.decoding import decode
from solver.reading.lines import split_lines
from solver.reading.rectangle import as_grid
from solver.reading.rows import as_row
from solver.reading.word_list import checked


def grid_as_text(grid: Grid) -> str:
    """Return the grid for editing, with a dot for each empty cell so that it can be seen."""
    return "\n".join(grid.lines()).replace(EMPTY, ".")


def edited_grid(text: str) -> Grid:
    if not text.strip():
        raise PuzzleError("the grid needs at least one row.")
    return as_grid([as_row(line) for line in split_lines(decode(text.encode())[0])])[0]


def edited_words(text: str) -> tuple[str, ...]:
    return checked(line.text.strip() for line in split_lines(decode(text.encode())[0])) if text.strip() else ()


def with_cell(grid: Grid, row: int, col: int, typed: str) -> Grid:
    """Return the grid with one cell changed. The new letter takes the case of its row."""
    if not (0 <= row < grid.rows and 0 <= col < grid.cols):
        raise PuzzleError(f"choose a row from 1 to {grid.rows:,} and a column from 1 to {grid.cols:,}.")
    lines = list(grid.lines())
    letter, old = typed.strip() or EMPTY, lines[row]
    if not is_cell(letter) or CONTROL.search(letter):
        raise PuzzleError(f"a cell holds one letter, not {quoted(letter)}.")
    cased = letter.upper() if old.isupper() else letter.lower() if old.islower() else letter
    cells = list(each_cell(lines[row]))
    cells[col] = cased if is_cell(cased) else letter
    lines[row] = "".join(cells)
    return Grid(lines)
