"""Files -> Puzzles or a PuzzleError. A long scan is read in parts, each of which can be a job of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from solver import limits
from solver.errors import PuzzleError, counted
from solver.model import Puzzle
from solver.notes import long_cell_note, with_doubt_notes
from solver.reading.pairing import paired, with_list
from solver.reading.readers import File
from solver.reading.source import Input, Source, as_source, blaming, check_encoding

if TYPE_CHECKING:
    from solver.reading.pdf.pages import Bookmark


class Part(NamedTuple):
    puzzles: list[Puzzle]
    pictures: dict[int, bytes]  # by page, as JPEG without metadata
    rest: "Book | None"
    left_out: tuple[str, ...] = ()  # a sentence for each page so far that passed a limit


Runner = Callable[[Callable[[], Part]], Part]


def _here(job: Callable[[], Part]) -> Part:
    return job()


@dataclass(frozen=True)
class Book:
    """What is still to be read of a puzzle's file, with its word list if that comes separately."""

    sources: tuple[Source, ...]
    page: int | None = None
    encoding: str | None = None
    chosen: int | None = None  # the puzzle that is asked for, from 1
    keep_pictures: bool = False
    count: int = 0  # of the puzzles read so far
    swapped: bool = False
    bookmark: "Bookmark | None" = None

    def parts(self, run: Runner = _here) -> Iterator[Part]:
        """Yield the parts in order, each read by `run`."""
        rest: Book | None = self
        while rest:
            yield (part := _next_part(rest, run))
            rest = part.rest

    def opening(self, run: Runner = _here) -> Part:
        """Return the parts as far as the chosen puzzle, or else the first, as one."""
        puzzles, pictures = list[Puzzle](), dict[int, bytes]()
        for part in self.parts(run):
            puzzles, pictures = puzzles + part.puzzles, pictures | part.pictures
            if len(puzzles) >= (self.chosen or 1):
                return Part(_noted(puzzles, part.left_out), pictures, part.rest)
        with blaming(self.sources[0].name):
            raise PuzzleError(f"there is no puzzle {self.chosen}: the file holds {counted(len(puzzles), 'puzzle')}.")

    def one(self, run: Runner = _here) -> Puzzle:
        """Return the chosen puzzle; or the first, with a note if there may be others."""
        puzzles, _, rest, _ = self.opening(run)
        puzzle = puzzles[(self.chosen or 1) - 1]
        if self.chosen or not (rest or puzzles[1:]):
            return puzzle
        holds = "may hold more puzzles on its other pages" if rest else f"holds {len(puzzles):,} puzzles"
        note = f"The file {holds}, and this is the first. Choose with --puzzle N, or take --puzzle all."
        return replace(puzzle, notes=(note, *puzzle.notes))

    def all(self, run: Runner = _here) -> list[Puzzle]:
        parts = list(self.parts(run))
        return _noted([puzzle for part in parts for puzzle in part.puzzles], parts[-1].left_out)


def read_puzzle(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> Puzzle:
    """Read a puzzle, and its word list if that comes separately. Of several in a file, return the first.

    Each is a `Path`, a `Source`, bytes, or a string that holds the text itself. `page` picks a page of a
    PDF, from 1. `encoding` is that of text that is not Unicode. Raises PuzzleError for bad input, and OSError
    for a path that cannot be opened.
    """
    return Book(_sources(puzzle, words), page, encoding).one()


def read_puzzles(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> list[Puzzle]:
    """Read every puzzle of a file, as `read_puzzle` does the first. Later ones keep a list of their own."""
    return Book(_sources(puzzle, words), page, encoding).all()


def parse_choice(text: str) -> int | None:
    """Return the number in `--puzzle N`, or None for `all`."""
    if text.strip().lower() != "all" and not (text.isdecimal() and len(text) < 10 and int(text)):
        raise PuzzleError("puzzle must be a whole number from 1 up, or all.")
    return int(text) if text.isdecimal() else None


def _sources(*inputs: Input | None) -> tuple[Source, ...]:
    return tuple(as_source(given) for given in inputs if given is not None)


def _next_part(book: Book, run: Runner) -> Part:
    """Return the next part, which is the same however many jobs a slow computer needs for it."""
    puzzles, pictures, rest, left_out = run(partial(_read_some, book))
    while rest and rest.bookmark and rest.bookmark.is_paused:
        more, more_pictures, rest, left_out = run(partial(_read_some, rest))
        puzzles, pictures = puzzles + more, pictures | more_pictures
    pictured = _pictured_pages(puzzles)
    return Part(puzzles, {page: jpeg for page, jpeg in pictures.items() if page in pictured}, rest, left_out)


def _noted(puzzles: list[Puzzle], notes: tuple[str, ...]) -> list[Puzzle]:
    return [replace(puzzle, notes=puzzle.notes + notes) for puzzle in puzzles]


def _pictured_pages(puzzles: list[Puzzle]) -> set[int]:
    are_few = len(puzzles) <= limits.PICTURED_PUZZLES.most
    return {
        puzzle.page
        for puzzle in puzzles
        if puzzle.places and ((puzzle.picture and puzzle.picture.is_recognised) or are_few)
    }


def _read_some(book: Book) -> Part:
    if book.encoding:
        check_encoding(book.encoding)
    files = [File(source, book.encoding) for source in book.sources]
    chosen, swapped = (book.chosen or 1) - 1 - book.count, book.swapped
    files[swapped].bookmark = book.bookmark
    if len(files) == 1:
        puzzles = [reading.puzzle for reading in files[0].readings(book.page)]
    elif book.bookmark:
        puzzles = with_list(files[swapped], files[not swapped], book.page, chosen, swapped)[1]
    else:
        puzzles, swapped = paired(files[0], files[1], book.page, chosen)
    file = files[swapped]
    puzzles = [
        with_doubt_notes(replace(one, notes=(*dict.fromkeys(one.notes), *long_cell_note(one)))) for one in puzzles
    ]
    pages = _pictured_pages(puzzles) if book.keep_pictures else set()
    pictures, mark = {page: file.picture(page) for page in pages}, file.bookmark
    if not mark:
        return Part(puzzles, pictures, None)
    rest = replace(book, count=book.count + len(puzzles), swapped=swapped, bookmark=mark)
    return Part(puzzles, pictures, rest if mark.done < mark.total else None, mark.left_out)
