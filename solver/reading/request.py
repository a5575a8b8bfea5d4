"""What is to be read, how far that has got, and the puzzles that a part of it gave."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver import limits
from solver.errors import PuzzleError
from solver.model import Puzzle, parse_count
from solver.notes import Note
from solver.reading.assemble.answers import SeenGrids
from solver.reading.results import WordList
from solver.reading.source import Kind, Source, kind_of

PuzzleOrError = Puzzle | PuzzleError  # what has a number in a book: a puzzle, or why it cannot be read
LIST_PAGE = 0  # the number under which a separate list's photo is kept, before the grid's pages
_NAMED_LOSSES = 4  # every puzzle gets the notes on them, so more are only counted


@dataclass(frozen=True)
class Request:
    """The files to read, as the user gave them."""

    puzzle: Source
    words: Source | None = None
    page: int | None = None
    encoding: str | None = None
    chosen: int | None = None  # the puzzle that is asked for, from 1
    keep_pictures: bool = False
    may_be_list: bool = False  # a new grid is to be made, so the one file may hold only words
    has_inner_picture: bool = False  # a first job found that a document's grid may be in one of its pictures

    @property
    def sources(self) -> list[Source]:
        return [self.puzzle, self.words] if self.words else [self.puzzle]

    @property
    def size(self) -> int:
        return sum(len(source.data) for source in self.sources)

    @property
    def has_picture(self) -> bool:
        """Whether the recogniser may be needed."""
        kinds = [kind_of(source.data) for source in self.sources]
        return self.has_inner_picture or Kind.PICTURE in kinds or Kind.PDF in kinds

    @property
    def caps(self) -> limits.Caps | None:
        """The caps for documents and pictures, whose size says nothing of their cost; None for plain text."""
        is_plain = all(kind_of(source.data) is Kind.TEXT for source in self.sources)
        return None if is_plain else limits.READING


@dataclass
class Cursor:
    """How far a request has been read. The next job needs nothing else from the last, and changes only a copy."""

    count: int = 0  # of the puzzles so far, with those that could not be read
    losses: tuple[str, ...] = ()  # a sentence for each of those
    is_swapped: bool = False  # the grids are in the file that came as the word list

    # Only a PDF takes more than one job.
    page: int = 0  # the last that was read
    last_page: int = 0
    is_paused: bool = False  # the job ended in the middle of a batch
    is_careful: bool = False  # a job passed its caps, so each reads one page until the cause is found
    pages_past_caps: int = 0

    # What its pages have shown:
    has_puzzle: bool = False
    first_error: PuzzleError | None = None  # the file is refused with this if it has no puzzle
    scans: int = 0  # pages that needed the recogniser
    seen: SeenGrids = field(default_factory=SeenGrids)
    fonts: dict[str, bool] = field(default_factory=dict)  # by name, whether it tells the truth
    logos: set[bytes] = field(default_factory=set)  # the digests of small drawings that are no grids

    @property
    def is_unfinished(self) -> bool:
        return self.page < self.last_page

    def after(self, outcomes: Sequence[PuzzleOrError]) -> "Cursor":
        errors = [
            (number, outcome)
            for number, outcome in enumerate(outcomes, self.count + 1)
            if isinstance(outcome, PuzzleError)
        ]
        lost = [f"Puzzle {number} could not be read: {error}" for number, error in errors]
        return replace(self, count=self.count + len(outcomes), losses=(*self.losses, *lost))


class Batch(NamedTuple):
    """Puzzles that are shown together, and where reading goes on."""

    outcomes: list[PuzzleOrError]
    pictures: dict[int, bytes]  # by page, as JPEG without metadata
    cursor: Cursor
    lists: Sequence[WordList] = ()  # in place of puzzles, if new grids are to be made and the file has none

    def followed_by(self, later: "Batch") -> "Batch":
        return Batch(self.outcomes + later.outcomes, self.pictures | later.pictures, later.cursor, later.lists)

    def noted(self) -> list[PuzzleOrError]:
        """Return the outcomes, each puzzle with notes on the file's other ones that could not be read so far."""
        notes = list(self.cursor.losses[:_NAMED_LOSSES])
        if more := len(self.cursor.losses) - len(notes):
            notes.append(f"Another {more:,} could not be read.")
        return [
            outcome.with_notes(*map(Note, notes)) if isinstance(outcome, Puzzle) else outcome
            for outcome in self.outcomes
        ]


def pictured_pages(outcomes: Sequence[PuzzleOrError]) -> set[int]:
    """Return the pages that are worth keeping: a list's photo, those that may be misread, or all of a short book."""
    is_short = len(outcomes) <= limits.PICTURED_PUZZLES.most
    pages = set()
    for puzzle in (outcome for outcome in outcomes if isinstance(outcome, Puzzle)):
        if puzzle.as_read.picture and (is_short or puzzle.as_read.picture.is_recognised or puzzle.as_read.doubts.cells):
            pages.add(puzzle.as_read.picture.page)
        if puzzle.as_read.list_picture:
            pages.add(LIST_PAGE)
    return pages


def parse_choice(text: str) -> int | None:
    """Return the number in `--puzzle N`, or None for `all`."""
    if text.strip().lower() == "all":
        return None
    if number := parse_count(text):
        return number
    raise PuzzleError("puzzle must be a whole number from 1 up, or all.")
