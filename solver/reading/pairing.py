"""Pairs a puzzle's file with a word list's, in whichever order they were meant."""

from dataclasses import replace

from solver.errors import PuzzleError, counted
from solver.model import Puzzle
from solver.notes import prefixed
from solver.reading.readers import File
from solver.reading.results import Reading
from solver.reading.text.evidence import Evidence
from solver.reading.text.grid.damage import DamagedGrid
from solver.reading.text.grid.locate import WIDER_THAN_WORDS
from solver.reading.text.grid.shape import witness

_SWAPPED = "The puzzle and the word list were given the wrong way round, and were swapped."
_OWN_LIST = "This puzzle has a word list of its own, so the separate one was not used for it."


def paired(file: File, words: File, page: int | None, chosen: int) -> tuple[list[Puzzle], bool]:
    """Return the puzzles with the list, and whether the files were changed over, as was clearly meant."""
    try:
        readings, puzzles = with_list(file, words, page, chosen)
    except PuzzleError as error:
        error.__traceback__ = None  # it holds every line of the file
        is_grid = error.part == "words" or (isinstance(error, DamagedGrid) and error.is_plain)
        if (swapped := _swapped(file, words, page, chosen, 0, is_grid)) is None:
            raise
        return swapped, True
    could_be_list = readings and readings[0].could_be_list and puzzles[0].grid.cols < WIDER_THAN_WORDS
    is_unsure = could_be_list and (share := _share_found(puzzles[0])) < 0.5
    swapped = _swapped(file, words, page, chosen, share, is_grid=False) if is_unsure else None
    return (puzzles, False) if swapped is None else (swapped, True)


def with_list(
    file: File, words: File, page: int | None, chosen: int, swapped: bool = False
) -> tuple[list[Reading], list[Puzzle]]:
    """Return the file's readings and puzzles. The list goes to the one at index `chosen`, and to those with none."""
    readings = list(file.readings(page, words.clues()))
    if swapped and readings and readings[0].puzzle.grid.rows == 1:
        raise PuzzleError("any one word would pass for a single row.")
    if len(readings) == 1 and (error := readings[0].extra_row):
        error.file = file.name or None
        raise error
    puzzles = [
        _listed(reading, words)
        if index == chosen or not reading.puzzle.words
        else replace(reading.puzzle, notes=(*reading.puzzle.notes, _OWN_LIST), default_format="listing")
        for index, reading in enumerate(readings)
    ]
    return readings, [replace(one, notes=(_SWAPPED,) * swapped + one.notes, swapped=swapped) for one in puzzles]


def _swapped(
    file: File, words: File, page: int | None, chosen: int, to_beat: float, is_grid: bool
) -> list[Puzzle] | None:
    """Return the puzzles of the file that came as the list. If that is a damaged grid, it takes the blame."""
    try:
        readings, puzzles = with_list(words, file, page, chosen, swapped=True)
    except DamagedGrid as error:
        holds_words = bool(error.rows) and witness(error.rows).share(file.clues()) > max(0.3, to_beat)
        if not is_grid and (holds_words or (error.is_plain and not to_beat)):
            error.part = "words"
            raise
        return None
    except PuzzleError:
        return None
    if not puzzles:  # a scan whose puzzles come on later pages
        return None if is_grid else puzzles
    share = _share_found(puzzles[0])
    is_better = share > 0.5 if readings[0].could_be_list else share >= 2 * to_beat
    return puzzles if is_better else None


def _share_found(puzzle: Puzzle) -> float:
    return Evidence(puzzle.grid).share(puzzle.words)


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
        doubts=puzzle.doubts._replace(words=listed.doubtful_words, list=listed.doubtful_list),
    )
