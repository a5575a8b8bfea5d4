"""Files -> Puzzles or a PuzzleError. This module pairs a puzzle's file with a word list's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from solver.errors import PuzzleError, counted
from solver.model import Puzzle
from solver.notes import prefixed, with_doubt_note
from solver.reading.documents.files import File
from solver.reading.evidence import Evidence
from solver.reading.grid.damage import DamagedGrid
from solver.reading.grid.locate import WIDER_THAN_WORDS
from solver.reading.grid.shape import witness
from solver.reading.results import Reading
from solver.reading.source import Input, as_source, check_encoding

_SWAPPED = "The puzzle and the word list were given the wrong way round, and were swapped."


def read_puzzle(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> Puzzle:
    """Read a puzzle, and its word list if that comes separately. Of several in a file, return the first.

    Each is a `Path`, a `Source`, bytes, or a string that holds the text itself. `page` picks a page of a
    PDF, from 1. `encoding` is that of text that is not Unicode. Raises PuzzleError for bad input, and OSError
    for a path that cannot be opened.
    """
    first, *others = each_puzzle(puzzle, words, page=page, encoding=encoding)
    note = f"The file holds {len(others) + 1:,} puzzles, and this is the first."
    return replace(first, notes=(note, *first.notes)) if others else first


def each_puzzle(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> Iterator[Puzzle]:
    """Yield every puzzle of the file."""
    if encoding:
        check_encoding(encoding)
    file = File(as_source(puzzle), encoding)
    own = (reading.puzzle for reading in file.readings(page))
    puzzles = own if words is None else _paired(file, File(as_source(words), encoding), page)
    return (with_doubt_note(replace(one, notes=tuple(dict.fromkeys(one.notes)))) for one in puzzles)


def _paired(file: File, words: File, page: int | None) -> Iterator[Puzzle]:
    """Return the puzzles with the list, or with the files changed over if that is clearly what was meant."""
    try:
        reading, puzzles = _with_list(file, words, page)
        first = next(puzzles)
    except PuzzleError as error:
        error.__traceback__ = None  # it holds every line of the file
        is_grid = error.part == "words" or (isinstance(error, DamagedGrid) and error.is_plain)
        if swapped := _swapped(file, words, page, 0, is_grid):
            return swapped
        raise
    could_be_list = reading.could_be_list and first.grid.cols < WIDER_THAN_WORDS
    if could_be_list and (share := Evidence(first.grid).share(first.words)) < 0.5:
        return _swapped(file, words, page, share, is_grid=False) or chain([first], puzzles)
    return chain([first], puzzles)


def _swapped(file: File, words: File, page: int | None, to_beat: float, is_grid: bool) -> Iterator[Puzzle] | None:
    """Return the puzzles of the file that came as the list. If that is a damaged grid, it takes the blame."""
    try:
        reading, puzzles = _with_list(words, file, page)
        if reading.puzzle.grid.rows == 1:  # any one word would pass for a single row
            return None
        first = next(puzzles)
    except DamagedGrid as error:
        holds_words = bool(error.rows) and witness(error.rows).share(file.clues()) > max(0.3, to_beat)
        if not is_grid and (holds_words or (error.is_plain and not to_beat)):
            error.part = "words"
            raise
        return None
    except PuzzleError:
        return None
    share = Evidence(first.grid).share(first.words)
    if not (share > 0.5 if reading.could_be_list else share >= 2 * to_beat):
        return None
    return (replace(one, notes=(_SWAPPED, *one.notes), swapped=True) for one in chain([first], puzzles))


def _with_list(file: File, words: File, page: int | None) -> tuple[Reading, Iterator[Puzzle]]:
    """Return the file's first reading, and its puzzles with the separate list."""
    readings = file.readings(page, words.clues())
    first = next(readings)
    if error := first.extra_row:
        error.file = file.name or None
        raise error
    return first, (_listed(reading, words) for reading in chain([first], readings))


def _listed(reading: Reading, words: File) -> Puzzle:
    puzzle, listed = reading.puzzle, words.word_list(reading)
    notes = [*puzzle.notes, *(prefixed(note, words.name or "Word list") for note in listed.notes)]
    if puzzle.words:
        notes.append(f"The separate word list replaces the {counted(len(puzzle.words), 'word')} in the puzzle.")
    return replace(
        puzzle,
        words=listed.words,
        title=puzzle.title or listed.title,
        notes=tuple(notes),
        default_format="listing",
        doubtful_words=listed.doubtful_words,
        doubtful_list=listed.doubtful_list,
    )
