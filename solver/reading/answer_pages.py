"""Knows a page of answers by its bare lines of text. Placing its letters would take ten times as long."""

from collections.abc import Sequence

from solver.grid import Grid
from solver.reading.assemble.answers import SeenGrids
from solver.reading.assemble.evidence import Evidence, tokens

_LINES_BETWEEN = 3  # such as a heading and a title; more may be a new grid


def is_plainly_answers(lines: Sequence[str], seen: SeenGrids) -> bool:
    """Return whether the lines are earlier puzzles' grids, whole and in order, with a few others that list no words.

    If not, the page may yet be one of answers.
    """
    rows = ["".join(line.split()) for line in lines]
    grids, others = list[Grid](), list[str]()
    index = last_end = 0
    while index < len(rows):
        if grid := seen.starting(rows, index):
            grids.append(grid)
            index = last_end = index + grid.rows
        elif index - last_end < _LINES_BETWEEN:
            others += [lines[index], rows[index]]  # a word may be letter-spaced
            index += 1
        else:
            return False
    if any(_may_be_row(line, grid) for line in others for grid in grids):  # a new grid may begin as an old one does
        return False
    words = tokens(others)
    return bool(grids) and all(len(Evidence(grid).found(words)) < 2 for grid in grids)


def _may_be_row(line: str, grid: Grid) -> bool:
    return len(line) == grid.cols and line.isalpha() and line.isupper() == "".join(grid.row(0)).isupper()
