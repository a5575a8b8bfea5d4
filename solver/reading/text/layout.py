"""Lines -> Readings: finds the grids, and gives each the text that belongs to it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from solver.cells import is_letter
from solver.errors import PuzzleError
from solver.model import Puzzle
from solver.reading.results import Reading
from solver.reading.text.evidence import tokens
from solver.reading.text.flanks import texts_around
from solver.reading.text.grid import find_grids
from solver.reading.text.grid.abreast import one_after_another
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.lines import Line, casing
from solver.reading.text.table import Flank, without_flanks
from solver.reading.text.words import read_around
from solver.reading.text.words.blocks import Side

_CHANCE_LETTERS = 3  # a word so short may be in either grid by chance
_OWN_LIST_SHARE = 0.6  # of a list's words that are in a grid, if that is surely its own


def read_layout(lines: list[Line], list_clues: Sequence[str] = (), title: str = "") -> list[Reading | PuzzleError]:
    """Return the puzzles in order. A damaged one is its error, and refuses the file if no other is surely a puzzle.

    `list_clues` is what may be words in a separate list, and `title` the default one.
    """
    lines, flanks = without_flanks(one_after_another(lines))
    grids, text = find_grids(lines, list_clues)
    error = _main_error(grids)
    if error and all(found.error for found in grids):
        raise error
    outcomes = list(_outcomes(grids, text, flanks, title))
    if error and not _has_sure_puzzle(grids, outcomes):
        raise error
    return outcomes


def _main_error(grids: list[Found]) -> PuzzleError | None:
    """Return the error of the damaged grid that is most surely one: that with a size line, or else the largest."""
    damaged = [found for found in grids if found.error]
    if not damaged:
        return None
    return max(damaged, key=lambda found: (found.size is not None, found.grid.codes.size)).error


def _outcomes(grids: list[Found], text: list[Line], flanks: list[Flank], title: str) -> Iterator[Reading | PuzzleError]:
    starts = [bisect_left(text, found.numbers.start, key=lambda line: line.number) for found in grids]
    first = 0
    for index, (found, start) in enumerate(zip(grids, starts, strict=True)):
        last = len(text)
        if index + 1 < len(grids):
            last = start + _cut(text[start : starts[index + 1]], found, grids[index + 1])
        own = [flank for flank in flanks if flank.rows.start < found.numbers.stop and found.numbers.start < flank.rows.stop]
        yield found.error or _reading(found, texts_around(found, text[first:start], text[start:last], own), title)
        first = last


def _has_sure_puzzle(grids: list[Found], outcomes: list[Reading | PuzzleError]) -> bool:
    """Return whether a sound grid is a puzzle of its own, and not a piece or the answers of a damaged one."""
    damaged_sizes = {found.grid.codes.shape for found in grids if found.error}
    for found, outcome in zip(grids, outcomes, strict=True):
        if isinstance(outcome, Reading):
            is_full_twin = found.grid.codes.shape in damaged_sizes and all(map(is_letter, found.grid.symbols))
            if is_full_twin or found.evidence.share(outcome.puzzle.words) >= _OWN_LIST_SHARE:
                return True
    return False


def _reading(found: Found, texts: list[tuple[Side, Sequence[Line]]], title: str) -> Reading:
    listed = read_around(texts, found.evidence)
    puzzle = listed.given_to(Puzzle(found.grid, title=listed.title or title, notes=found.notes))
    return Reading(puzzle, could_be_list=not found.size and found.block[0].style == SOLID, extra_row=found.extra_row)


def _cut(lines: list[Line], upper: Found, lower: Found) -> int:
    """Return how many of the lines between two grids go with the upper: the cut that leaves most words found."""
    words = [{line.text, *tokens([line.text])} for line in lines]
    every = set().union(*words)
    in_upper, in_lower = upper.evidence.found(every), lower.evidence.found(every)
    gains = [sum(map(len, own & in_upper)) - sum(map(len, own & in_lower)) for own in words]
    totals = list(accumulate(gains, initial=0))
    enough = max(totals) - _CHANCE_LETTERS
    best = [index for index, total in enumerate(totals) if total >= enough]
    return max(best, key=lambda index: (_break_above(lines, index), totals[index]))


def _break_above(lines: list[Line], index: int) -> tuple[int, bool]:
    """Return how plainly a list ends above this line: by the gap there, and by whether the case changes."""
    if index == len(lines):  # a title stays with the grid below it
        return 0, False
    return lines[index].gap, index == 0 or casing(lines[index - 1].text) != casing(lines[index].text)
