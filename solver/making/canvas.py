"""A grid that is being written on, and the one routine that finds a word its place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.cells import is_letter, packed
from solver.grid import Flags, Grid, Ints
from solver.making.lettering import Lettering, Spelling
from solver.model import COMPASS, Direction, Hit

Cell = tuple[int, int]
Mark = tuple[Cell, str]  # a letter on a cell
_BLOCKED, _UNWRITTEN = "#", ""  # neither is a letter


class Placement(NamedTuple):
    hit: Hit
    spelling: Spelling
    changes: int  # how many cells need another letter
    cost: float


class Canvas:
    """Each word may have a *home*, the hit that is to stay. No other word may change a home's letters."""

    def __init__(self, cells: list[list[str]], lettering: Lettering, random: np.random.Generator) -> None:
        """A cell that is `""` is still to be written."""
        self._cells, self._lettering, self._random = cells, lettering, random
        self._letters = {letter: number for number, letter in enumerate([_BLOCKED, _UNWRITTEN])}
        self._numbers = np.array([[self._number(self._letter_in(cell)) for cell in row] for row in cells])
        self._first_numbers = self._numbers.copy()
        self._users = defaultdict[Cell, set[str]](set)
        self._is_fixed: Flags = self._numbers == self._letters[_BLOCKED]
        self.homes: dict[str, Hit] = {}

    def grid(self) -> Grid:
        texts = list(map(self._lettering.cell_for, self._letters))
        rows = [list(row) for row in self._cells]
        for row, col in self.changed_cells():
            rows[row][col] = texts[self._numbers[row, col]]
        return Grid.restored(list(map(packed, rows)))

    def changed_cells(self) -> list[Cell]:
        return [(row, col) for row, col in np.argwhere(self._numbers != self._first_numbers).tolist()]

    def is_changed(self, cell: Cell) -> bool:
        return bool(self._numbers[cell] != self._first_numbers[cell])

    def mark_at(self, cell: Cell) -> Mark:
        return cell, list(self._letters)[self._numbers[cell]]

    def users(self, cell: Cell) -> set[str]:
        """Return the words whose homes lie on the cell."""
        return self._users[cell]

    def settle(self, hit: Hit) -> None:
        """Make the hit its word's home."""
        self.homes[hit.word] = hit
        for cell in hit.cells:
            self._users[cell].add(hit.word)
            self._is_fixed[cell] = True

    def release(self, word: str) -> Hit:
        """Take the word's home from it, and return that. Its letters stay."""
        hit = self.homes.pop(word)
        for cell in hit.cells:
            self._users[cell].remove(word)
            self._is_fixed[cell] = bool(self._users[cell])
        return hit

    def best_place(
        self, word: str, extra_costs: Mapping[Direction, float], barred: Collection[Mark] = ()
    ) -> Placement | None:
        """Return where the word changes fewest cells and harms no other.

        It runs in a direction that has an extra cost, and puts none of the `barred` letters on their cells.
        """
        cheapest = []
        for spelling in self._lettering.spellings(word):
            for place in self._places(word, spelling, extra_costs):
                is_barred = any(mark in barred for mark in zip(place.hit.cells, spelling, strict=True))
                if not is_barred and not self._is_nested(place.hit):
                    cheapest.append(place)
                    break
        return min(cheapest, key=lambda place: place.cost, default=None)

    def lay(self, place: Placement) -> list[Cell]:
        """Write the word there, as its home. Return the cells that changed."""
        numbers = dict(zip(place.hit.cells, map(self._number, place.spelling), strict=True))
        changed = [cell for cell, number in numbers.items() if self._numbers[cell] != number]
        for cell in changed:
            self._numbers[cell] = numbers[cell]
        self.settle(place.hit)
        return changed

    def restore(self, cells: Iterable[Cell]) -> list[Cell]:
        """Give the cells that no word needs their first letters back. Return those that changed."""
        changed = [cell for cell in cells if self.is_changed(cell) and not self._users[cell]]
        for cell in changed:
            self._numbers[cell] = self._first_numbers[cell]
        return changed

    def scramble(self, cell: Cell) -> None:
        """Give the cell a letter of the filler that it has not had, if there is one."""
        used = (self._numbers[cell], self._first_numbers[cell])
        if others := {number: weight for number, weight in self._filler().items() if number not in used}:
            self._numbers[cell] = self._drawn(others, 1)[0]

    def fill(self) -> None:
        """Write filler into every cell that is still empty."""
        is_empty = self._numbers == self._letters[_UNWRITTEN]
        self._numbers[is_empty] = self._drawn(self._filler(), int(is_empty.sum()))

    def _places(self, word: str, spelling: Spelling, extra_costs: Mapping[Direction, float]) -> Iterator[Placement]:
        """Yield the places that change no home, the cheapest first, and those of equal cost in random order."""
        rows, cols = self._numbers.shape
        lines, directions = _lines(rows, cols, len(spelling))
        differs = self._numbers.ravel()[lines] != [self._number(letter) for letter in spelling]
        is_harmful = differs & self._is_fixed.ravel()[lines]
        changes = differs.sum(axis=1)
        extra = np.array([extra_costs.get(direction, np.inf) for direction in COMPASS])[directions]
        allowed = np.flatnonzero(~is_harmful.any(axis=1) & np.isfinite(extra))
        costs = np.where(changes > 1, changes + extra, changes)  # a misprint is cured whichever way it runs
        shuffled = self._random.permutation(allowed)
        for index in shuffled[np.argsort(costs[shuffled], kind="stable")].tolist():
            row, col = divmod(int(lines[index, 0]), cols)
            hit = Hit(word, row, col, COMPASS[directions[index]], len(spelling))
            yield Placement(hit, spelling, int(changes[index]), float(costs[index]))

    def _is_nested(self, hit: Hit) -> bool:
        """Return whether the hit lies within a longer word's home."""
        around = set.intersection(*(self._users[cell] for cell in hit.cells))
        return any(self.homes[word].length > hit.length for word in around)

    def _letter_in(self, cell: str) -> str:
        if is_letter(cell):
            return self._lettering.letter_in(cell)
        return _BLOCKED if cell else _UNWRITTEN

    def _number(self, letter: str) -> int:
        return self._letters.setdefault(letter, len(self._letters))

    def _filler(self) -> dict[int, float]:
        """Return the weight of each letter of the filler, by its number."""
        return {self._number(letter): weight for letter, weight in self._lettering.filler.items()}

    def _drawn(self, weights: dict[int, float], count: int) -> Ints:
        shares = np.array(list(weights.values())) / sum(weights.values())
        return self._random.choice(np.array(list(weights)), count, p=shares)


@lru_cache(16)
def _lines(rows: int, cols: int, length: int) -> tuple[Ints, Ints]:
    """Return every straight line of this many cells, as indexes into the flattened grid, and each one's direction."""
    start_rows, start_cols = np.divmod(np.arange(rows * cols, dtype=np.int32), cols)
    lines, directions = [], []
    for number, direction in enumerate(COMPASS):
        down, across = direction.value
        end_rows, end_cols = start_rows + down * (length - 1), start_cols + across * (length - 1)
        starts = np.flatnonzero((end_rows >= 0) & (end_rows < rows) & (end_cols >= 0) & (end_cols < cols))
        lines.append(starts[:, None] + (down * cols + across) * np.arange(length))
        directions.append(np.full(len(starts), number))
    return np.concatenate(lines, dtype=np.int32), np.concatenate(directions)
