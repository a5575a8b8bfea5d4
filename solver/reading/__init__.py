"""Files -> Puzzles, or a PuzzleError."""

from solver.model import Puzzle
from solver.reading.assemble import list_of, typed_word, unique_words
from solver.reading.assemble.looks import are_clues, is_instruction
from solver.reading.assemble.title import given_title
from solver.reading.bare import as_one, list_in, lists_in, lists_text, shared_instruction, typed_list
from solver.reading.cut_off import parts_by_list
from solver.reading.readers import load_recogniser
from solver.reading.request import LIST_PAGE, Batch, Cursor, PuzzleOrError, Request, parse_choice
from solver.reading.results import WordList
from solver.reading.run import (
    Job,
    Runner,
    batches,
    chosen_puzzle,
    chosen_puzzles,
    read_one,
    read_opening,
    read_whole,
    readable,
    run_here,
    shown_number,
)
from solver.reading.source import (
    Input,
    Kind,
    Source,
    as_source,
    blaming,
    check_encoding,
    decode,
    file_source,
    kind_of,
    plain_text,
    typed_source,
)
from solver.reading.text.grid import exact_grid
from solver.reading.text.grid.damage import OnlyWords
from solver.reading.text.plain import split_lines

__all__ = [
    "LIST_PAGE",
    "Batch",
    "Cursor",
    "Job",
    "Kind",
    "OnlyWords",
    "PuzzleOrError",
    "Request",
    "Runner",
    "Source",
    "WordList",
    "are_clues",
    "as_one",
    "as_source",
    "batches",
    "blaming",
    "check_encoding",
    "chosen_puzzle",
    "chosen_puzzles",
    "decode",
    "exact_grid",
    "file_source",
    "given_title",
    "is_instruction",
    "kind_of",
    "list_in",
    "list_of",
    "lists_in_text",
    "lists_text",
    "load_recogniser",
    "parse_choice",
    "parts_by_list",
    "plain_text",
    "read_one",
    "read_opening",
    "read_puzzle",
    "read_puzzles",
    "read_whole",
    "readable",
    "run_here",
    "shared_instruction",
    "shown_number",
    "split_lines",
    "typed_list",
    "typed_source",
    "typed_word",
    "unique_words",
]


def read_puzzle(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> Puzzle:
    """Read a puzzle, and its word list if that comes separately. Of several in a file, return the first.

    Each is a `Path`, a `Source`, bytes, a string that holds the text itself, or a list of rows or of words. `page`
    picks a page of a PDF, from 1. `encoding` is that of text that is not Unicode. Raises PuzzleError for bad input,
    and OSError for a path that cannot be opened.
    """
    return read_one(_request(puzzle, words, page, encoding))


def read_puzzles(
    puzzle: Input, words: Input | None = None, *, page: int | None = None, encoding: str | None = None
) -> list[Puzzle]:
    """Read every puzzle of a file, as `read_puzzle` does the first.

    Later ones keep a list of their own. One that cannot be read is left out, and the others' notes name it.
    """
    return list(readable(read_whole(_request(puzzle, words, page, encoding))).values())


def lists_in_text(text: str) -> list[WordList]:
    """Return the lists in a text that `lists_text` wrote, or a user typed. Only a `#` marks a title."""
    return lists_in(split_lines(plain_text(text)), may_guess=False)


def _request(puzzle: Input, words: Input | None, page: int | None, encoding: str | None) -> Request:
    return Request(as_source(puzzle), None if words is None else as_source(words), page, encoding)
