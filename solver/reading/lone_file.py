"""Reads the one file from which new grids are to be made. It is a puzzle only if its grid holds most of its words."""

from solver.cells import EMPTY
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.reading.evidence import Evidence, tokens
from solver.reading.readers import File
from solver.reading.results import Outcomes, Reading, WordList
from solver.reading.text.grid.damage import DamagedGrid, NoGrid
from solver.reading.text.grid.shape import witness

_PLAIN_GRID = 5  # rows and columns of spaced letters, which no list looks like


def puzzles_or_lists(file: File) -> tuple[Outcomes, list[WordList]]:
    """Return the file's puzzles, or else its lists. Words of one length may pass for rows."""
    try:
        outcomes = file.readings(None)
    except DamagedGrid as error:
        if _is_damaged_puzzle(error, file):
            raise
    except NoGrid:
        pass
    else:
        if file.cursor.is_unfinished or any(_is_puzzle(one) for one in outcomes if isinstance(one, Reading)):
            return outcomes, []
    if not (lists := file.bare_lists()):
        raise PuzzleError("the file holds no words.")
    return [], lists


def _is_puzzle(reading: Reading) -> bool:
    puzzle, evidence = reading.puzzle, Evidence(reading.puzzle.grid)
    if reading.could_be_list:
        has_names = any(map(str.istitle, puzzle.grid.lines()))  # a grid's rows are in one case
        others = [*puzzle.words, *puzzle.possible_words]
        return not has_names and evidence.holds_most(others) and evidence.holds_list(puzzle.words)
    is_plain = min(puzzle.grid.rows, puzzle.grid.cols) >= _PLAIN_GRID and not puzzle.grid.has_long_cells
    return puzzle.as_read.is_reference or is_plain or evidence.holds_most(puzzle.words)


def _is_damaged_puzzle(error: DamagedGrid, file: File) -> bool:
    if error.size or not error.rows:
        return bool(error.size)
    texts, width = file.word_sample(), error.rows[0].width
    if error.is_plain:
        rows, evidence = tokens([row.line.text for row in error.rows]), witness(error.rows)
    else:  # the rows beyond the damage count too
        rows = [text for text in texts if abs(len(text) - width) <= 1 and not text.istitle()]
        evidence = Evidence(Grid([row[:width].ljust(width, EMPTY) for row in rows] or [EMPTY]))
    words = sorted(set(texts) - set(rows))
    return evidence.holds_most(words) and evidence.holds_list(words)
