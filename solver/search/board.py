"""The grid as the search sees it."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.cells import EMPTY
from solver.grid import Grid, Ints
from solver.model import COMPASS, Direction
from solver.search.alphabet import Alphabet, simplified

T = TypeVar("T", bound=np.generic)
LOOKAHEAD = 4  # how many cells may be read in a line without testing for the edge


class Board:
    """Letter numbers in one flat array with a blank border, so that a direction is a fixed stride.

    A *place* is `cell * 8 + direction`: places sort by row, then column, then compass order.
    """

    def __init__(self, grid: Grid, exact: bool = False) -> None:
        self.grid = grid
        self.alphabet = Alphabet(grid.symbols, exact)
        self.longest_line = max(grid.rows, grid.cols)
        self.width = grid.cols + 1
        self.start = LOOKAHEAD * (self.width + 1)
        self.stop = self.start + grid.rows * self.width
        self.strides = np.array([down * self.width + across for down, across in (d.value for d in COMPASS)])
        numbers = np.array(self.alphabet.symbol_numbers, np.min_scalar_type(self.alphabet.size))
        self.cells: Ints = np.zeros(self.stop + self.start, numbers.dtype)
        inner, batch = self.unbordered(self.cells), 1 + 2**16 // grid.cols
        for top in range(0, grid.rows, batch):
            inner[top : top + batch] = pick(numbers, grid.codes[top : top + batch])

    @classmethod
    def plain(cls, grid: Grid) -> "Board":
        """Return the board on which every letter is its plain spelling, whatever accents the grid has."""
        return cls(grid.respelled(lambda cell: simplified(cell) or EMPTY))

    def unbordered(self, flat: Ints) -> Ints:
        """Return a rows-by-columns view of an array that is laid out like `cells`."""
        return flat[self.start : self.stop].reshape(-1, self.width)[:, :-1]

    def locate(self, places: Ints) -> tuple[Ints, Ints, Ints]:
        """Return the rows, columns and direction numbers of places."""
        cells = (places >> 3) - self.start
        rows = cells // self.width
        return rows, cells - rows * self.width, places & 7

    def cell(self, row: int, col: int) -> int:
        """Return the index in `cells`."""
        return self.start + row * self.width + col

    def place(self, row: int, col: int, direction: Direction) -> int:
        return self.cell(row, col) * 8 + COMPASS.index(direction)

    def stride(self, places: Ints) -> Ints:
        return self.strides.take(places & 7)


def pick(array: NDArray[T], indexes: Ints) -> NDArray[T]:
    """Return `array[indexes]` for indexes known to be in range; this mode is NumPy's quickest."""
    return array.take(indexes, mode="wrap")


def direction_numbers(directions: Iterable[Direction]) -> list[int]:
    return sorted(map(COMPASS.index, directions))


def letter_numbers(spelling: str) -> Ints:
    """Return a spelling as an array."""
    if spelling.isascii():
        return np.frombuffer(spelling.encode(), np.uint8)
    return np.frombuffer(spelling.encode("utf-32-le", "surrogatepass"), "<u4")
