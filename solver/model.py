"""The puzzle's nouns. All are immutable, and rows and columns count from 0."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Literal, NamedTuple

from solver import limits
from solver.doubts import NO_DOUBTS, Doubts, Part, worded_doubts
from solver.grid import Grid
from solver.lazy import lazy
from solver.notes import Note

_DIGITS = 9  # of a number in an option
_LONGEST_PIECE = 300  # characters; a longer text is no word, and only its start is shown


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


def direction_names(directions: frozenset[Direction]) -> str:
    """Return their names in compass order, as in `N, E, SE`."""
    return ", ".join(direction.name for direction in COMPASS if direction in directions)


def parse_count(text: str) -> int | None:
    """Return the whole number from 1 up that the text is, or None if it is anything else."""
    if text.isdecimal() and len(text) <= _DIGITS and int(text) > 0:
        return int(text)
    return None


class Patch(NamedTuple):
    """A part of a picture, in pixels: its middle, and its size along and across the grid's rows."""

    x: float
    y: float
    width: float
    height: float


WordPlaces = tuple[tuple[str, Patch], ...]  # where each word of a list is printed


class Places(NamedTuple):
    """Where a picture shows the puzzle, in the pixels of its page as that is stored."""

    width: int
    height: int
    cells: tuple[tuple[float, float], ...]  # the middle of each, row by row
    words: WordPlaces = ()


class Framing(NamedTuple):
    """How a grid sits in its picture. With the word list, this decides whether it may be cut off."""

    open_sides: tuple[Part, ...] = ()  # the picture does not show whether the grid ends there
    is_cropped: bool = False  # the picture ends right by the grid on several sides, as a screenshot may


class Picture(NamedTuple):
    """The photo, or the page of a PDF, that a puzzle's grid was read from."""

    page: int = 1
    places: Places | None = None  # lost when the grid is given another size
    is_recognised: bool = False  # the letters were read from pixels, and not from a PDF's own text
    corrected: tuple[tuple[int, int], ...] = ()  # the cells that were given another letter since
    framing: Framing | None = None  # only until the word list is known


class ListPicture(NamedTuple):
    """The photo that a separate word list was read from."""

    width: int
    height: int
    tilt: float  # degrees by which its lines run clockwise of level
    words: WordPlaces


class Piece(NamedTuple):
    """Text that the reader saw and left out."""

    text: str
    may_be_word: bool = False  # it looks like the entries, or is in the grid


class AsRead(NamedTuple):
    """How a puzzle was read from its file."""

    doubts: Doubts = NO_DOUBTS
    left_out: tuple[Piece, ...] = ()
    listed_twice: tuple[str, ...] = ()  # the first few words that the list spells more than once
    picture: Picture | None = None
    list_picture: ListPicture | None = None
    is_reference: bool = False  # its file has the reference's own layout


class AsShown(NamedTuple):
    """How a puzzle is shown."""

    default_format: str = "report"
    origin: int = 1  # the number that the page and the notes give the first row and column
    mended: tuple[tuple[int, int], ...] = ()  # the cells that its last mending changed


class AsMade(NamedTuple):
    """How a new puzzle was made, and what its list brought beside the words."""

    recipe: tuple[tuple[str, str], ...] = ()  # as named texts; none if the puzzle was read
    number: int = 0  # of its list, in a booklet
    version: str = ""  # a letter, if its list has several grids
    instruction: str = ""
    clues: tuple[tuple[str, str], ...] = ()  # each after its word


_PLAINLY_READ, _PLAINLY_SHOWN, NOT_MADE = AsRead(), AsShown(), AsMade()


@dataclass(frozen=True)
class Puzzle:
    """A grid and its words, as `read_puzzle` returns them. With no words, the dictionary is searched."""

    grid: Grid
    words: tuple[str, ...] = ()
    title: str = ""
    added_words: tuple[str, ...] = ()  # asked for later: searched beside the list, whatever their length
    ignored: "tuple[Hit, ...]" = ()  # hits that the user takes for chance
    noted: tuple[Note, ...] = ()  # as it was read and changed
    as_read: AsRead = _PLAINLY_READ
    as_shown: AsShown = _PLAINLY_SHOWN
    as_made: AsMade = NOT_MADE

    def read_with(self, **changes: Any) -> "Puzzle":
        return replace(self, as_read=self.as_read._replace(**changes))

    def shown_with(self, **changes: Any) -> "Puzzle":
        return replace(self, as_shown=self.as_shown._replace(**changes))

    def made_with(self, **changes: Any) -> "Puzzle":
        return replace(self, as_made=self.as_made._replace(**changes))

    def with_doubts(self, **changes: Any) -> "Puzzle":
        return self.read_with(doubts=self.as_read.doubts._replace(**changes))

    def with_notes(self, *notes: Note) -> "Puzzle":
        """Return the puzzle with these notes after its own."""
        return replace(self, noted=(*self.noted, *notes))

    def with_places(self, places: Places | None) -> "Puzzle":
        picture = self.as_read.picture
        return self.read_with(picture=picture._replace(places=places)) if picture else self

    @property
    def all_notes(self) -> tuple[Note, ...]:
        """What was noted, and then the doubts that it has now."""
        return (*self.noted, *(doubt.note for doubt in worded_doubts(self)))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note.text for note in self.all_notes)

    @property
    def possible_words(self) -> list[str]:
        """The pieces that were left out but may belong in the list."""
        return [piece.text for piece in self.as_read.left_out if piece.may_be_word]

    @property
    def page(self) -> int:
        return self.as_read.picture.page if self.as_read.picture else 1

    @property
    def places(self) -> Places | None:
        return self.as_read.picture.places if self.as_read.picture else None

    @property
    def has_separate_list(self) -> bool:
        """Whether it came as two files, whose result is the listing."""
        return self.as_shown.default_format == "listing"

    def place(self, row: int, col: int) -> str:
        """Return a cell as a note names it."""
        return f"row {row + self.as_shown.origin}, column {col + self.as_shown.origin}"

    @property
    def origin_remark(self) -> str:
        """What a note adds to its rows and columns, where the listing and people count differently."""
        return f" (counted from {self.as_shown.origin})" if self.has_separate_list else ""

    @property
    def extent_remark(self) -> str:
        """What a sentence on words that were or were not found must add, while part of the grid may be missing."""
        return " in the part that was read" if self.as_read.doubts.grid else ""


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to search. `min_length` defaults to 1 for a word list and 4 for the dictionary."""

    directions: frozenset[Direction] = frozenset(Direction)
    first: bool = False
    exact: bool = False
    min_length: int | None = None
    bends: bool = False
    check: bool = False
    apart: bool = False  # no two words share a cell; they may then bend
    language: str = "en"  # of the dictionary


@dataclass(frozen=True, slots=True)
class Hit:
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
        down, across = self.direction.value
        return [(self.row + down * index, self.col + across * index) for index in range(self.length)]

    @property
    def corners(self) -> list[tuple[int, int]]:
        """The cells between which it runs straight."""
        return [self.cell(0), self.cell(self.length - 1)]

    @property
    def way(self) -> str:
        """The direction as the output writes it."""
        return self.direction.name


@dataclass(frozen=True)
class BentHit(Hit):
    """A hit that turns. Its `direction` is that of its first step."""

    steps: tuple[Direction, ...]

    @classmethod
    def along(cls, start: Hit, steps: tuple[Direction, ...]) -> "BentHit":
        return cls(start.word, start.row, start.col, start.direction, start.length, steps)

    @lazy
    def cells(self) -> list[tuple[int, int]]:
        cells = [(self.row, self.col)]
        for step in self.steps:
            (row, col), (down, across) = cells[-1], step.value
            cells.append((row + down, col + across))
        return cells

    def cell(self, index: int) -> tuple[int, int]:
        return self.cells[index]

    @property
    def corners(self) -> list[tuple[int, int]]:
        return self.cells

    @property
    def way(self) -> str:
        return "-".join(step.name for step in self.steps)


MissKind = Literal["changed", "extra", "missing", "accents"]


class NearMiss(NamedTuple):
    """A place where the grid `reads` off a word by one letter or by accents; `odd` indexes the first wrong cell."""

    word: str
    row: int
    col: int
    direction: Direction
    length: int
    reads: str
    kind: MissKind
    odd: int
    cause: tuple[int, int] | None = None  # of one in accents: the first cell with the letter that makes them count

    @property
    def line(self) -> Hit:
        """The cells that it takes."""
        return Hit(self.word, self.row, self.col, self.direction, self.length)


def first_pieces(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Return each text once, as far as the limit. Those that may be words are the last to be cut."""
    may_be_word: dict[str, bool] = {}
    for piece in pieces:
        text = piece.text if len(piece.text) <= _LONGEST_PIECE else piece.text[:_LONGEST_PIECE] + "…"
        may_be_word[text] = may_be_word.get(text, False) or piece.may_be_word
    kept = set(sorted(may_be_word, key=lambda text: not may_be_word[text])[: limits.LEFT_OUT.most])
    return tuple(Piece(text, is_possible) for text, is_possible in may_be_word.items() if text in kept)
