"""Puzzle -> Puzzle: the same grid with as few cells changed as it takes to pass the check."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver import limits
from solver.checks import Fault
from solver.checks.grid_faults import own_hits
from solver.edit import with_changed_cells
from solver.errors import PuzzleError
from solver.making.account import account_of
from solver.making.lettering import Lettering
from solver.making.repair import Repair
from solver.model import Direction, Options, Puzzle
from solver.notes import MENDED, without_notes_on
from solver.solution import Solution, solve

_SEED = 0
_NEW_DIRECTION = 1.5  # cells that it is worth to keep a word from running a way that no other does


def mend(puzzle: Puzzle, options: Options) -> Puzzle:
    """Return the mended puzzle, with notes on each changed cell and on the faults that are left."""
    _check_mendable(puzzle)
    # Whoever gets the sheet sees every word, whatever the options hide. Bent words could be anywhere by chance.
    seen = options.directions if options.bends else frozenset(Direction)
    before = solve(puzzle, replace(options, directions=seen, first=False, min_length=None, check=False))
    lettering, extra_costs = Lettering.of_grid(puzzle.grid, options.exact), _extra_costs(before, options)
    after, reasons = Repair(puzzle, before.options, lettering, extra_costs, np.random.default_rng(_SEED)).run()
    grid = after.puzzle.grid
    changes = {cell: reasons[cell] for cell in sorted(reasons) if grid[cell] != puzzle.grid[cell]}
    mended = replace(with_changed_cells(puzzle, grid, list(changes)), mended=tuple(changes), listed_twice=())
    kept = without_notes_on(MENDED, mended.notes)
    account = account_of(before, solve(mended, before.options), changes, options.directions)
    return replace(mended, notes=(*kept, *account))


def can_mend(puzzle: Puzzle, faults: Sequence[Fault]) -> bool:
    """Return whether the puzzle has a fault, even a mild one, that other letters in its grid would cure."""
    return not puzzle.doubts.grid and any(not fault.is_in_list for fault in faults)


def _check_mendable(puzzle: Puzzle) -> None:
    if puzzle.doubts.grid:
        raise PuzzleError("part of the grid may be missing, so it cannot be mended. Give the whole grid first.")
    advice = "Correct its cells one by one."
    limits.MADE_CELLS.check(puzzle.grid.rows * puzzle.grid.cols, "the grid to mend has", advice)
    limits.MADE_WORDS.check(len(puzzle.words + puzzle.added_words), "the list of the grid to mend has", advice)


def _extra_costs(solution: Solution, options: Options) -> dict[Direction, float]:
    """Favour the directions that the puzzle uses, so that an easy one gets no backward word."""
    used = {hits[0].direction for hits in own_hits(solution.checked_hits).values() if len(hits) == 1}
    return {direction: 0 if direction in used else _NEW_DIRECTION for direction in options.directions}
