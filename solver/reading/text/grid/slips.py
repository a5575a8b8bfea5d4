"""Gives a damaged grid a stand-in, so that it keeps its lines, its words and its number among a file's puzzles.

A stand-in is never solved or shown.
"""

from itertools import takewhile

from solver.cells import packed
from solver.grid import Grid
from solver.reading.text.evidence import Evidence
from solver.reading.text.grid.damage import NEAR, DamagedGrid
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.locate import touching
from solver.reading.text.grid.rows import Row
from solver.reading.text.grid.shape import Block, in_columns, style_of, width_of

_FILLER = "X"  # a letter, because a grid with fewer letters than its twin is taken for the answers


def stand_in(error: DamagedGrid, rows: Block) -> Found | None:
    """Return the error's rows as a rectangle, or None if most of them differ. `rows` are all those of the file."""
    block = list(error.rows)
    if block and not error.size:
        block = across_slips(block, rows, error.line)
    if not block:
        return None
    block = in_columns(block, error.size)
    width = width_of(block)
    if 2 * sum(row.width == width for row in block) <= len(block):
        return None
    block = [_fitted(row, width) for row in block]
    return Found(block, Evidence(Grid([row.cells for row in block])), size=error.size, error=error)


def across_slips(block: Block, rows: Block, slip: int | None = None) -> Block:
    """Return the block with the rows like its own that lie beyond mistyped ones. `slip` is a line known to be one."""
    style, width = style_of(block), width_of(block)

    def rows_among(side: Block) -> Block:
        near = takewhile(lambda row: row.line.number == slip or abs(row.width - width) <= NEAR, side)
        ends = [count for count, row in enumerate(near, 1) if row.line.number == slip or row.shape == (style, width)]
        return side[: max(ends, default=0)]

    above, below = touching(block, rows)
    return [*reversed(rows_among(above)), *block, *rows_among(below)]


def _fitted(row: Row, width: int) -> Row:
    if row.width == width:
        return row
    return row._replace(cells=packed([*row.cells[:width], *_FILLER * (width - row.width)]))
