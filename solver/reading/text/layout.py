"""Lines -> a Page -> its puzzles. This front end finds the grids, and the text that stands beside them."""

from collections.abc import Sequence

from solver.cells import is_letter
from solver.errors import PuzzleError
from solver.model import Puzzle
from solver.reading.assemble import puzzles_of
from solver.reading.assemble.roles import explain, is_explaining
from solver.reading.lines import Line
from solver.reading.page import Block, Box, FoundGrid, Page
from solver.reading.results import Reading
from solver.reading.text.bare_list import is_part_of_list, is_word_list
from solver.reading.text.grid import Grids, find_grids
from solver.reading.text.grid.abreast import one_after_another
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.damage import NoGrid, OnlyWords
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.sides import typed_side_text
from solver.reading.text.table import SideText, without_side_texts


def read_layout(lines: list[Line], list_sample: Sequence[str] = ()) -> list[Reading | PuzzleError]:
    """Return the puzzles in order. A damaged one is its error, and refuses the file if no other is surely a puzzle.

    `list_sample` is what may be words in a separate list.
    """
    lines, side_texts = without_side_texts(one_after_another(lines))
    grids, text, skipped = _grids_of(lines, side_texts, list_sample)
    page = _page(grids, text, side_texts, skipped)
    if is_explaining():
        _explain(grids, page)
    error = _main_error(grids)
    if error and all(found.error for found in grids):
        raise error
    outcomes = list(map(_reading, puzzles_of(page), grids))
    if error and not _has_sure_puzzle(grids, outcomes):
        raise error
    return outcomes


def _page(grids: list[CheckedGrid], text: list[Line], side_texts: list[SideText], skipped: list[Line]) -> Page:
    typed = [typed_side_text(found, text) for found in grids]
    if taken := {line.number for lines in typed for line in lines}:
        text = [line for line in text if line.number not in taken]
    for side in side_texts:
        if not any(side.is_beside(found.numbers) for found in grids):
            skipped += side.lines
    found_grids = [_found_grid(found, side_texts, own) for found, own in zip(grids, typed, strict=True)]
    return Page(found_grids, [Block(text)] if text else [], skipped)


def _found_grid(found: CheckedGrid, side_texts: list[SideText], typed: list[Line]) -> FoundGrid:
    beside = [*(side.lines for side in side_texts if side.is_beside(found.numbers)), typed]
    right_to_left = found.block[0].line.right_to_left
    puzzle = Puzzle(found.grid if right_to_left is None else found.grid.drawn(right_to_left), noted=found.notes)
    box = Box(0, found.numbers[0], 0, found.numbers[-1])
    return FoundGrid(puzzle, found.evidence, box, found.error, [Block(lines) for lines in beside if lines])


def _explain(grids: list[CheckedGrid], page: Page) -> None:
    for row in (row for found in grids for row in found.block):
        explain(row.line, "grid", f"text.grid.find_grids: {row.width} cells, {row.text[:200]!r}")
    for line in page.skipped:
        explain(
            line, "skipped", "text.grid.find_grids: a rule, a comment or part of the answers; or it is beside no grid"
        )


def _reading(outcome: Puzzle | PuzzleError, found: CheckedGrid) -> Reading | PuzzleError:
    if isinstance(outcome, PuzzleError):
        return outcome
    return Reading(outcome, could_be_list=not found.size and found.block[0].style == SOLID, extra_row=found.extra_row)


def _grids_of(lines: list[Line], side_texts: list[SideText], list_sample: Sequence[str]) -> Grids:
    """Return the grids, or refuse a file that is only a word list."""
    try:
        found = find_grids(lines, [side_text.lines for side_text in side_texts], list_sample)
    except NoGrid:
        if is_word_list(lines):
            raise OnlyWords(OnlyWords.CAUSE) from None
        raise
    if len(found.grids) == 1 and is_part_of_list(found.grids[0], lines, list_sample):
        raise OnlyWords(OnlyWords.CAUSE)
    return found


def _main_error(grids: list[CheckedGrid]) -> PuzzleError | None:
    """Return the error of the damaged grid that is most surely one: that with a size line, or else the largest."""
    damaged = [found for found in grids if found.error]
    if not damaged:
        return None
    return max(damaged, key=lambda found: (found.size is not None, found.grid.codes.size)).error


def _has_sure_puzzle(grids: list[CheckedGrid], outcomes: list[Reading | PuzzleError]) -> bool:
    """Return whether any undamaged grid is surely a puzzle. It might be a damaged grid's answers, or a piece of it."""
    damaged_sizes = {found.grid.codes.shape for found in grids if found.error}
    for found, outcome in zip(grids, outcomes, strict=True):
        if isinstance(outcome, Reading):
            is_full_twin = found.grid.codes.shape in damaged_sizes and all(map(is_letter, found.grid.symbols))
            if is_full_twin or found.evidence.holds_most(outcome.puzzle.words):
                return True
    return False
