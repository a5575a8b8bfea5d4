"""Reads the one file from which a new grid is to be made. It may be a puzzle, or only a word list."""

from collections.abc import Sequence

from solver import dictionary
from solver.cells import EMPTY
from solver.grid import Grid
from solver.model import Puzzle
from solver.reading.evidence import Evidence
from solver.reading.readers import File
from solver.reading.results import Outcomes, Reading, first_reading
from solver.reading.text.grid.damage import DamagedGrid, NoGrid

_TELLING_LETTERS = 5


def puzzles_or_list(file: File) -> Outcomes:
    """Return the file's puzzles, or its words with a blank grid. Words of one length may pass for rows."""
    try:
        outcomes = file.readings(None)
    except NoGrid:
        return _only_list(file)
    except DamagedGrid as error:
        if error.is_plain or not _may_be_words([row.line.text for row in error.rows]):
            raise
        return _only_list(file)
    first = first_reading(outcomes)
    if not (first and first.could_be_list) or Evidence(first.puzzle.grid).holds_list(first.puzzle.words):
        return outcomes
    return _only_list(file) if _may_be_words(list(first.puzzle.grid.lines())) else outcomes


def _may_be_words(rows: Sequence[str]) -> bool:
    """Words can be told from rows only if they are of some length, and in Latin letters."""
    if max(map(len, rows), default=0) < _TELLING_LETTERS:
        return True
    has_latin = any(character.isascii() and character.isalpha() for row in rows for character in row)
    return not has_latin or dictionary.could_be_words(rows)


def _only_list(file: File) -> Outcomes:
    blank = Puzzle(Grid([EMPTY]))
    return [Reading(file.word_list(blank).given_to(blank))]
