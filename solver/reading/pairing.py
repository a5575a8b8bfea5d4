"""Pairs a puzzle's file with a word list's, in whichever order they were meant."""

from dataclasses import replace
from typing import NamedTuple

from solver.errors import PuzzleError, counted
from solver.model import Puzzle
from solver.notes import Note, prefixed
from solver.reading.readers import File
from solver.reading.results import Reading, Readings, Task
from solver.reading.text.evidence import Evidence
from solver.reading.text.grid.damage import DamagedGrid
from solver.reading.text.grid.locate import WIDER_THAN_WORDS
from solver.reading.text.grid.shape import witness

_SWAPPED = "The puzzle and the word list were given the wrong way round, and were swapped."
_OWN_LIST = "This puzzle has a word list of its own, so the separate one was not used for it."


class Pair(NamedTuple):
    grid_file: File
    list_file: File | None
    is_swapped: bool = False

    def swapped(self) -> "Pair":
        """Return the files the other way round, if there are two."""
        return Pair(self.list_file, self.grid_file, not self.is_swapped) if self.list_file else self

    def read(self, task: Task, chosen: int) -> Readings:
        """Return the puzzles. A separate list goes to the one at index `chosen`, and to any that has none."""
        if not self.list_file:
            return self.grid_file.readings(task)
        readings = self.grid_file.readings(task._replace(clues=self.list_file.clues()))
        self._check(readings)
        outcomes = list(readings.outcomes)
        for index, outcome in enumerate(outcomes):
            if isinstance(outcome, Reading):
                puzzle = _with_list(outcome, self.list_file, is_chosen=index == chosen)
                if self.is_swapped:
                    puzzle = replace(puzzle, notes=(_SWAPPED, *puzzle.notes))
                outcomes[index] = replace(outcome, puzzle=puzzle)
        return readings._replace(outcomes=outcomes)

    def _check(self, readings: Readings) -> None:
        """Refuse what only passed for a puzzle because its words might have been in the same file."""
        first = readings.first
        if first and self.is_swapped and first.puzzle.grid.rows == 1:
            raise PuzzleError("any one word would pass for a single row.")
        if first and first.extra_row and len(readings.outcomes) == 1:
            first.extra_row.file = self.grid_file.name or None
            raise first.extra_row


def settled(given: Pair, task: Task, chosen: int) -> tuple[Pair, Readings]:
    """Return the files in the order that was clearly meant, and their first puzzles."""
    if not given.list_file:
        return given, given.read(task, chosen)
    try:
        readings = given.read(task, chosen)
    except PuzzleError as error:
        error.__traceback__ = None  # it holds every line of the file
        is_grid = error.part == "words" or (isinstance(error, DamagedGrid) and error.is_plain)
        if swapped := _if_better(given.swapped(), task, chosen, to_beat=0, other_is_grid=is_grid):
            return given.swapped(), swapped
        raise
    first = readings.first
    if first and first.could_be_list and first.puzzle.grid.cols < WIDER_THAN_WORDS:
        share = _share_found(first.puzzle)
        if share < 0.5 and (swapped := _if_better(given.swapped(), task, chosen, to_beat=share, other_is_grid=False)):
            return given.swapped(), swapped
    return given, readings


def _if_better(swapped: Pair, task: Task, chosen: int, to_beat: float, other_is_grid: bool) -> Readings | None:
    """Return the puzzles of the swapped files, if a far larger share of the words than `to_beat` is found so.

    `other_is_grid` says that the file which came as the puzzle surely is one.
    """
    try:
        readings = swapped.read(task, chosen)
    except DamagedGrid as error:
        if not other_is_grid and _was_meant_as_grid(error, swapped, to_beat):
            error.part = "words"
            raise
        return None
    except PuzzleError:
        return None
    first = readings.first
    if not first:  # a scan whose puzzles come on later pages
        return None if other_is_grid else readings
    share = _share_found(first.puzzle)
    is_better = share > 0.5 if first.could_be_list else share >= 2 * to_beat
    return readings if is_better else None


def _was_meant_as_grid(error: DamagedGrid, swapped: Pair, to_beat: float) -> bool:
    """Return whether damaged rows hold the other file's words, or look like no list while the other holds none."""
    if error.is_plain and not to_beat:
        return True
    if not error.rows or not swapped.list_file:
        return False
    return witness(error.rows).share(swapped.list_file.clues()) > max(0.3, to_beat)


def _share_found(puzzle: Puzzle) -> float:
    return Evidence(puzzle.grid).share(puzzle.words)


def _with_list(reading: Reading, list_file: File, is_chosen: bool) -> Puzzle:
    puzzle = replace(reading.puzzle, default_format="listing")
    if puzzle.words and not is_chosen:
        return puzzle.with_notes(_OWN_LIST)
    listed = list_file.word_list(reading)
    notes = [prefixed(note, list_file.name or "Word list") for note in listed.notes]
    if puzzle.words:
        notes.append(Note(f"The separate word list replaces the {counted(len(puzzle.words), 'word')} in the puzzle."))
    return listed._replace(notes=tuple(notes)).given_to(puzzle)
