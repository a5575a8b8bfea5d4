"""The notes on a mending: what it changed, what that may have spoilt, and what it left."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from solver.checks.wording import fault_note
from solver.errors import counted, quoted
from solver.making.canvas import RowCol
from solver.model import Direction
from solver.notes import MENDED, UNMENDED, Note
from solver.solution import Solution, solve


def account_of(
    before: Solution, after: Solution, changes: Mapping[RowCol, str], directions: frozenset[Direction]
) -> list[Note]:
    """Return the notes. All but those on the changes go with the next correction."""
    notes = [Note(text, "edit", MENDED) for text in _changes(before, after, changes)]
    notes += [
        Note(f"{quoted(word)} was listed twice, and now once.", "edit") for word in before.puzzle.as_read.listed_twice
    ]
    notes += [Note(text, "temporary") for text in _side_effects(before, after)]
    notes += [Note(f"Not mended: {text}", "temporary", UNMENDED) for text in _faults_left(after, directions)]
    return notes or [Note("There was nothing to mend.", "temporary")]


def _changes(before: Solution, after: Solution, changes: Mapping[RowCol, str]) -> Iterator[str]:
    old, new = before.puzzle, after.puzzle
    by_reason = defaultdict[str, list[str]](list)
    for cell, reason in changes.items():
        by_reason[reason].append(f"{old.place(*cell)} from {old.grid[cell]} to {new.grid[cell]}")
    for reason, cells in by_reason.items():
        yield f"Changed {counted(len(cells), 'cell')} to {reason}{old.origin_remark}: {'; '.join(cells)}."


def _side_effects(before: Solution, after: Solution) -> Iterator[str]:
    if before.may_have_message and before.leftover != after.leftover:
        yield "The leftover letters changed, so any hidden message in them needs another look."
    if lost := sorted(set(before.words) - set(after.words)):
        yield f"No list says which words are meant. These are no longer in the grid: {', '.join(lost)}."


def _faults_left(after: Solution, directions: frozenset[Direction]) -> Iterator[str]:
    for fault in after.faults:
        advice = "Change the list." if fault.is_in_list else "No way was found to cure that in this grid."
        if fault.meant:
            advice = "Correct the list; or, if it is right, those cells."
        yield f"{fault_note(fault, after.puzzle)} {advice}"
    if directions != after.options.directions:
        for word in solve(after.puzzle, replace(after.options, directions=directions)).not_found:
            if word not in after.not_found:
                yield f"{word} is in the grid, but in a direction that is not searched."
