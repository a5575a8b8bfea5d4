"""Files -> Puzzles, or a PuzzleError."""

from solver.model import Puzzle
from solver.reading.book import Request
from solver.reading.driver import read_one, read_whole, readable
from solver.reading.source import Input, as_source


def read_puzzle(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> Puzzle:
    """Read a puzzle, and its word list if that comes separately. Of several in a file, return the first.

    Each is a `Path`, a `Source`, bytes, or a string that holds the text itself. `page` picks a page of a
    PDF, from 1. `encoding` is that of text that is not Unicode. Raises PuzzleError for bad input, and OSError
    for a path that cannot be opened.
    """
    return read_one(_request(puzzle, words, page, encoding))


def read_puzzles(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> list[Puzzle]:
    """Read every puzzle of a file, as `read_puzzle` does the first.

    Later ones keep a list of their own. One that cannot be read is left out, and the others' notes name it.
    """
    return list(readable(read_whole(_request(puzzle, words, page, encoding))).values())


def _request(puzzle: Input, words: Input | None, page: int | None, encoding: str | None) -> Request:
    return Request(as_source(puzzle), None if words is None else as_source(words), page, encoding)
