"""A grid that is being written on, and the one routine that finds a word its place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.cells import is_letter, packed
from solver.grid import Flags, Grid, Ints
from solver.making.budget import StepBudget
from solver.making.lettering import Lettering, WordCells
from solver.model import COMPASS, Direction, Hit

RowCol = tuple[int, int]
Mark = tuple[RowCol, str]  # a letter on a cell
Costs = NDArray[np.float32]  # in changed cells; infinite for what cannot be done
_BLOCKED, _UNWRITTEN = "#", ""  # neither is a letter
_PUSH = 8  # cells that it may take to lay a word again that another has pushed out
_TRY_STEPS = 60  # of the budget, to try one place or one letter
_CELLS_A_STEP = 1_000  # that NumPy looks at together


class Placement(NamedTuple):
    hit: Hit
    spelling: WordCells
    changes: int  # how many cells need another letter
    cost: float


class Canvas:
    """Each word may have a *home*, the hit that is to stay. No other word may change a home's letters."""

    def __init__(
        self,
        cells: list[list[str]],
        lettering: Lettering,
        random: "np.random.Generator",  # quoted, since NumPy imports the module as soon as it is named
        budget: StepBudget,
    ) -> None:
        """A cell that is `""` is still to be written."""
        self._cells, self._lettering, self._random, self.budget = cells, lettering, random, budget
        self._letters = {letter: number for number, letter in enumerate([_BLOCKED, _UNWRITTEN])}
        self._numbers = np.array([[self._number(self._letter_in(cell)) for cell in row] for row in cells])
        self._first_numbers = self._numbers.copy()
        self._users = defaultdict[RowCol, set[str]](set)
        self._is_fixed: Flags = self._numbers == self._letters[_BLOCKED]
        self.homes: dict[str, Hit] = {}
        self.message: set[RowCol] = set()  # the cells that spell it

    def grid(self) -> Grid:
        texts = list(map(self._lettering.cell_for, self._letters))
        rows = [list(row) for row in self._cells]
        for row, col in self.changed_cells():
            rows[row][col] = texts[self._numbers[row, col]]
        return Grid.restored(list(map(packed, rows)))

    def changed_cells(self) -> list[RowCol]:
        return [(row, col) for row, col in np.argwhere(self._numbers != self._first_numbers).tolist()]

    def is_changed(self, cell: RowCol) -> bool:
        return bool(self._numbers[cell] != self._first_numbers[cell])

    def mark_at(self, cell: RowCol) -> Mark:
        return cell, list(self._letters)[self._numbers[cell]]

    def users(self, cell: RowCol) -> set[str]:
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
        self,
        word: str,
        extra_costs: Mapping[Direction, float],
        barred: Collection[Mark] = (),
        movable: Collection[str] = (),
    ) -> Placement | None:
        """Return where the word changes fewest cells and harms no other, but for those that are `movable`.

        It runs in a direction that has an extra cost, and puts none of the `barred` letters on their cells.
        """
        cheapest, prices = [], self._prices(set(movable))
        for spelling in self._lettering.spellings(word):
            for place in self._places(word, spelling, extra_costs, prices):
                is_barred = any(mark in barred for mark in zip(place.hit.cells, spelling, strict=True))
                if not is_barred and not self._is_nested(place.hit):
                    cheapest.append(place)
                    break
        return min(cheapest, key=lambda place: place.cost, default=None)

    def harmed_by(self, place: Placement) -> dict[str, RowCol]:
        """Return the words whose homes the placement would change, each with one such cell."""
        marks = zip(place.hit.cells, map(self._number, place.spelling), strict=True)
        return {
            word: cell for cell, number in marks if self._numbers[cell] != number for word in sorted(self._users[cell])
        }

    def lay(self, place: Placement) -> list[RowCol]:
        """Write the word there, as its home. Return the cells that changed."""
        numbers = dict(zip(place.hit.cells, map(self._number, place.spelling), strict=True))
        changed = [cell for cell, number in numbers.items() if self._numbers[cell] != number]
        for cell in changed:
            self._numbers[cell] = numbers[cell]
        self.settle(place.hit)
        return changed

    def restore(self, cells: Iterable[RowCol]) -> list[RowCol]:
        """Give the cells that no word needs their first letters back. Return those that changed."""
        changed = [cell for cell in cells if self.is_changed(cell) and not self._users[cell]]
        for cell in changed:
            self._numbers[cell] = self._first_numbers[cell]
        return changed

    def scramble(self, cell: RowCol) -> None:
        """Give the cell a letter of the filler that it has not had, if there is one."""
        self.budget.spend(_TRY_STEPS)
        used = (self._numbers[cell], self._first_numbers[cell])
        if others := {number: weight for number, weight in self._filler().items() if number not in used}:
            self._numbers[cell] = self._drawn(others, 1)[0]

    def has_room(self, hit: Hit, spelling: WordCells) -> bool:
        """Return whether each of the hit's cells is still empty, or has its letter."""
        (rows, cols), marks = self._numbers.shape, zip(hit.cells, map(self._number, spelling), strict=True)
        empty = self._letters[_UNWRITTEN]
        return all(
            row < rows and col < cols and self._numbers[row, col] in (empty, number) for (row, col), number in marks
        )

    def write_message(self, letters: WordCells) -> bool:
        """Write them into the first empty cells, if there are so many."""
        cells = [(row, col) for row, col in np.argwhere(self._numbers == self._letters[_UNWRITTEN]).tolist()]
        for cell, letter in zip(cells, letters, strict=False):
            self._numbers[cell] = self._number(letter)
            self.message.add(cell)
        return len(cells) >= len(letters)

    def fill(self, earlier: Mapping[RowCol, str]) -> None:
        """Write filler into every cell that is still empty. An `earlier` grid's stays, where it is fit for that."""
        is_empty, filler = self._numbers == self._letters[_UNWRITTEN], self._filler()
        self._numbers[is_empty] = self._drawn(filler, int(is_empty.sum()))
        for row, col in np.argwhere(is_empty).tolist() if earlier else ():
            if (number := self._number(self._lettering.letter_in(earlier.get((row, col), "")))) in filler:
                self._numbers[row, col] = number

    def take_as_given(self) -> None:
        """Count no cell as changed so far."""
        self._cells, self._first_numbers = list(self.grid().cells()), self._numbers.copy()

    def _prices(self, movable: set[str]) -> Costs:
        """Return what it costs to change each cell."""
        prices = np.where(self._is_fixed, np.float32(np.inf), np.float32(1))
        for cell in (cell for word in movable for cell in self.homes[word].cells):
            if self._users[cell] <= movable:
                prices[cell] = _PUSH * len(self._users[cell])
        return prices

    def _places(
        self, word: str, spelling: WordCells, extra_costs: Mapping[Direction, float], prices: Costs
    ) -> Iterator[Placement]:
        """Yield the places that have a price, the cheapest first, and those of equal cost in random order."""
        directions = [direction for direction in COMPASS if direction in extra_costs]
        changes = self._changes_along(spelling, directions, prices)
        extra = np.array([extra_costs[direction] for direction in directions], np.float32)[:, None, None]
        costs = changes + (changes > 1) * extra  # a misprint is cured whichever way it runs
        while (cost := float(costs.min())) < np.inf:
            indexes = self._random.permutation(np.flatnonzero(costs == cost))
            for index in indexes:
                self.budget.spend(_TRY_STEPS)
                way, row, col = map(int, np.unravel_index(index, costs.shape))
                hit = Hit(word, row, col, directions[way], len(spelling))
                yield Placement(hit, spelling, int(changes[way, row, col]), cost)
            costs.flat[indexes] = np.inf

    def _changes_along(self, spelling: WordCells, directions: list[Direction], prices: Costs) -> Costs:
        """Return the price of the cells that the spelling would change, by direction and start."""
        (rows, cols), length = self._numbers.shape, len(spelling)
        changes = np.full((len(directions), rows, cols), np.inf, np.float32)
        self.budget.spend(_TRY_STEPS + length * len(directions) * (2 + rows * cols // _CELLS_A_STEP))
        cost_of = {
            letter: np.where(self._numbers == self._number(letter), np.float32(0), prices) for letter in spelling
        }
        for way, direction in enumerate(directions):
            down, across = direction.value
            height, width = rows - abs(down) * (length - 1), cols - abs(across) * (length - 1)
            if height > 0 and width > 0:
                top, left = (rows - height) * (down < 0), (cols - width) * (across < 0)
                changes[way, top:, left:][:height, :width] = sum(
                    cost_of[letter][top + index * down :, left + index * across :][:height, :width]
                    for index, letter in enumerate(spelling)
                )
        return changes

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
