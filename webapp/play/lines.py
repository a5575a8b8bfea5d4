"""The cells that a player traces, and whether a word lies along them."""

from collections.abc import Sequence
from itertools import pairwise

from solver import Direction, Hit
from solver.grid import Grid
from solver.model import BentHit
from webapp.result.solved import Solved

Cell = tuple[int, int]
_DIRECTIONS = {direction.value: direction for direction in Direction}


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
