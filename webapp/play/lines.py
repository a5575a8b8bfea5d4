"""The cells that a player traces, how they are stored, and whether a word lies along them."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from solver import Direction, Hit
from solver.grid import Grid
from solver.model import COMPASS, BentHit
from webapp.result.solved import Solved

Cell = tuple[int, int]
_DIRECTIONS = {direction.value: direction for direction in Direction}
_STEP_NAMES = "abcdefgh"  # in the compass's order
_LINE = re.compile("([0-9]{1,9})-([0-9]{1,9})((?:[a-h][0-9]{1,3})*)")
_CELLS_A_CHARACTER = 3  # at most, as for the ligature ffi


def written(line: Hit) -> str:
    """Return the line as it is stored: `3-14c2e1` starts at row 3, column 14, and goes two east and one south."""
    runs = groupby(steps_along(line.cells) or [])
    return f"{line.row}-{line.col}" + "".join(f"{_STEP_NAMES[COMPASS.index(way)]}{len(list(run))}" for way, run in runs)


def cells_of(entry: str, word: str) -> list[Cell]:
    """Return the cells of a stored line, or none if it is no line or is too long for the word."""
    match = _LINE.fullmatch(entry)
    if not match:
        return []
    cells = [(int(match[1]), int(match[2]))]
    for name, count in re.findall("([a-h])([0-9]+)", match[3]):
        if len(cells) + int(count) > _CELLS_A_CHARACTER * len(word):
            return []
        (row, col), (down, across) = cells[-1], COMPASS[_STEP_NAMES.index(name)].value
        cells += [(row + down * step, col + across * step) for step in range(1, int(count) + 1)]
    return cells


def straight_between(first: Cell, last: Cell) -> list[Cell]:
    """Return the cells from one to the other, or none if they share no row, column or diagonal."""
    down, across = last[0] - first[0], last[1] - first[1]
    steps = max(abs(down), abs(across))
    if not steps or down % steps or across % steps:
        return []
    return [(first[0] + down // steps * step, first[1] + across // steps * step) for step in range(steps + 1)]


def steps_along(cells: Sequence[Cell]) -> list[Direction] | None:
    """Return the way from each cell to the next, or None if the cells jump or one is used twice."""
    moves = [(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(cells)]
    if len(set(cells)) < len(cells) or not all(move in _DIRECTIONS for move in moves):
        return None
    return [_DIRECTIONS[move] for move in moves]


def is_inside(grid: Grid, cells: Sequence[Cell]) -> bool:
    return all(0 <= row < grid.rows and 0 <= col < grid.cols for row, col in cells)


def letters_along(grid: Grid, cells: Sequence[Cell]) -> str:
    return "".join(grid[cell] for cell in cells)


def line_of(solved: Solved, word: str, cells: Sequence[Cell]) -> Hit | None:
    """Return the word as it lies in these cells, if it does.

    The letters decide too, because a solution may have only a word's first place, and has one path of a bent word.
    """
    solution, grid = solved.solution, solved.record.puzzle.grid
    hits, steps = solution.hits_of([solved.numbers[word]]), steps_along(cells)
    if not hits or steps is None or not is_inside(grid, cells):
        return None
    if not steps:  # a word of one letter has no direction of its own
        steps = [hits[0].direction]
    line, is_bent = Hit(word, *cells[0], steps[0], len(cells)), len(set(steps)) > 1
    if is_bent:
        line = BentHit.along(line, tuple(steps))
    known = hits.index_at(*cells[0], steps[0])
    if known is not None and hits[known].cells == list(cells):
        return line
    if is_bent and not solution.options.bends:
        return None
    has_gap = not all(any(map(str.isalnum, grid[cell])) for cell in cells)
    return line if not has_gap and solution.are_alike(word, letters_along(grid, cells)) else None
