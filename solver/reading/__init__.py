"""bytes -> Puzzle or PuzzleError. This module picks each file's reader and pairs the two files."""

from contextlib import suppress
from dataclasses import replace

from solver import limits
from solver.errors import PuzzleError, counted
from solver.model import Grid, Puzzle
from solver.notes import prefixed, with_doubt_note
from solver.reading.blocks import WIDER_THAN_WORDS
from solver.reading.decoding import READABLE_PICTURES, decode, picture_type
from solver.reading.evidence import Evidence
from solver.reading.json_layout import is_json, read_json, read_json_words
from solver.reading.layout import read_layout
from solver.reading.reference import read_rectangle, read_reference
from solver.reading.source import Input, Reading, Source, WordList, as_source, blaming
from solver.reading.word_list import read_words


def read_puzzle(puzzle: Input, words: Input | None = None, *, page: int | None = None) -> Puzzle:
    """Read a puzzle, and its word list if that comes separately.

    Each is a `Path`, a `Source`, bytes, or a string that holds the text itself. `page` picks a page of a
    PDF, from 1. Raises PuzzleError for bad input, and OSError for a path that cannot be opened.
    """
    if words is None:
        return _as_puzzle(_read_grid_file(as_source(puzzle), page, alone=True), "report")
    first, second = as_source(puzzle), as_source(words)
    try:
        reading = _with_list(_read_grid_file(first, page, alone=False), second)
    except PuzzleError:
        if not (swapped := _read_swapped(first, second, page, to_beat=0)):
            raise
        return swapped
    if reading.could_be_list and reading.grid.cols < WIDER_THAN_WORDS and (share := _share_found(reading)) < 0.5:
        return _read_swapped(first, second, page, to_beat=share) or _as_puzzle(reading, "listing")
    return _as_puzzle(reading, "listing")


def read_word_list(source: Source, grid: Grid) -> WordList:
    with blaming(source.name, "words"):
        text, notes = decode(source.data)
        words = read_json_words(text) if is_json(text) else read_words(text, Evidence(grid))
        if not words.words:
            raise PuzzleError("the word list holds no words.")
    return words._replace(notes=notes + words.notes)


def _as_puzzle(reading: Reading, default_format: str) -> Puzzle:
    notes = tuple(dict.fromkeys(reading.notes))
    puzzle = Puzzle(reading.grid, reading.words, reading.title, notes, default_format, (), reading.doubts, reading.page)
    return with_doubt_note(puzzle)


def _read_grid_file(source: Source, page: int | None, alone: bool) -> Reading:
    with blaming(source.name):
        limits.FILE_BYTES.check(len(source.data), "the file has")
        if kind := picture_type(source.data):
            return _read_picture(source.data, kind, page, alone)
        text, notes = decode(source.data)
        if is_json(text):
            reading = read_json(text)
        else:
            reading = read_reference(text, alone) or read_rectangle(text) or read_layout(text, alone)
    return replace(reading, notes=notes + reading.notes)


def _read_picture(data: bytes, kind: str, page: int | None, alone: bool) -> Reading:
    if kind not in READABLE_PICTURES:
        raise PuzzleError(f"{kind} pictures cannot be read. Save it as PNG, JPEG, WebP or PDF.")
    try:
        from solver.reading.pictures import read_picture
    except ImportError as error:
        advice = 'In the folder of the Wordsearch source, run: pip install ".[scan]"'
        raise PuzzleError(f'reading a {kind} file needs the extra "scan" ({error}). {advice}') from None
    return read_picture(data, kind, page, alone)


def _with_list(reading: Reading, words: Source) -> Reading:
    listed = read_word_list(words, reading.grid)
    notes = [*reading.notes, *(prefixed(note, words.name or "Word list") for note in listed.notes)]
    if reading.words:
        notes.append(f"The separate word list replaces the {counted(len(reading.words), 'word')} in the puzzle.")
    return replace(reading, words=listed.words, title=reading.title or listed.title, notes=tuple(notes))


def _read_swapped(puzzle: Source, words: Source, page: int | None, to_beat: float) -> Puzzle | None:
    """Return the puzzle with the files changed over, if that is clearly what was meant."""
    with suppress(PuzzleError):
        reading = _read_grid_file(words, page, alone=False)
        if reading.grid.rows == 1:  # any one word would pass for that
            return None
        reading = _with_list(reading, puzzle)
        share = _share_found(reading)
        if share > 0.5 if reading.could_be_list else share >= 2 * to_beat:
            note = "The puzzle and the word list were given the wrong way round, and were swapped."
            return replace(_as_puzzle(replace(reading, notes=(note, *reading.notes)), "listing"), swapped=True)
    return None


def _share_found(reading: Reading) -> float:
    return Evidence(reading.grid).share(reading.words)
