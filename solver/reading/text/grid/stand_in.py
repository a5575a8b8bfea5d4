"""Gives a damaged grid a stand-in, so that it keeps its lines, its words and its number among a file's puzzles.

A stand-in is never solved or shown.
"""

from solver.cells import packed
from solver.grid import Grid
from solver.reading.evidence import Evidence
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.damage import NEAR, DamagedGrid
from solver.reading.text.grid.locate import touching
from solver.reading.text.grid.rows import Row
from solver.reading.text.grid.shape import Rows, in_columns, style_of, width_of

_ODD_LINES = 2  # that may follow one another inside a grid
_FILLER = "X"  # a letter, because a grid with fewer letters than its twin is taken for the answers


def stand_in(error: DamagedGrid, rows: Rows) -> CheckedGrid | None:
    """Return the damaged rows padded or cut to a rectangle. `rows` are the whole file's.

    Return None unless most of them are within two cells of the same width.
    """
    block = list(error.rows)
    if not block:
        return None
    if not error.size:
        block = across_odd_lines(block, rows, error.line)
    block = in_columns(block, error.size)
    width = width_of(block)
    if 2 * sum(abs(row.width - width) <= NEAR for row in block) <= len(block):
        return None
    block = [_fitted(row, width) for row in block]
    return CheckedGrid(block, Evidence(Grid([row.cells for row in block])), size=error.size, error=error)


def across_odd_lines(block: Rows, rows: Rows, damaged_line: int | None = None) -> Rows:
    """Extend the block up and down past odd lines, to the last row that has its width or is the damaged line."""
    shape = style_of(block), width_of(block)

    def rows_among(side: Rows) -> Rows:
        count = 0
        for index, row in enumerate(side):
            if row.shape == shape or row.line.number == damaged_line:
                count = index + 1
            elif index - count >= _ODD_LINES:
                break
        return side[:count]

    above, below = touching(block, rows)
    return [*reversed(rows_among(above)), *block, *rows_among(below)]


def _fitted(row: Row, width: int) -> Row:
    if row.width >= width:
        return row._replace(cells=row.cells[:width])
    return row._replace(cells=packed([*row.cells, *_FILLER * (width - row.width)]))
