"""A document's Lines -> its puzzles or its error, and whether it is worth looking further for the grid or the list."""

from dataclasses import replace
from typing import NamedTuple

from solver.errors import PuzzleError, quoted
from solver.notes import Note
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.results import ListSample, Outcomes, Reading
from solver.reading.text.grid.damage import DamagedGrid, NoGrid
from solver.reading.text.layout import read_layout
from solver.reading.text.transcript import transcript

_FEWEST_ROWS = 3  # of a grid that is surely one though it has no words
_FEWEST_WORDLIKE_ROWS = 6  # a list seldom has so many words of one length together


class Attempt(NamedTuple):
    result: Outcomes | PuzzleError
    has_grid: bool  # surely, though it may be damaged
    has_list: bool = False

    def readings(self, *notes: Note) -> Outcomes:
        """Return the puzzles with these notes, or raise the error."""
        if isinstance(self.result, PuzzleError):
            raise self.result
        return [
            replace(outcome, puzzle=outcome.puzzle.with_notes(*notes)) if isinstance(outcome, Reading) else outcome
            for outcome in self.result
        ]


def attempt(lines: list[Line], list_sample: ListSample) -> Attempt:
    try:
        outcomes = read_layout(lines, list_sample or ())
    except PuzzleError as error:
        _explain([error], lines)
        is_grid = error.is_plain if isinstance(error, DamagedGrid) else not isinstance(error, NoGrid)
        return Attempt(error, has_grid=is_grid)
    errors = [outcome.extra_row if isinstance(outcome, Reading) else outcome for outcome in outcomes]
    _explain([error for error in errors if error], lines)
    puzzles = [outcome for outcome in outcomes if isinstance(outcome, Reading)]
    has_list = any(Evidence(each.puzzle.grid).holds_list(list_sample or each.puzzle.words) for each in puzzles)
    return Attempt(outcomes, has_list or any(map(_looks_like_grid, puzzles)), has_list)


def _looks_like_grid(reading: Reading) -> bool:
    return reading.puzzle.grid.rows >= (_FEWEST_WORDLIKE_ROWS if reading.could_be_list else _FEWEST_ROWS)


def _explain(errors: list[PuzzleError], lines: list[Line]) -> None:
    """A document shows no line numbers, so its errors quote their line, and bring the text that they count in."""
    if not errors:
        return
    texts, whole = {line.number: line.text for line in lines}, transcript(lines)
    for error in errors:
        if error.line in texts:
            error.cause += f" It reads {quoted(texts[error.line])}."
        if isinstance(error, NoGrid):
            error.cause += " If the grid is a drawing, or is made by a script, give a PDF or a screenshot."
        else:
            error.text = whole
