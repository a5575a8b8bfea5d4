"""What a key says beneath its grid, and what the teacher must know before handing out a sheet."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from solver.errors import PuzzleError, counted, quoted
from solver.model import COMPASS, direction_names
from solver.notes import missing_parts
from solver.solution import Solution

_NAMED = 5  # where there is room for only a few words


def key_remarks(solution: Solution, is_small: bool) -> list[str]:
    """Return the sentences without which the key would claim too much, and any hidden message."""
    puzzle, missing = solution.puzzle, solution.not_found
    remarks = []
    if missing:
        remarks.append(f"Not found{puzzle.extent_remark}: {_some(missing) if is_small else ', '.join(missing)}.")
    return [*remarks, *reading_doubts(solution), *_narrowings(solution), *_message(solution)]


def sheet_warnings(solution: Solution) -> list[str]:
    """Return what makes the sheet unfit to hand out. The sheet itself does not say so."""
    puzzle, missing = solution.puzzle, solution.not_found
    warnings = []
    if puzzle.words and missing:
        words = counted(len(missing), "word")
        warnings.append(f"The sheet asks for {words} that cannot be found{puzzle.extent_remark}: {_some(missing)}.")
    with suppress(PuzzleError):  # what is too large to check is refused by the limits of paper
        serious = Counter(fault.kind for fault in solution.faults if not fault.is_mild)
        if serious["rude"]:
            warnings.append(f"The grid spells {counted(serious['rude'], 'rude word')}.")
        if serious["rude entry"]:
            warnings.append(f"The list has {counted(serious['rude entry'], 'word')} that may be taken as rude.")
    return warnings


def reading_doubts(solution: Solution) -> list[str]:
    """Return how the printed puzzle may differ from the user's own."""
    puzzle, doubts = solution.puzzle, solution.puzzle.doubts
    remarks = [missing_parts(doubts.grid)] if doubts.grid else []
    if doubts.cells or doubts.words:
        remarks.append("Some letters may be misread.")
    if doubts.list:
        remarks.append("Part of the word list may be unread.")
    if puzzle.possible_words:
        remarks.append(f"Some text was left out that may belong in the list: {_some(puzzle.possible_words)}.")
    return remarks


def _narrowings(solution: Solution) -> list[str]:
    options, remarks = solution.options, []
    if not solution.puzzle.words:
        remarks.append("There is no word list, so these are words of the dictionary.")
    elif len(solution.words) < len(solution.puzzle.words):
        remarks.append(f"Words shorter than {options.min_length} letters were skipped.")
    if len(options.directions) < len(COMPASS):
        remarks.append(f"Only these directions were searched: {direction_names(options.directions)}.")
    if options.first:
        remarks.append("Each word is marked only once.")
    elif solution.ignored:
        remarks.append(f"A second copy is not marked: {_some([hit.word for hit in solution.ignored])}.")
    return remarks


def _message(solution: Solution) -> list[str]:
    return [f"Leftover letters: {solution.leftover}"] if solution.may_have_message else []


def _some(words: Sequence[str]) -> str:
    shown = ", ".join(map(quoted, words[:_NAMED]))
    return f"{shown} and {len(words) - _NAMED:,} more" if len(words) > _NAMED else shown
