"""Notes: sentences on what was assumed or skipped. A plain string is a warning; these types mark the others."""

from dataclasses import replace

from solver.errors import counted
from solver.model import Puzzle

_MOST_NAMED = 12


class Routine(str):
    """What the reader did as a matter of course, such as reading a grid that has no size line."""


class DoubtNote(str):
    """Names the parts of a picture that may be misread. A correction writes it anew."""


def prefixed(note: str, prefix: str) -> str:
    """Return the note with the name of what it is about in front, and of the same type."""
    return type(note)(f"{prefix}: {note}")


def with_doubt_note(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with a note on the doubts that it has now."""
    notes = tuple(note for note in puzzle.notes if not isinstance(note, DoubtNote))
    grid, cells, origin = puzzle.grid, puzzle.doubts, puzzle.origin
    named = [f"row {r + origin}, column {c + origin} ({grid[r, c].strip() or 'empty'})" for r, c in cells[:_MOST_NAMED]]
    named += [f"and {len(cells) - len(named)} more"] * (len(cells) > len(named))
    note = DoubtNote(f"{counted(len(cells), 'cell')} may be misread{puzzle.origin_remark}: {'; '.join(named)}.")
    return replace(puzzle, notes=(*notes, note) if cells else notes)
