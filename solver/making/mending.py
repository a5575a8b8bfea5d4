"""Puzzle -> Puzzle: the same grid with as few cells changed as it takes to pass the check."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver import limits
from solver.checks import Fault
from solver.checks.grid_faults import own_hits
from solver.checks.wording import fault_note
from solver.edit import with_changed_cells
from solver.errors import PuzzleError, counted
from solver.making.lettering import Lettering
from solver.making.repair import Repair
from solver.model import Direction, Options, Puzzle
from solver.notes import MENDED, UNMENDED, Note, as_note
from solver.solution import Solution, solve

_SEED = 0
_NEW_DIRECTION = 1.5  # cells that it is worth to keep a word from running a way that no other does
_MESSAGE = "The leftover letters changed, so any hidden message in them needs another look."


def mend(puzzle: Puzzle, options: Options) -> Puzzle:
    """Return the mended puzzle, with notes on each changed cell and on the faults that are left."""
    _check_mendable(puzzle)
    options = replace(options, first=False, check=False)
    before = solve(puzzle, options)
    lettering = Lettering.of_grid(puzzle.grid, options.exact)
    repair = Repair(puzzle, options, lettering, _extra_costs(before), np.random.default_rng(_SEED))
    after = repair.run()
    cells = repair.canvas.changed_cells()
    mended = with_changed_cells(puzzle, after.puzzle.grid, cells)
    kept = [note for note in mended.notes if as_note(note).subject not in (MENDED, UNMENDED)]
    changes = _change_notes(puzzle, mended, {cell: repair.reasons[cell] for cell in cells})
    if cells and before.may_have_message and before.leftover != after.leftover:
        changes.append(_MESSAGE)
    notes = [*kept, *(Note(text, "edit", MENDED) for text in changes), *_notes_on_faults(after)]
    if not cells and not after.faults:
        notes.append(Note("There was nothing to mend.", "edit", MENDED))
    return replace(mended, notes=tuple(notes), mended=tuple(cells))


def can_mend(puzzle: Puzzle, faults: Sequence[Fault]) -> bool:
    """Return whether the puzzle has a fault, even a mild one, that other letters in its grid would cure."""
    return not puzzle.doubts.grid and any(not fault.is_in_list for fault in faults)


def _check_mendable(puzzle: Puzzle) -> None:
    if puzzle.doubts.grid:
        raise PuzzleError("part of the grid may be missing, so it cannot be mended. Give the whole grid first.")
    advice = "Correct its cells one by one."
    limits.MADE_CELLS.check(puzzle.grid.rows * puzzle.grid.cols, "the grid to mend has", advice)
    limits.MADE_WORDS.check(len(puzzle.words + puzzle.added_words), "the list of the grid to mend has", advice)


def _extra_costs(solution: Solution) -> dict[Direction, float]:
    """Favour the directions that the puzzle uses, so that an easy one gets no backward word."""
    used = {hits[0].direction for hits in own_hits(solution.checked_hits).values() if len(hits) == 1}
    return {direction: 0 if direction in used else _NEW_DIRECTION for direction in solution.options.directions}


def _change_notes(old: Puzzle, new: Puzzle, reasons: dict[tuple[int, int], str]) -> list[str]:
    changes = defaultdict[str, list[str]](list)
    for cell, reason in reasons.items():
        changes[reason].append(f"{old.place(*cell)} from {old.grid[cell]} to {new.grid[cell]}")
    return [
        f"Changed {counted(len(cells), 'cell')} to {reason}{old.origin_remark}: {'; '.join(cells)}."
        for reason, cells in changes.items()
    ]


def _notes_on_faults(solution: Solution) -> list[Note]:
    """Return a note on each fault that is left. Like doubts, they go with the next correction."""
    texts = []
    for fault in solution.faults:
        advice = "Change the list." if fault.is_in_list else "There is no room to cure that, but a new grid would."
        texts.append(f"Not mended: {fault_note(fault, solution.puzzle)} {advice}")
    return [Note(text, "doubt", UNMENDED) for text in texts]
