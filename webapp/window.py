"""The part of the grid that the page draws: all of an ordinary one, and a window on a huge one."""

from typing import NamedTuple

import numpy as np

from solver import Hit
from solver.model import Flags, Grid, Ints
from solver.search.hits import Hits

WHOLE_UP_TO = 100
SIDE = 20
_BLOCK = 2**17


class Window(NamedTuple):
    rows: range
    cols: range
    is_whole: bool

    @property
    def middle(self) -> dict[str, int]:
        """The middle cell, counted from 1 as in the page's address."""
        return {"row": self.rows.start + len(self.rows) // 2 + 1, "col": self.cols.start + len(self.cols) // 2 + 1}

    def shows(self, hit: Hit) -> bool:
        (top, bottom), (left, right) = map(sorted, zip(hit.cell(0), hit.cell(hit.length - 1), strict=True))
        return top < self.rows.stop and bottom >= self.rows.start and left < self.cols.stop and right >= self.cols.start

    def hits_inside(self, hits: Hits, most: int) -> list[Hit]:
        """Return the first `most` of these hits that start inside the window."""
        board, indexes, start = hits.matches.board, [np.zeros(0, np.int64)], 0
        for block in hits.blocks(_BLOCK):
            rows, cols, _ = board.locate(block.places)
            indexes.append(np.flatnonzero(_within(rows, self.rows) & _within(cols, self.cols)) + start)
            start += len(rows)
            if sum(map(len, indexes)) >= most:
                break
        return hits.pick(np.concatenate(indexes)[:most])

    def longest_inside(self, hits: Hits, most: int) -> list[Hit]:
        longest_first = hits.words[np.argsort(-hits.matches.lengths[hits.words], kind="stable")]
        return self.hits_inside(Hits(hits.matches, longest_first), most)


def _within(numbers: Ints, span: range) -> Flags:
    return (numbers >= span.start) & (numbers < span.stop)


def window_on(grid: Grid, row: int, col: int, focus: Hit | None) -> Window:
    """Return the window around a row and column counted from 1; where they are 0, around the focus."""
    if max(grid.rows, grid.cols) <= WHOLE_UP_TO:
        return Window(range(grid.rows), range(grid.cols), is_whole=True)
    focus_row, focus_col = focus.cell(min(focus.length, SIDE - 2) // 2) if focus else (0, 0)
    rows, cols = _around(row - 1 if row else focus_row, grid.rows), _around(col - 1 if col else focus_col, grid.cols)
    return Window(rows, cols, is_whole=False)


def _around(middle: int, count: int) -> range:
    start = max(0, min(middle - SIDE // 2, count - SIDE))
    return range(start, min(start + SIDE, count))
