"""The grid: a rectangle of cells, kept as small numbers so that millions of them cost little."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from solver import limits
from solver.cells import Cells, check_marks, count_cells, each_cell, is_right_to_left
from solver.lazy import lazy

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
_CELLS_AT_ONCE = 2**16  # that are turned back into text, which bounds the memory


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Grid:
    """`grid[row, col]` is a cell's text, and an empty cell is a space. It never changes."""

    symbols: NDArray[np.object_]  # each distinct cell
    codes: Ints  # by row and column, an index into the symbols
    rows: int
    cols: int
    is_flipped: bool = False  # its rows are drawn against the direction of their script

    def __init__(self, rows: Sequence[Cells]) -> None:
        """Take rows of equal width. In a row that is a string, combining marks go with the letter before them."""
        self._fill(rows)
        check_marks("\n".join(self.symbols))

    @classmethod
    def restored(cls, rows: Sequence[Cells]) -> "Grid":
        """Return a grid that was accepted before. A stored one may have cells that are past the limit on marks."""
        grid = cls.__new__(cls)
        grid._fill(rows)
        return grid

    def _fill(self, rows: Sequence[Cells]) -> None:
        symbols, codes = _encode(rows)
        limits.CELLS.check(codes.size, "the grid has")
        limits.SYMBOLS.check(len(symbols), "the grid has")
        codes = codes.astype(np.min_scalar_type(len(symbols)), copy=False).reshape(len(rows), -1)
        height, width = codes.shape
        self.__setstate__({"symbols": np.array(symbols, dtype=object), "codes": codes, "rows": height, "cols": width})

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Set the fields and lock the arrays. Unpickling calls this too, because it makes arrays writeable."""
        vars(self).update(state)
        self.symbols.flags.writeable = False
        self.codes.flags.writeable = False

    def __getitem__(self, place: tuple[int, int]) -> str:
        return str(self.symbols[self.codes[place]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.as_rows() == other.as_rows()

    def __hash__(self) -> int:
        return hash((self.rows, self.cols))

    def __repr__(self) -> str:
        return f"<Grid {self.rows}x{self.cols}>"

    @property
    def has_long_cells(self) -> bool:
        """Whether some cell holds several letters."""
        return any(count_cells(symbol) > 1 for symbol in self.symbols)

    @lazy
    def is_right_to_left(self) -> bool:
        """Whether its first column is drawn on the right."""
        return is_right_to_left(self.symbols) != self.is_flipped

    def drawn(self, right_to_left: bool) -> "Grid":
        """Return the same cells, to be drawn in this direction."""
        grid = Grid.__new__(Grid)
        is_flipped = right_to_left != is_right_to_left(self.symbols)
        grid.__setstate__({**vars(self), "is_flipped": is_flipped, "is_right_to_left": right_to_left})
        return grid

    def respelled(self, respell: Callable[[str], str]) -> "Grid":
        """Return the grid with each cell as the function gives it."""
        symbols, numbers = np.unique(np.array(list(map(respell, self.symbols)), object), return_inverse=True)
        grid = Grid.__new__(Grid)
        grid.__setstate__({**vars(self), "symbols": symbols, "codes": numbers.astype(self.codes.dtype)[self.codes]})
        return grid

    def row(self, index: int) -> list[str]:
        return list(self.symbols[self.codes[index]])

    def cells(self) -> Iterator[list[str]]:
        """Yield each row as a list of cells."""
        for codes in self._bands():
            yield from self.symbols[codes].tolist()

    def lines(self) -> Iterator[str]:
        """Yield each row with its cells run together."""
        if any(len(symbol) > 1 for symbol in self.symbols):
            yield from map("".join, self.cells())
            return
        characters = self.symbols.astype("U1")
        for codes in self._bands():
            yield from characters[codes].view(f"U{self.cols}").ravel().tolist()

    def as_rows(self) -> list[Cells]:
        """Return the rows from which the constructor would make this grid again."""
        if self.has_long_cells:
            return list(map(tuple, self.cells()))
        return list(self.lines())

    def text_at(self, chosen: Flags, most: int | None = None) -> str:
        """Return the chosen cells, or the first `most` of them, in reading order."""
        return "".join(self.symbols[self.codes[chosen][:most]].tolist())

    def _bands(self) -> Iterator[Ints]:
        """Yield the codes, some rows at a time."""
        height = 1 + _CELLS_AT_ONCE // self.cols
        for top in range(0, self.rows, height):
            yield self.codes[top : top + height]


def _encode(rows: Sequence[Cells]) -> tuple[list[str], Ints]:
    """Return the distinct cells, and the index of every cell among them."""
    if tuple not in set(map(type, rows)):
        text = "".join(cast("Sequence[str]", rows))
        if text.isascii():
            return _encode_ascii(text.encode())
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    cells = chain.from_iterable(each_cell(row) if isinstance(row, str) else row for row in rows)
    codes = np.fromiter(map(numbers.__getitem__, cells), np.uint32)
    return list(numbers), codes


def _encode_ascii(data: bytes) -> tuple[list[str], Ints]:
    present = bytes(code for code in range(128) if code in data)
    ranks = bytes.maketrans(present, bytes(range(len(present))))
    return list(present.decode()), np.frombuffer(data.translate(ranks), np.uint8)
