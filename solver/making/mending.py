"""Puzzle -> Puzzle: the same grid with as few cells changed as it takes to pass the check."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver import limits
from solver.cells import is_cell
from solver.checks import Fault
from solver.checks.grid_faults import own_hits, rude_hits
from solver.dictionary import rude
from solver.edit import with_changed_cells
from solver.errors import PastLimit, PuzzleError
from solver.levels import hardness
from solver.making.account import account_of
from solver.making.budget import StepBudget
from solver.making.canvas import Canvas, RowCol
from solver.making.lettering import Lettering
from solver.making.repair import HARDER_DIRECTION, UNUSED_DIRECTION, Outcome, Repair
from solver.manner import plain_cell, with_plain
from solver.model import Direction, Options, Puzzle
from solver.notes import MENDED, without_notes_on
from solver.search.near_misses import misses_in_accents
from solver.solution import Solution, solve

_SEED = 0
_USUAL = Options()
_TOO_FAULTY = "Make a new grid from its words instead."


def mend(puzzle: Puzzle, options: Options = _USUAL, trusted: Collection[str] = ()) -> Puzzle:
    """Return the mended puzzle, with notes on each changed cell and on the faults that are left.

    An entry that looks misspelt is not written into the grid, unless it is `trusted`.
    """
    _check_mendable(puzzle)
    # Whoever gets the sheet sees every word, whatever the options hide. Bent words could be anywhere by chance.
    seen = options.directions if options.bends else frozenset(Direction)
    before = solve(puzzle, replace(options, directions=seen, first=False, min_length=None, check=False))
    plain, reasons = _without_stray_accents(before)
    best = _repaired(plain, options.directions, trusted)
    grid, reasons = best.solution.puzzle.grid, reasons | best.reasons
    changes = {cell: reasons[cell] for cell in sorted(reasons) if grid[cell] != puzzle.grid[cell]}
    mended = (
        with_changed_cells(puzzle, grid, list(changes)).read_with(listed_twice=()).shown_with(mended=tuple(changes))
    )
    kept = without_notes_on(MENDED, mended.noted)
    account = account_of(before, solve(mended, before.options), changes, options.directions)
    return replace(mended, noted=(*kept, *account))


def can_mend(puzzle: Puzzle, faults: Sequence[Fault]) -> bool:
    """Return whether the puzzle has a fault, even a mild one, that other letters in its grid would cure."""
    return not puzzle.as_read.doubts.grid and any(not fault.is_in_list for fault in faults)


def _check_mendable(puzzle: Puzzle) -> None:
    if puzzle.as_read.doubts.grid:
        raise PuzzleError("part of the grid may be missing, so it cannot be mended. Give the whole grid first.")
    advice = "Correct its cells one by one."
    limits.MADE_CELLS.check(puzzle.grid.rows * puzzle.grid.cols, "the grid to mend has", advice)
    limits.MADE_WORDS.check(len(puzzle.words + puzzle.added_words), "the list of the grid to mend has", advice)


def _without_stray_accents(before: Solution) -> tuple[Solution, dict[RowCol, str]]:
    """Make a letter plain if it hides at least as many words as it has cells. Return the result, and those cells."""
    grid = before.puzzle.grid
    missing = [word for word in before.not_found if word not in before.misspellings]
    misses = misses_in_accents(before.matches.board, missing, before.options.directions)
    hidden = Counter(grid[miss.cause] for miss in misses.values() if miss.cause)
    cells = {letter: np.argwhere((grid.symbols == letter)[grid.codes]).tolist() for letter in hidden}
    stray = [letter for letter in hidden if len(cells[letter]) <= hidden[letter] and is_cell(plain_cell(letter))]
    if not stray:
        return before, {}
    reasons = {(row, col): "match the rest of the grid" for letter in stray for row, col in cells[letter]}
    return solve(replace(before.puzzle, grid=with_plain(grid, stray)), before.options), reasons


def _repaired(before: Solution, directions: frozenset[Direction], trusted: Collection[str]) -> Outcome:
    """Return the first grid that spells no new rude word, has lost no word, and has the fewest faults."""
    puzzle, reported = before.puzzle, rude.reported(before.options.language)
    kept = [hit for hit in before.meant_hits if hit.word not in trusted]
    budget = StepBudget("mending this grid", _TOO_FAULTY)
    budget.spend_on_hits(before.checked_hits)
    old = set(rude_hits(puzzle.grid, rude.every_word(), [*before.checked_hits, *kept]))
    lettering = Lettering.of_grid(puzzle.grid, before.options.exact)
    canvas = Canvas(list(puzzle.grid.cells()), lettering, np.random.default_rng(_SEED), budget)

    def is_mild(fault: Fault) -> bool:
        return fault.kind == "rude" and fault.word in reported and reported[fault.word].is_mild

    def badness(outcome: Outcome) -> tuple[int, int, int]:
        added = sum(fault.kind == "rude" and fault.hit not in old for fault in outcome.faults)
        lost = len(set(outcome.solution.not_found).difference(before.not_found))
        mild = sum(map(is_mild, outcome.faults))
        return added + lost, len(outcome.faults) - mild, mild

    tolerated = {hit for hit in old if hit.word not in reported}
    repair = Repair(puzzle, before.options, canvas, _extra_costs(before, directions), kept, tolerated)
    best = min(repair.run(), key=badness)
    if urgent := old.intersection(fault.hit for fault in best.faults if not is_mild(fault)):
        with suppress(PastLimit):
            best = min(best, *repair.run(urgent), key=badness)
    return best


def _extra_costs(solution: Solution, directions: frozenset[Direction]) -> dict[Direction, float]:
    """Favour the directions that the puzzle uses, and then those of its level, so that an easy one stays easy."""
    used = {hits[0].direction for hits in own_hits(solution.checked_hits).values() if len(hits) == 1}
    harder = {direction: max(0, hardness([direction]) - hardness(used)) for direction in directions - used}
    costs = {direction: levels * HARDER_DIRECTION or UNUSED_DIRECTION for direction, levels in harder.items()}
    return {direction: costs.get(direction, 0) for direction in directions}
