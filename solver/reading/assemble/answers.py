"""Tells whether a grid only shows the answers of an earlier one."""

from collections.abc import Iterable, Sequence

import numpy as np

from solver.grid import Flags, Grid, Ints

_CELLS_A_SLIP = 8  # a scan has a few misread, so one cell in this many may differ


class SeenGrids:
    """Grids as numbered letters. Those of one shape are a single array, so that a grid meets them all at once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._stacks: dict[tuple[int, ...], Ints] = {}
        self._listed: dict[tuple[str, ...], set[str]] = {}  # by a grid's rows
        self._by_top_row: dict[str, Grid] = {}  # those that have had a list

    def add(self, grid: Grid) -> None:
        letters, _ = self._letters(grid)
        earlier = self._stacks.get(letters.shape, np.empty((0, *letters.shape), letters.dtype))
        self._stacks[letters.shape] = np.concatenate([earlier, [letters]])

    def add_list(self, grid: Grid, words: Iterable[str]) -> None:
        rows = tuple(grid.lines())
        self._listed.setdefault(rows, set()).update(words)
        self._by_top_row[rows[0]] = grid

    def starting(self, rows: Sequence[str], index: int) -> Grid | None:
        """Return the earlier puzzle's grid that these rows spell out from this one on, if any."""
        grid = self._by_top_row.get(rows[index])
        return grid if grid and list(grid.lines()) == list(rows[index : index + grid.rows]) else None

    def listed_for(self, grid: Grid) -> set[str]:
        """Return the words of the lists that this very grid has had."""
        return self._listed.get(tuple(grid.lines()), set())

    def is_new(self, grid: Grid) -> bool:
        """Return whether a page's grid is a puzzle, and not the answers to an earlier one or to a sudoku."""
        if all(sorted(row) == list("123456789") for row in grid.lines()):
            return False
        return not (self.is_repeated_by(grid) or self.has_part(grid))

    def is_repeated_by(self, answers: Grid) -> bool:
        """Return whether this is one of the grids again, perhaps with its filler masked: `C A T / O - -`."""
        if (stack := self._stacks.get(answers.codes.shape)) is None:
            return False
        letters, is_shown = self._letters(answers)
        differs = (stack != letters) & is_shown
        differences, shown = np.count_nonzero(differs, axis=(1, 2)), int(is_shown.sum())

        def allowed(masked: list[int] | Ints) -> int:
            """Return how many cells may differ. The mask may be a letter, so the commonest of these is not counted."""
            mask = int(np.bincount(masked).max(initial=0))
            return mask + (shown - mask) // _CELLS_A_SLIP

        # No grid is allowed more than if all cells differed, which rules out nearly all of them in one step.
        close = np.flatnonzero(differences <= allowed(letters[is_shown]))
        return any(differences[index] <= allowed(letters[differs[index]]) for index in close)

    def has_part(self, answers: Grid) -> bool:
        """Return whether this is a part of a larger grid: answers without their filler lose their empty edges."""
        letters, is_shown = self._letters(answers)
        if is_shown.all():
            return False
        return any(
            _holds(stack, letters, is_shown)
            for (rows, cols), stack in self._stacks.items()
            if rows >= answers.rows and cols >= answers.cols and (rows, cols) != letters.shape
        )

    def _letters(self, grid: Grid) -> tuple[Ints, Flags]:
        """Return each cell's number, whatever its case, and whether it holds a letter."""
        symbols = [symbol.lower() for symbol in grid.symbols]
        numbers = [self._numbers.setdefault(symbol, len(self._numbers)) for symbol in symbols]
        is_letter = np.array([symbol.isalnum() for symbol in symbols])
        return np.array(numbers, np.min_scalar_type(len(self._numbers)))[grid.codes], is_letter[grid.codes]


def _holds(stack: Ints, part: Ints, is_shown: Flags) -> bool:
    """Return whether the part's letters lie anywhere in one of the stacked grids."""
    down, across = (whole - size + 1 for whole, size in zip(stack.shape[1:], part.shape, strict=True))
    fits = np.ones((len(stack), down, across), bool)
    for row, col in np.argwhere(is_shown).tolist():
        fits &= stack[:, row : row + down, col : col + across] == part[row, col]
        if not fits.any():
            return False
    return True
