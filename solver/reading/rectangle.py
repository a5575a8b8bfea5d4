"""The grid's lines -> a Grid, or an error that names the line of the wrong length."""

import re
from collections import Counter
from collections.abc import Sequence
from math import gcd

from solver import limits
from solver.cells import EMPTY, count_cells, each_cell
from solver.errors import PuzzleError, counted
from solver.model import Grid
from solver.reading.edges import long_cell
from solver.reading.rows import SOLID, SPACED, Row
from solver.reading.size import Size, turned_hint

_MOST_SHAPED_CELLS = 2**20


def as_grid(block: Sequence[Row], size: Size | None = None) -> tuple[Grid, tuple[str, ...]]:
    """Return the grid, and a note if the places of its empty cells had to be worked out."""
    style = Counter(row.style for row in block).most_common(1)[0][0]
    if style == SOLID:
        if delimited := next(
            (row for row in block if row.style == SOLID and re.search(r"\w[,;]\w[,;]", row.cells)), None
        ):
            raise long_cell(delimited)
        block = [row if row.style == SOLID else _with_cells(row, row.line.text.strip()) for row in block]
    elif stranger := next((row for row in block if row.style != style), None):
        if size and stranger.style == SOLID and not re.search(r"\b\w\b", stranger.cells):
            raise PuzzleError(f"{size}, but this line is not a row like the others.", stranger.line.number)
        raise long_cell(stranger)

    shaped = _aligned(block, style, size) if style in (SOLID, SPACED) else None
    block = shaped or (block if style in (SOLID, SPACED) else _without_padding(block, size))
    width = size.cols if size else Counter(row.width for row in block).most_common(1)[0][0]
    for row in block:
        if row.width != width:
            expected = f"{size}.{turned_hint(block, size)}" if size else f"other rows have {width:,}."
            raise PuzzleError(f"this row has {counted(row.width, 'cell')}, but {expected}", row.line.number)
    limits.CELLS.check(len(block) * width, "the grid has")
    note = "The rows differ in length, so the gaps in them were read as empty cells."
    return Grid([row.cells for row in block]), (note,) if shaped else ()


def _with_cells(row: Row, cells: str) -> Row:
    return row._replace(cells=cells, width=count_cells(cells))


def _aligned(block: Sequence[Row], style: str, size: Size | None) -> list[Row] | None:
    """Return the rows of a shape whose empty cells are spaces, if its letters line up in columns."""
    texts = [row.line.text.rstrip() for row in block]
    if max(map(len, texts)) * len(texts) > _MOST_SHAPED_CELLS:
        return None
    lines = [list(each_cell(text)) for text in texts]
    columns = [[index for index, cell in enumerate(line) if cell != " "] for line in lines]
    if not all(columns):
        return None
    if len({row.width for row in block}) == 1 and (style == SOLID or len({c[-1] - c[0] for c in columns}) == 1):
        offsets = {tuple(index - found[0] for index in found) for found in columns}
        if style == SOLID or len(offsets) == 1:
            return None
    left = min(found[0] for found in columns)
    pitch = gcd(*(index - left for found in columns for index in found)) if style == SPACED else 1
    if style == SPACED and pitch < 2:
        return None
    rows = [_with_cells(row, "".join(line[left::pitch])) for row, line in zip(block, lines, strict=True)]
    width = max(row.width for row in rows)
    # One short row is a typing slip; a shape leaves gaps at the start or in the middle of several.
    if sum(EMPTY in row.cells for row in rows) < 2 and any(row.width < width for row in rows):
        return None
    return [_padded(row, max(width, size.cols if size else 0)) for row in rows]


def _without_padding(block: Sequence[Row], size: Size | None) -> list[Row]:
    """Return delimited rows without the empty cells that a spreadsheet or an indent puts around them."""
    lettered = [row for row in block if row.cells.strip()]
    starts = [len(row.cells) - len(row.cells.lstrip()) for row in lettered]
    left = min(starts, default=0)
    widest = max(row.width for row in block)
    is_shaped = len(set(starts)) > 1 or any(EMPTY in row.cells.strip() for row in lettered)
    if size and all(row.width == size.cols for row in block):
        return list(block)
    if is_shaped and len(block) * widest <= _MOST_SHAPED_CELLS:
        # Editors strip trailing tabs, so a shape's rows may be short there and nowhere else.
        block = [_padded(row, widest) if row.style == "\t" else row for row in block]
        if widest == len(block):
            return block
    right = max((count_cells(row.cells.rstrip()) for row in lettered), default=0)
    kept = block if size or is_shaped else lettered
    return [_with_cells(row, row.cells[left : len(row.cells) - max(0, row.width - right)]) for row in kept]


def _padded(row: Row, width: int) -> Row:
    return _with_cells(row, row.cells + EMPTY * (width - row.width))
