"""The puzzle's nouns. All are immutable, and rows and columns count from 0."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain, count
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import limits
from solver.cells import JOINER, check_marks, count_cells, each_cell, is_right_to_left, joined
from solver.errors import PuzzleError, quoted
from solver.lazy import lazy

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


class Direction(Enum):
    """The eight directions in compass order; a value is the step as (rows down, columns across)."""

    N = (-1, 0)
    NE = (-1, 1)
    E = (0, 1)
    SE = (1, 1)
    S = (1, 0)
    SW = (1, -1)
    W = (0, -1)
    NW = (-1, -1)


COMPASS = tuple(Direction)


def parse_directions(names: Iterable[str]) -> frozenset[Direction]:
    """Return the directions with these names, in either case."""
    wanted = [name.strip().upper() for name in names if name.strip()]
    choices = ", ".join(Direction.__members__)
    if not wanted:
        raise PuzzleError(f"choose at least one direction from {choices}.")
    for name in wanted:
        if name not in Direction.__members__:
            raise PuzzleError(f"{quoted(name)} is not a direction. Choose from {choices}.")
    return frozenset(Direction[name] for name in wanted)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Grid:
    """A rectangle of cells. `grid[row, col]` is a cell's text; an empty cell is a space."""

    symbols: NDArray[np.object_]  # each distinct cell
    codes: Ints  # by row and column, an index into the symbols
    rows: int
    cols: int

    def __init__(self, lines: Sequence[str]) -> None:
        """Take rows of equal width, with their cells run together."""
        self._fill(lines)
        check_marks("\n".join(self.symbols))

    @classmethod
    def _restored(cls, lines: Sequence[str]) -> "Grid":
        """Return a grid that was accepted before, perhaps when a cell had no limit."""
        grid = cls.__new__(cls)
        grid._fill(lines)
        return grid

    def _fill(self, lines: Sequence[str]) -> None:
        text = "".join(lines)
        symbols, codes = _encode_ascii(text) if text.isascii() else _encode(lines)
        symbols = [symbol.replace(JOINER, "") for symbol in symbols]
        limits.CELLS.check(codes.size, "the grid has")
        limits.SYMBOLS.check(len(symbols), "the grid has")
        codes = codes.astype(np.min_scalar_type(len(symbols)), copy=False).reshape(len(lines), -1)
        self.__setstate__(
            {"symbols": np.array(symbols, dtype=object), "codes": codes, "rows": len(codes), "cols": codes.shape[1]}
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Take the fields, also from a pickle, which brings its arrays back writeable."""
        vars(self).update(state)
        self.symbols.flags.writeable = self.codes.flags.writeable = False

    def __getitem__(self, place: tuple[int, int]) -> str:
        return str(self.symbols[self.codes[place]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and list(self.joined_lines()) == list(other.joined_lines())

    def __hash__(self) -> int:
        return hash((self.rows, self.cols))

    def __repr__(self) -> str:
        return f"<Grid {self.rows}x{self.cols}>"

    def cells(self) -> Iterator[list[str]]:
        """Yield each row as a list of cells."""
        batch = 1 + 2**16 // self.cols
        for top in range(0, self.rows, batch):
            yield from self.symbols[self.codes[top : top + batch]].tolist()

    @property
    def has_long_cells(self) -> bool:
        return any(count_cells(symbol) > 1 for symbol in self.symbols)

    @lazy
    def is_right_to_left(self) -> bool:
        return is_right_to_left(self.symbols)

    def joined_lines(self) -> Iterator[str]:
        """Yield each row as the constructor takes it, which tells a cell of several letters from its neighbours."""
        return ("".join(map(joined, row)) for row in self.cells()) if self.has_long_cells else self.lines()

    def lines(self) -> Iterator[str]:
        """Yield each row with its cells run together."""
        if any(len(symbol) > 1 for symbol in self.symbols):
            yield from map("".join, self.cells())
            return
        characters, batch = self.symbols.astype("U1"), 1 + 2**16 // self.cols
        for top in range(0, self.rows, batch):
            yield from characters[self.codes[top : top + batch]].view(f"U{self.cols}").ravel().tolist()


def _encode_ascii(text: str) -> tuple[list[str], Ints]:
    data = text.encode()
    present = bytes(code for code in range(128) if code in data)
    ranks = bytes.maketrans(present, bytes(range(len(present))))
    return list(present.decode()), np.frombuffer(data.translate(ranks), np.uint8)


def _encode(lines: Sequence[str]) -> tuple[list[str], Ints]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    cells = chain.from_iterable(map(each_cell, lines))
    codes = np.fromiter(map(numbers.__getitem__, cells), np.uint32)
    return list(numbers), codes


class Patch(NamedTuple):
    """A part of a picture, in pixels: its middle, and its size along and across the grid's rows."""

    x: float
    y: float
    width: float
    height: float


class Places(NamedTuple):
    """Where a picture shows the puzzle, in the pixels of its page as that is stored."""

    width: int
    height: int
    cells: tuple[tuple[float, float], ...]  # the middle of each, row by row
    words: tuple[tuple[str, Patch], ...] = ()


@dataclass(frozen=True)
class Puzzle:
    """A grid and its words, as `read_puzzle` returns them. With no words, the dictionary is searched."""

    grid: Grid
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    default_format: str = "report"
    added_words: tuple[str, ...] = ()  # asked for later: searched beside the list, whatever their length
    doubts: tuple[tuple[int, int], ...] = ()  # cells of a picture that may be misread
    page: int = 1  # of a PDF
    doubtful_words: tuple[str, ...] = ()
    doubtful_list: bool = False  # part of a picture's list may be unread
    places: Places | None = None
    is_recognised: bool = False  # from pixels, and not from text

    @property
    def origin(self) -> int:
        """The number that the default format gives the first row and column."""
        return 0 if self.default_format == "listing" else 1

    @property
    def origin_remark(self) -> str:
        """What a note adds to its rows and columns, where they are not counted as people do."""
        return "" if self.origin else " (counted from 0)"

    swapped: bool = field(default=False, compare=False)  # the grid was in the file given as the word list


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to search. `min_length` defaults to 1 for a word list and 4 for the dictionary."""

    directions: frozenset[Direction] = frozenset(Direction)
    first: bool = False
    exact: bool = False
    min_length: int | None = None
    bends: bool = False
    check: bool = False


class Hit(NamedTuple):
    """One occurrence of a word: where it starts, which way it runs, and over how many cells."""

    word: str
    row: int
    col: int
    direction: Direction
    length: int

    def cell(self, index: int) -> tuple[int, int]:
        """Return the row and column of the letter at this index."""
        down, across = self.direction.value
        return self.row + down * index, self.col + across * index

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(map(self.cell, range(self.length)))

    @property
    def corners(self) -> list[tuple[int, int]]:
        """The cells between which it runs straight."""
        return [self.cell(0), self.cell(self.length - 1)]

    @property
    def way(self) -> str:
        """The direction as the output writes it."""
        return self.direction.name


class BentHit(Hit):
    """A hit that turns. Its `direction` is that of its first step."""

    steps: tuple[Direction, ...]

    @lazy
    def cells(self) -> list[tuple[int, int]]:
        moves = np.array([(self.row, self.col), *(step.value for step in self.steps)])
        return [(row, col) for row, col in moves.cumsum(axis=0).tolist()]

    def cell(self, index: int) -> tuple[int, int]:
        return self.cells[index]

    @property
    def corners(self) -> list[tuple[int, int]]:
        return self.cells

    @property
    def way(self) -> str:
        return "-".join(step.name for step in self.steps)


class NearMiss(NamedTuple):
    """A place where the grid `reads` one letter off a word; `odd` indexes the cell where it goes wrong."""

    word: str
    row: int
    col: int
    direction: Direction
    length: int
    reads: str
    kind: Literal["changed", "extra", "missing"]
    odd: int
