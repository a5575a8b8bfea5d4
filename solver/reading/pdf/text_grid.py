"""A grid in a PDF's own text."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.errors import quoted
from solver.grid import Grid
from solver.notes import Note
from solver.reading.pdf.words import Word
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.damage import DamagedGrid, hole_note

SMALLEST = 4  # rows and columns


class TextGrid(NamedTuple):
    found: CheckedGrid  # by the text reader
    centres: list[tuple[float, float]]  # of the cells, row by row
    words: list[Word]  # that it was made of
    beside: Sequence[Word] = ()  # the parts of those that are no cells
    page_text: str = ""  # of a damaged grid: its rows among the page's other text, as plain lines

    @property
    def grid(self) -> Grid:
        return self.found.grid

    @property
    def starts_on_right(self) -> bool:
        return self.centres[0][0] > self.centres[self.grid.cols - 1][0]

    @property
    def notes(self) -> tuple[Note, ...]:
        """Those of the text reader's notes that do not speak of lines, which a page does not have."""
        return hole_note(self.found.block)

    def error_on(self, page: int) -> DamagedGrid | None:
        """Return what is wrong with the grid, if anything, by its page and row in place of a line."""
        error = self.found.error
        if not error:
            return None
        above = [row for row in self.found.block if row.line.number <= (error.line or 0)]
        number, row = len(above), above[-1]
        cause = f"page {page}, row {number} of the grid: {error.cause} It reads {quoted(row.line.text)}."
        placed = DamagedGrid(cause)
        placed.rows, placed.text = error.rows, self.page_text
        return placed
