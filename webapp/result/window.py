"""The part of the grid that the page draws: all of an ordinary one, and a window on a huge one."""

from typing import NamedTuple

import numpy as np

from solver import Hit
from solver.grid import Flags, Grid, Ints
from solver.search import Hits

WHOLE_UP_TO = 100
SIDE = 20
_BLOCK = 2**17


class Window(NamedTuple):
    rows: range
    cols: range
    is_whole: bool

    def middle(self, origin: int) -> dict[str, int]:
        """Return the middle cell, as the page's address has it."""
        return {"row": self.rows[len(self.rows) // 2] + origin, "col": self.cols[len(self.cols) // 2] + origin}

    def holds(self, hit: Hit) -> bool:
        """Return whether all of the hit is inside."""
        return all(row in self.rows and col in self.cols for row, col in hit.corners)

    def shows(self, hit: Hit) -> bool:
        """Return whether a part of the hit may be inside."""
        (top, bottom), (left, right) = ((min(part), max(part)) for part in zip(*hit.corners, strict=True))
        rows, cols = self.rows, self.cols
        return bool(top < rows.stop and bottom >= rows.start and left < cols.stop and right >= cols.start)

    def hits_inside(self, hits: Hits, most: int) -> list[Hit]:
        """Return the first `most` of these hits that start inside the window."""
        indexes = [np.zeros(0, np.int64)]
        for first, rows, cols, _ in hits.starts(_BLOCK):
            indexes.append(first + np.flatnonzero(_within(rows, self.rows) & _within(cols, self.cols)))
            if sum(map(len, indexes)) >= most:
                break
        return hits.pick(np.concatenate(indexes)[:most])


def _within(numbers: Ints, span: range) -> Flags:
    return (numbers >= span.start) & (numbers < span.stop)


def window_at(grid: Grid, row: int, col: int, height: int = SIDE, width: int = SIDE) -> Window:
    if max(grid.rows, grid.cols) <= WHOLE_UP_TO:
        return Window(range(grid.rows), range(grid.cols), is_whole=True)
    return Window(_around(row, height, grid.rows), _around(col, width, grid.cols), is_whole=False)


def window_on(grid: Grid, hit: Hit) -> Window:
    """Return the window that shows the hit, grown to hold as much of a long one as can be drawn."""
    ends = [(min(part), max(part)) for part in zip(*hit.cells[:WHOLE_UP_TO], strict=True)]
    row, col = ((low + high + 1) // 2 for low, high in ends)
    return window_at(grid, row, col, *(max(SIDE, high - low + 3) for low, high in ends))


def _around(middle: int, size: int, count: int) -> range:
    start = max(0, min(middle - size // 2, count - size))
    return range(start, min(start + size, count))
