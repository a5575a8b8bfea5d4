"""Pairs a puzzle's file with a word list's, in whichever order they were meant."""

from dataclasses import replace
from typing import NamedTuple

from solver.errors import PuzzleError, UnreadPage, counted
from solver.model import Puzzle
from solver.notes import Note
from solver.reading.evidence import Evidence
from solver.reading.readers import File
from solver.reading.request import LIST_PAGE
from solver.reading.results import Outcomes, Reading, first_reading
from solver.reading.text.grid.damage import DamagedGrid
from solver.reading.text.grid.locate import WIDER_THAN_WORDS
from solver.reading.text.grid.shape import witness

_FAR_MORE = 2  # times as many words must be found the other way round
_SWAPPED = Note("The puzzle and the word list were given the wrong way round, and were swapped.")
_OWN_LIST = Note("This puzzle has a word list of its own, so the separate one was not used for it.")


class Pair(NamedTuple):
    grid_file: File
    list_file: File | None
    is_swapped: bool = False

    def swapped(self) -> "Pair":
        """Return the files the other way round, if there are two."""
        return Pair(self.list_file, self.grid_file, not self.is_swapped) if self.list_file else self

    def read(self, list_index: int | None) -> Outcomes:
        """Return the puzzles. A separate list goes to the one at `list_index`, and to any that has none."""
        if not self.list_file:
            return self.grid_file.readings(None)
        outcomes = list(self.grid_file.readings(self.list_file.word_sample()))
        self._check(outcomes)
        for index, outcome in enumerate(outcomes):
            if isinstance(outcome, UnreadPage) and index == list_index:  # it may have held no puzzle
                list_index = index + 1
            elif isinstance(outcome, Reading):
                puzzle = _with_list(outcome.puzzle, self.list_file, replaces_own=index == list_index)
                if self.is_swapped:
                    puzzle = replace(puzzle, noted=(_SWAPPED, *puzzle.noted))
                outcomes[index] = replace(outcome, puzzle=puzzle)
        return outcomes

    def picture(self, page: int) -> bytes | None:
        """Return a page of the grid's file, or the list's photo, as a JPEG without metadata."""
        if self.list_file and page == LIST_PAGE:
            return self.list_file.picture(1)
        return self.grid_file.picture(page)

    def _check(self, outcomes: Outcomes) -> None:
        """Refuse what only passed for a puzzle because its words might have been in the same file."""
        first = first_reading(outcomes)
        if first and self.is_swapped and first.puzzle.grid.rows == 1:
            raise PuzzleError("any one word would pass for a single row.")
        if first and first.extra_row and len(outcomes) == 1:
            first.extra_row.file = self.grid_file.name or None
            raise first.extra_row


class _Rival(NamedTuple):
    """How the files fared in the order that they came in."""

    share: float  # of the words that were found; 0 if they were refused
    has_grid: bool  # the file that came as the puzzle surely is one


def settled(given: Pair, list_index: int | None) -> tuple[Pair, Outcomes]:
    """Return the files in the order that was clearly meant, and their first puzzles.

    The other order is tried if the given one is refused, or if its grid may be a list and holds few of the words.
    """
    if not given.list_file:
        return given, given.read(list_index)
    other = given.swapped()
    try:
        outcomes = given.read(list_index)
    except PuzzleError as error:
        error.__traceback__ = None  # it holds every line of the file
        has_grid = error.part == "words" or (isinstance(error, DamagedGrid) and error.is_plain)
        if better := _if_better(other, list_index, _Rival(share=0, has_grid=has_grid)):
            return other, better
        raise
    first = first_reading(outcomes)
    if first and first.could_be_list and first.puzzle.grid.cols < WIDER_THAN_WORDS:
        evidence, words = Evidence(first.puzzle.grid), first.puzzle.words
        rival = _Rival(evidence.share(words), has_grid=False)
        if not evidence.holds_most(words) and (better := _if_better(other, list_index, rival)):
            return other, better
    return given, outcomes


def _if_better(swapped: Pair, list_index: int | None, rival: _Rival) -> Outcomes | None:
    """Return the swapped files' puzzles if they are far better. Raise their error if it is that of the meant grid."""
    try:
        outcomes = swapped.read(list_index)
    except DamagedGrid as error:
        if _was_meant_as_grid(error, swapped, rival):
            error.part = "words"
            raise
        return None
    except PuzzleError:
        return None
    first = first_reading(outcomes)
    if not first:  # a scan whose puzzles come on later pages
        return None if rival.has_grid else outcomes
    evidence, words = Evidence(first.puzzle.grid), first.puzzle.words
    is_better = evidence.holds_most(words) if first.could_be_list else evidence.share(words) >= _FAR_MORE * rival.share
    return outcomes if is_better else None


def _was_meant_as_grid(error: DamagedGrid, swapped: Pair, rival: _Rival) -> bool:
    """Return whether damaged rows hold the other file's words, or look like no list while the other holds none."""
    if rival.has_grid or not error.rows or not swapped.list_file:
        return False
    if error.is_plain and rival.share == 0:
        return True
    evidence, words = witness(error.rows), swapped.list_file.word_sample()
    return evidence.holds_some(words) and evidence.share(words) > rival.share


def _with_list(given: Puzzle, list_file: File, replaces_own: bool) -> Puzzle:
    # The listing counts from 0, but whoever looks at a picture counts from 1.
    origin = 1 if given.as_read.picture or list_file.is_picture else 0
    puzzle = given.shown_with(default_format="listing", origin=origin)
    if puzzle.words and not replaces_own:
        return puzzle.with_notes(_OWN_LIST)
    listed = list_file.word_list(given)
    notes = [note._replace(text=f"{list_file.name or 'Word list'}: {note.text}") for note in listed.notes]
    if puzzle.words:
        notes.append(Note(f"The separate word list replaces the {counted(len(puzzle.words), 'word')} in the puzzle."))
    if list_file.is_picture:
        puzzle = puzzle.read_with(list_picture=listed.picture)
    return listed._replace(notes=tuple(notes)).given_to(puzzle)
